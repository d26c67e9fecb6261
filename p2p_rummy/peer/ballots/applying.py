"""This machine's own wish to be dealt in: for its person, or for one more bot."""

import math

from msgspec import UNSET

from p2p_rummy.facts import Fact
from p2p_rummy.log import admission, obstacles
from p2p_rummy.log.charter import Player
from p2p_rummy.log.entries import Application
from p2p_rummy.peer import notices
from p2p_rummy.peer.ballots.applicants import missed_the_deal, motion_for, too_late, why_not
from p2p_rummy.peer.ballots.motions import Motions
from p2p_rummy.peer.footing import Footing
from p2p_rummy.peer.names import bot_name
from p2p_rummy.peer.seat import Seat
from p2p_rummy.text import same_name

_REPEAT_S = 1.0


class Applying:
    def __init__(self, footing: Footing, motions: Motions) -> None:
        self._ledger, self._presence, self._motions = footing.ledger, footing.presence, motions
        self._keyring, self._effects = footing.keyring, footing.effects
        self.player: Player | None = None
        self._as_newcomer: dict[str, Player] = {}  # by name, since each takes a signature to make
        self._has_kept_seat = self._has_told = False
        self._signed_on, self._signed_at = b"", -math.inf

    @property
    def for_person(self) -> bool:
        return self.player is not None and not self.player.bot

    @property
    def yet_to_welcome(self) -> tuple[int, ...]:
        """The people in these seats have not yet said yes to the applicant."""
        return self._motions.state_of(motion_for(self.player)).undecided if self.player else ()

    def ask_for_person(self, name: str) -> None:
        """Ask for the person to be dealt in. `name` is used only if they have had no seat."""
        self._ask(self._person(name))

    def bar_to_person(self, name: str) -> Fact | None:
        """Say why it would be no use to ask for the person just now, if it would be none."""
        state, player = self._ledger.state, self._person(name)
        seat = admission.seat_for(state, player)
        is_silent = seat in state.seats and not self._presence.ping_of(seat)
        if is_silent or seat in self._ledger.must_go:
            return too_late(state, seat)
        return why_not(state, player) or self._refusal(player)

    def _person(self, name: str) -> Player:
        charter, local = self._ledger.state.charter, self._ledger.local
        if local:
            return charter.player(local[0])
        if charter.allows_new_keys:
            # Someone who takes over a seat from another computer may not spell its name alike.
            name = next((known for known in charter.names if same_name(known, name)), name)
        if name not in self._as_newcomer:
            new = self._keyring.player(0, name, charter.id)
            self._as_newcomer[name] = new.in_version(charter.version)
        return self._as_newcomer[name]

    def ask_for_bot(self) -> None:
        """Ask for a bot to be dealt in: one of this machine's that is out, or else a new one."""
        state, local = self._ledger.state, self._ledger.local
        for seat in local:
            if seat not in state.seats:
                self._ask(state.charter.player(seat))
                return
        used, keys = {state.charter.player(seat).key for seat in local}, self._keyring.keys
        unused = next((index for index, key in enumerate(keys) if key not in used), len(keys) - 1)
        self._ask(self._keyring.player(unused, bot_name(state.charter.names), state.charter.id))

    def withdraw(self) -> None:
        self.player = None

    def application(self, now: float) -> Application | None:
        """Return a signed application if one is due to be sent.

        One is due each second, and at once on a new head where it could be taken up.
        """
        ledger, state, player = self._ledger, self._ledger.state, self.player
        if player is None:
            return None
        seat = admission.seat_for(state, player)
        if seat in state.seats and seat in ledger.local:
            # A seat that must go is on its way out to sit out a deal, so its wish stands.
            if seat not in ledger.must_go:
                self.withdraw()
            return None
        if seat in state.seats and self._is_being_given_up(seat):
            return None
        if not (player.bot or state.ended or self._is_level()):
            return None
        urgent = admission.is_between_deals(state) and state.head != self._signed_on
        is_due = urgent or now - self._signed_at >= _REPEAT_S
        if why := (why_not(state, player) if is_due else None) or self._refusal(player):
            self._effects.notices.append(notices.NotDealtIn(why, player.name if player.bot else ""))
            self.withdraw()
            return None
        if not is_due:
            return None
        self._signed_on, self._signed_at = state.head, now
        if not ledger.local and not self._has_kept_seat:
            self._has_kept_seat = True
            self._effects.keep_seat, self._effects.late = state.charter.version, True
        local = self._keyring.keys.index(player.key)
        own = Seat(seat, self._keyring.signer(local), self._keyring.entropy(local))
        shown = own.shows(left) if (left := admission.cards_to_show(state, seat)) else None
        unsigned = Application(
            seat=seat,
            step=state.step,
            prev=state.head,
            player=player,
            score=admission.score_with(state, seat, shown),
            shown=shown or UNSET,
        )
        return own.sign(state, unsigned)

    def _ask(self, player: Player) -> None:
        self.player, self._signed_at = player, -math.inf

    def _refusal(self, player: Player) -> obstacles.Obstacle | None:
        motion = motion_for(player)
        if self._motions.refusers(missed_the_deal(motion)):
            return obstacles.HeardTooLate()
        # A machine repeats any no that it hears, so the pings don't show whose it was.
        return obstacles.NotNow() if self._motions.refusers(motion) else None

    def _is_being_given_up(self, seat: int) -> bool:
        """Tell whether a seat that this machine would take over is going, or may go.

        It may go if it has fallen silent, as when a computer dies and its person turns to another.
        """
        pings = self._presence.of_seats().values()
        if seat in self._ledger.must_go or any(seat in ping.removed for ping in pings):
            return True
        is_silent = self._presence.ping_of(seat) is None and not self._ledger.state.fixed_at
        if is_silent and not self._has_told and self._is_level():
            self._has_told, name = True, self._ledger.state.name(seat)
            self._effects.notices.append(notices.SeatStillTaken(name))
        return is_silent

    def _is_level(self) -> bool:
        """Tell whether this machine hears the table, and is not far behind it.

        While a machine catches up, the state that it sees is an old one.
        """
        pings = self._presence.of_seats().values()
        return bool(pings) and not any(map(self._presence.is_far_ahead, pings))
