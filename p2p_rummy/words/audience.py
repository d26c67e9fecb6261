"""Words that differ with how much of the computer their reader can get at."""

from p2p_rummy.facts import Fact
from p2p_rummy.words.lines import Part
from p2p_rummy.words.viewer import viewer
from p2p_rummy.words.wording import words_for


class Tailored(Fact, frozen=True):
    """One piece of news for each kind of reader. A guest's error may be passed on to the lender."""

    worded_in = "audience"

    in_full: Part  # with any path, flag or command line
    to_a_guest: Part  # with none of them
    on_a_page: Part = ""  # with only the path, if `in_full` has more than that


@words_for(Tailored)
def _(fact: Tailored) -> Part:
    if viewer().is_guest:
        return fact.to_a_guest
    return fact.in_full if viewer().types else fact.on_a_page or fact.in_full
