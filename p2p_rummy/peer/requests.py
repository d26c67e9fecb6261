"""What a person can ask of their machine. It answers with a snapshot, and never with an error."""

from dataclasses import dataclass

from p2p_rummy.rules.moves import Move


@dataclass(frozen=True)
class SetReady:
    """In the lobby, or for the next deal."""

    ready: bool = True


@dataclass(frozen=True)
class Play:
    """All of these moves or none. `step` names the state that they answer."""

    moves: tuple[Move, ...]
    step: int


@dataclass(frozen=True)
class Say:
    text: str  # empty for a nudge


@dataclass(frozen=True)
class GiveUpOn:
    """Agree to go on without these seats, for as long as they stay missing."""

    seats: tuple[int, ...]


@dataclass(frozen=True)
class AnswerKnock:
    link: bytes
    yes: bool


@dataclass(frozen=True)
class SendAway:
    link: bytes


@dataclass(frozen=True)
class LeaveForGood:
    """With this machine's bots."""


@dataclass(frozen=True)
class SetAway:
    """While away, a bot on this machine plays the person's seat. Also takes over from the clock."""

    away: bool


@dataclass(frozen=True)
class Answer:
    """To "end", "pause", "mute" or an applicant's motion. Yes proposes it, and None retracts."""

    motion: str
    yes: bool | None


@dataclass(frozen=True)
class AskToPlay:
    """As a latecomer or a former seat. False takes it back."""

    wish: bool = True


@dataclass(frozen=True)
class SitOut:
    """Leave this deal, and ask to be dealt in at the next."""


@dataclass(frozen=True)
class AddBot:
    """Ask for one more bot, run by this machine."""


@dataclass(frozen=True)
class Quit:
    """Stop. What the others still need from this machine is served first, for at most so long."""

    serve_s: float = 0.0


Request = (
    SetReady
    | Play
    | Say
    | GiveUpOn
    | AnswerKnock
    | SendAway
    | LeaveForGood
    | SetAway
    | Answer
    | AskToPlay
    | SitOut
    | AddBot
    | Quit
)
