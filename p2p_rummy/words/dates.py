"""Dates, as the viewer's language writes them."""

from datetime import date
from typing import Literal

from p2p_rummy.facts import Fact
from p2p_rummy.words.viewer import viewer
from p2p_rummy.words.wording import words_for


class Day(Fact, frozen=True):
    worded_in = "dates"

    day: date
    length: Literal["medium", "full"] = "medium"  # "2 Jan 2027", or "Saturday, 2 January 2027"


@words_for(Day)
def _(fact: Day) -> str:
    from babel.dates import format_date  # It takes a while to load.

    return format_date(fact.day, fact.length, viewer().language.locale)
