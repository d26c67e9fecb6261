"""What the person has been told or asked in reply to something that they did."""

from collections.abc import Sequence

from p2p_rummy.player.questions.question import Question
from p2p_rummy.words.lines import Line, Part, styled
from p2p_rummy.words.sheets import Sheet

MAX_TYPED_CHARS = 1000


class Dialogue:
    def __init__(self) -> None:
        # An aside, such as "Which?" or a menu, is shown in front of the table's question.
        self.aside: Question | None = None
        self._message: tuple[Part, str] = "", ""  # its words and its style
        self.page: Sequence[Part | Sheet] = ()  # It covers the table until it is closed.
        self.draft = ""  # A front with a command line begins the next line with this.
        self._ringing = False

    @property
    def message(self) -> Line:
        return styled(*self._message)

    def ask(self, aside: Question) -> None:
        self.aside = aside

    def close(self, aside: Question | None) -> None:
        """Close this aside, unless another one has already taken its place."""
        if self.aside is aside:
            self.aside = None

    def tell(self, text: Part) -> None:
        self._message = text, "title"

    def refuse(self, text: Part) -> None:
        self._message = text, "refusal"

    def clear_message(self) -> None:
        self._message = "", ""

    def show(self, page: Sequence[Part | Sheet]) -> None:
        self.page = page

    def close_page(self) -> None:
        self.page = ()

    def ring(self) -> None:
        self._ringing = True

    def take_ring(self) -> bool:
        ringing, self._ringing = self._ringing, False
        return ringing
