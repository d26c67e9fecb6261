import pytest

from p2p_rummy.peer.requests import GiveUpOn
from p2p_rummy.peer.sync.presence import Missing
from p2p_rummy.words.lines import as_text
from tests.player.staging import NOW, THEIR_TURN, table

pytestmark = pytest.mark.usefixtures("without_the_curve")

BO_GONE = (Missing(2, NOW, reachable=False),)


def test_a_missing_player_is_named_and_after_30_seconds_there_is_a_choice():
    gran = table("3S 3H", **THEIR_TURN)
    gran.update(missing=BO_GONE, now=NOW + 29)
    assert (
        "Bo is out of reach" in gran.asked
        and as_text(gran.player.question().ticking) == "29 s so far"
    )
    assert not gran.enter("goon")
    gran.update(missing=BO_GONE, now=NOW + 30)
    assert gran.buttons == ["Keep waiting", "Go on without them"]
    assert gran.enter("y") and gran.enter("n") and gran.requests == [GiveUpOn((2,)), GiveUpOn(())]


def test_someone_who_is_there_and_thinking_gets_two_minutes():
    gran, thinking = table("3S 3H", **THEIR_TURN), (Missing(2, NOW, reachable=True),)
    gran.update(missing=thinking)
    gran.update(missing=thinking, now=NOW + 60)
    assert not gran.update(missing=thinking, now=NOW + 119) and not gran.enter("goon")
    assert gran.update(missing=thinking, now=NOW + 120)
    assert gran.asked.startswith("Bo is keeping the table waiting.")


def test_a_resumed_seat_says_whom_it_waits_for():
    gran = table("3S 3H", others=2, drawn=False)
    resumed = {"asked": False, "missing": BO_GONE, "awaited": (2,)}
    gran.update(**resumed, now=NOW + 3)
    assert gran.asked.startswith("Waiting for Bo, to check that your saved game is")
    gran.update(**resumed, now=NOW + 30)
    assert gran.asked.startswith("Bo is out of reach, so your saved game may be behind.")


def test_someone_who_can_be_heard_is_not_called_out_of_reach_and_no_return_is_promised():
    gran = table("3S 3H", others=2, **THEIR_TURN)
    gran.update(missing=BO_GONE, now=NOW + 5)
    assert gran.asked == "Bo is out of reach. This machine keeps trying."
    gran.update(missing=(*BO_GONE, Missing(3, NOW, reachable=True)), now=NOW + 120)
    assert gran.asked.startswith("Bo is out of reach. Cy is keeping the table waiting.")
