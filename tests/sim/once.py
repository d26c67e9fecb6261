"""All the machines of a world work out the same things from the same bytes. Here one does it.

Every proof is still made and checked, by the first machine that needs it.
"""

from contextlib import ExitStack, contextmanager
from functools import cache, lru_cache
from unittest import mock

from p2p_rummy.log import checks, entries, reader, referee
from p2p_rummy.log.encoding import encode
from p2p_rummy.peer import machine, signing
from p2p_rummy.peer.ledger import saved
from p2p_rummy.peer.seat import Seat

_OPENING_STEPS = 9
_openings = {}  # kept from game to game, since games with the same keys begin alike


@contextmanager
def each_check_once(keep_openings=True):
    later = {}
    openings = _openings if keep_openings else later

    def once(work, describe):
        def cached(*args):
            state, about = describe(*args)
            known = openings if state.step <= _OPENING_STEPS and not state.removed else later
            key = work, state.head, about  # a head fixes its state
            if key not in known:
                known[key] = work(*args)
            return known[key]

        return cached

    with ExitStack() as stack:
        for owner, name, describe in (
            (checks, "_check_body", lambda state, entry, _: (state, encode(entry))),
            (referee, "foresee", lambda state, step: (state, encode([c.entry for c in step]))),
            (signing, "_likely_sharing", lambda state: (state, None)),
            (
                Seat,
                "duty",
                lambda seat, state: (
                    state,
                    (seat.number, seat._entropy._seed, type(seat._entropy)),
                ),
            ),
        ):
            stack.enter_context(
                mock.patch.object(owner, name, once(getattr(owner, name), describe))
            )
        is_signed_by, verdicts = entries.is_signed_by, {}

        def signed_by(key, item, table):
            if (known := (key, encode(item), table)) not in verdicts:
                verdicts[known] = is_signed_by(key, item, table)
            return verdicts[known]

        parse_line = reader.parse_line
        parsed = cache(lambda text, kind: parse_line(0, text, kind))
        for owner, name, cached in (
            (entries, "is_signed_by", signed_by),
            (machine, "unpack", lru_cache(maxsize=256)(machine.unpack)),
            (reader, "parse_line", lambda _, text, kind: parsed(text, kind)),
            (saved, "parse_line", lambda _, text, kind: parsed(text, kind)),
        ):
            stack.enter_context(mock.patch.object(owner, name, cached))
        yield
