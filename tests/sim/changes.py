"""Any message or item with one field changed. Nothing here knows what a change would achieve."""

from msgspec import UNSET, Struct
from msgspec.structs import replace

from p2p_rummy.log.encoding import encode
from p2p_rummy.peer.ballots.motions import END, MUTE, PAUSE

_WORDS = (
    *("draw", "take", "pass", "mayi", "discard AS", "down 2C 2D 2H", "ready", "result", "commit"),
    *("left", "absent", "cheated", END, PAUSE, MUTE, "out 1", "Ann", ""),
)


class Change:
    """It makes the same change each time, so that a lie can be kept up.

    `states` and `items` are where it finds values that have a meaning in this game.
    """

    def __init__(self, rng, states, items):
        self._picks = [rng.random() for _ in range(12)]
        self._state = rng.choice(states[-rng.choice([2, 6, 30, len(states)]) :])
        self._noise = rng.randbytes(32)
        self._item = encode(rng.choice(items)) if items else b""

    def __call__(self, record):
        return self._changed(record, iter(self._picks * 2))

    def _changed(self, value, picks):
        def pick(*options):
            return options[int(next(picks) * len(options))]

        if isinstance(value, Struct):
            return self._with_a_field_changed(value, pick, picks)
        if isinstance(value, dict):
            key = pick(*value)
            return value | {key: self._changed(value[key], picks)}
        if isinstance(value, tuple | list):
            extra = pick(1, 2, 3, 4, 5, 8, END, PAUSE, self._item)
            if not value:
                return (extra,)
            at = pick(*range(len(value)))
            before, after = value[:at], value[at + 1 :]
            middle = pick((), (value[at],) * 2, (self._changed(value[at], picks),), (extra,))
            return (*before, *middle, *after)
        if isinstance(value, bool):
            return not value
        if isinstance(value, int):
            return pick(value + 1, value - 1, 0, 1, 2, 3, 4, 8, self._state.step, 2**53 - 1)
        if isinstance(value, bytes):
            return pick(self._noise, self._noise, self._state.head, self._item, value[:-1])
        if isinstance(value, str):
            flipped = value[:4] + value[4:12].swapcase() + value[12:]
            return pick(flipped, pick(*_WORDS)) if len(value) > 12 else pick(*_WORDS)
        return pick(1, True, (END,)) if value is UNSET else value

    def _with_a_field_changed(self, record, pick, picks):
        """A step and its head count as one field too, since they name one place."""
        names = [name for name in record.__struct_fields__ if name != "sig"]
        heads = [name for name in names if name in ("prev", "head")]
        telling = [name for name in names if name in ("yes", "body", "held", "head")]
        name = pick(*names, *telling * 12, *["place"] * 2 * len(heads), "")
        if name == "place":
            return replace(record, step=self._state.step, **{heads[0]: self._state.head})
        if not name:
            return record
        return replace(record, **{name: self._changed(getattr(record, name), picks)})
