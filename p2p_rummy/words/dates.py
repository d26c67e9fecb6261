"""Dates and times, as the viewer's language writes them."""

from datetime import date, datetime
from typing import Literal

from p2p_rummy.facts import Fact
from p2p_rummy.words.messages import Message
from p2p_rummy.words.viewer import viewer
from p2p_rummy.words.wording import words_for

# A file can carry any time at all, but a `datetime` can't, least of all on Windows.
_EARLIEST_S, _LATEST_S = 86_400, 32_000_000_000


class Day(Fact, frozen=True):
    worded_in = "dates"

    day: date
    length: Literal["medium", "full"] = "medium"  # "2 Jan 2027", or "Saturday, 2 January 2027"


@words_for(Day)
def _(fact: Day) -> str:
    from babel.dates import format_date  # It takes a while to load.

    return format_date(fact.day, fact.length, viewer().language.locale)


class Dated(Fact, frozen=True):
    """A moment in local time, as in `Dated(time.time(), say_as("date pattern", "EEE dd MMM"))`.

    The pattern is Unicode's (CLDR). It comes from the catalogue, so that each language has its own.
    """

    worded_in = "dates"

    at_s: float
    pattern: Message


@words_for(Dated)
def _(fact: Dated) -> str:
    from babel.dates import format_datetime

    moment = datetime.fromtimestamp(min(max(fact.at_s, _EARLIEST_S), _LATEST_S))
    return format_datetime(moment, str(fact.pattern), locale=viewer().language.locale)
