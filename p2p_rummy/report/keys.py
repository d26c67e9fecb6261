"""Notes that compare a log's identities with those that a home knows. They change no verdict."""

from typing import NamedTuple

from p2p_rummy.log.charter import Charter, Player
from p2p_rummy.log.identity import Acquaintances, Recognition, fingerprint, recognise
from p2p_rummy.text import clean
from p2p_rummy.words.messages import Message, all_of, say

WHO_IS_YOU = say(
    "In these notes on keys, 'you' is whoever plays from the home folder that made this check."
)


class KnownKeys(NamedTuple):
    people: Acquaintances
    own: bytes = b""  # The home's own public key.


def key_notes(charter: Charter, known: KnownKeys) -> list[Message]:
    """Return a note on each player's key, where there is anything to say.

    Bots are looked at too, since a forger could seat a bot under a friend's name.
    """
    return [note for player in charter.players if (note := _note(player, known))]


def _note(player: Player, known: KnownKeys) -> Message | None:
    key, name = fingerprint(player), player.spelt
    who = say("{name} (key {key})", name=player.name, key=key) if key else player.name
    if key and player.identity == known.own:
        return say("{who}: your own key.", who=who)
    match recognise(player, known.people):
        case Recognition.KNOWN:
            return say("{who}: the {name} you have played before.", who=who, name=name)
        case Recognition.NEW_KEY:
            return say(
                "Warning: {who} has a new key: not the {name} you have played before.",
                who=who,
                name=name,
            )
        case Recognition.NO_KEY:
            return say(
                "Warning: {who} has no key: may not be the {name} you have played before.",
                who=who,
                name=name,
            )
    if not key:
        return None
    if names := [clean(other) for other, its in known.people.items() if its == key]:
        return say(
            "{who}: a new name, with the key that you know as {names}.",
            who=who,
            names=all_of(names),
        )
    return say("{who}: nobody whom you have played.", who=who)


def key_notes_for_anyone(charter: Charter, known: KnownKeys | None) -> list[Message]:
    """Return the keys themselves. Of what the home knows, only its warnings are passed on."""
    notes = []
    for player in charter.players:
        if key := fingerprint(player):
            notes.append(say("{name} has the key {key}.", name=player.spelt, key=key))
        if known and (warning := _warning(player, known)):
            notes.append(warning)
    return notes


def _warning(player: Player, known: KnownKeys) -> Message | None:
    match recognise(player, known.people):
        case Recognition.NEW_KEY if player.identity != known.own:
            return say(
                "Warning: whoever made this page has played someone called {name} who had "
                "another key.",
                name=player.spelt,
            )
        case Recognition.NO_KEY:
            return say(
                "Warning: {name} has no key, and whoever made this page has played someone "
                "called {name} who had one.",
                name=player.spelt,
            )
    return None
