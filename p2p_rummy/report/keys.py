"""Notes that compare a log's identities with those that a home knows. They change no verdict."""

from typing import NamedTuple

from p2p_rummy.log.charter import Charter, Player
from p2p_rummy.log.identity import Acquaintances, Recognition, describe, fingerprint, recognise
from p2p_rummy.text import clean, listing

WHO_IS_YOU = (
    "In these notes on keys, 'you' is whoever plays from the home folder that made this check."
)


class KnownKeys(NamedTuple):
    people: Acquaintances
    own: bytes = b""  # This is the home's own public key.


def key_notes(charter: Charter, known: KnownKeys) -> list[str]:
    """Return a note on each player's key, where there is anything to say.

    Bots are looked at too, since a forger could seat a bot under a friend's name.
    """
    return [note for player in charter.players if (note := _note(player, known))]


def _note(player: Player, known: KnownKeys) -> str:
    who = f"{player.name} (key {fingerprint(player)})" if player.identity else player.name
    if player.identity and player.identity == known.own:
        return f"{who}: your own key."
    match recognise(player, known.people):
        case Recognition.STRANGER if not player.identity:
            return ""
        case Recognition.STRANGER:
            key = fingerprint(player)
            if names := [clean(name) for name, its in known.people.items() if its == key]:
                return f"{who}: a new name, with the key that you know as {listing(names)}."
            return f"{who}: nobody whom you have played."
        case Recognition.KNOWN:
            return f"{who}: {describe(player, known.people)}."
    return f"Warning: {who} has {describe(player, known.people)}."


def key_notes_for_anyone(charter: Charter, known: KnownKeys | None) -> list[str]:
    """Return the keys themselves. Of what the home knows, only its warnings are passed on."""
    notes = []
    for player in charter.players:
        if player.identity:
            notes.append(f"{player.spelt} has the key {fingerprint(player)}.")
        if known and (warning := _warning(player, known)):
            notes.append(warning)
    return notes


def _warning(player: Player, known: KnownKeys) -> str:
    name = player.spelt
    match recognise(player, known.people):
        case Recognition.NEW_KEY if player.identity != known.own:
            return (
                f"Warning: whoever made this page has played someone called {name} who had "
                "another key."
            )
        case Recognition.NO_KEY:
            return (
                f"Warning: {name} has no key, and whoever made this page has played someone "
                f"called {name} who had one."
            )
    return ""
