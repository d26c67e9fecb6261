import re
import time

import pytest

from p2p_rummy.bots.advice import advise
from p2p_rummy.console.cells import as_text, to_ascii, width
from p2p_rummy.peer.sync.presence import Missing
from p2p_rummy.rules.cards import PACK, spell
from tests.console.staging import Staged, ago

DOWN = ["1: 6C 6D 6S", "1: 10C 10D JK=10S", "2: 3H 4H 5H", "2: 9S JK=10S JS"]
ODD_NAMES = (
    "Gran",
    "Wolfeschlegelsteinhausenberger",
    "Zoë Née",
    "おばあちゃん",
    "李小龙",
    "🎴🐙🎉",
    "Ze\u0301",
    "Hal",
)


@pytest.fixture
def table(tmp_path):
    def table(hand, melds=(), drawn=True, others=1, **case):
        hands = [hand, *["3C 9H"] * others]
        return Staged(tmp_path, hands=hands, melds=list(melds), drawn=drawn, **case)

    return table


@pytest.fixture
def crowded(table):
    runs = ["2H 3H JK=4H 5H 6H 7H 8H 9H 10H", "9S 10S JS QS", "KC KD KH KS", "AD JK=2D 3D 4D"]
    melds = [f"{n % 8 + 1}: {runs[n // 8]}" for n in range(30)]
    return table(spell(PACK[9:39]), melds, others=7, names=ODD_NAMES, discards="9D")


@pytest.mark.parametrize("size", [(60, 20), (80, 24), (120, 40)])
def test_eight_players_30_melds_and_30_cards_are_all_reachable_and_the_box_never_moves(
    crowded, size
):
    cards, melds, boxes = set(), set(), set()
    for key in ["right"] * 30 + ["up", "up"] + ["right"] * 30:
        crowded.press(key)
        rows = crowded.paint(size[0], size[1] - 2)
        assert len(rows) == size[1] - 2 and max(map(width, rows)) <= size[0]
        boxes.add(next(n for n, row in enumerate(rows) if as_text(row).startswith("╔")))
        chosen = [span for row in rows for span in row if "chosen" in span.style]
        cards |= {span.click for span in chosen if span.click.startswith("card")}
        melds |= {span.click for span in chosen if span.click.startswith("meld")}
    assert (len(cards), len(melds), len(boxes)) == (30, 30, 1)


def test_a_crowded_table_shows_the_whole_hand_and_never_hides_a_wild(crowded):
    text = crowded.text()
    assert all(re.search(rf"\b{card}\b", text.partition("╝")[2]) for card in PACK[9:39])
    assert "2H .. JK=4H .. 10H" in text and "more rows" in text
    roomy = crowded.text(120, 40)
    assert (
        len(re.findall(r"\b\d+: \w+[CDHS]", roomy.partition("╔")[0])) == 30
        and "2H 3H JK=4H 5H 6H" in roomy
        and "more row" not in roomy
    )


def test_odd_names_keep_the_columns_straight(crowded):
    rows = [as_text(row) for row in crowded.paint(120, 38)]
    starts = {
        width(row[: found.start()]) for row in rows if (found := re.search(r" [1-8]: 2H", row))
    }
    assert len(starts) == 1
    assert all(len(to_ascii(row)) == width(row) for row in rows)


def test_melds_are_staged_and_can_be_undone_until_the_discard(table):
    scene = table("3S 3H 3D 8S 8H JK KC 2C")
    before = scene.cards
    assert scene.enter("down") and scene.cards == "2C KC" and scene.sent == []
    assert scene.enter("undo") and scene.cards == before
    assert scene.enter("down 3 3 3, 8 8 jk=8d; x k")
    assert scene.sent == ["down 3D 3H 3S, JK=8D 8H 8S", "discard KC"]
    scene.enter("x 2c")
    assert len(scene.sent) == 2


@pytest.mark.parametrize(
    ("hand", "left"),
    [
        ("AC AS 3D 4D 4S 8D 8H 9S JK JK 10C", "10C 3D 4D 4S 9S"),
        ("3C 3D 3H 5C 5D 5H KC KD KH 7S 9S", "3C 3D 3H 7S 9S"),
    ],
)
def test_the_line_the_hint_and_a_bare_down_propose_the_same_contract(table, hand, left):
    scene = table(hand)
    shown = re.search(r"You can go down: (.*)", scene.text())[1].strip()
    assert f"down {shown}" == str(advise(scene.view)[0])
    assert scene.enter("down") and sorted(scene.cards.split()) == sorted(left.split())


def test_picked_cards_go_down_and_a_bad_pick_is_explained(table):
    scene = table("7D 8D 10D 4S 5S 6S KC", rules="basic")
    assert scene.cards == "KC 7D 8D 10D 4S 5S 6S"
    scene.keys_in("right space right space right space enter")
    assert as_text(scene.message) == "7D 8D 10D isn't a run: 9D is missing."
    scene.keys_in("escape right space right space right space")
    assert scene.buttons[0] == "Lay these 3 cards"
    scene.keys_in("enter")
    assert scene.cards == "KC 7D 8D 10D" and "1: 4S 5S 6S" in scene.text()


@pytest.mark.parametrize(
    ("typed", "outcome"),
    [
        ("add 2h", "add 2H to 3"),
        ("add q", "add QS to 4"),
        ("swap 10s in 2", "swap 10S in 2"),
        ("slide 10s low", "slide 10S in 4 low"),
        ("add 6h", ["1: 6H to meld 1", "2: 6H to meld 3", "Back"]),
        ("add jk to 3", ["1: JK=2H to meld 3", "2: JK=6H to meld 3", "Back"]),
        ("x 7", ["1: 7C", "2: 7D", "Back"]),
        ("x jk", ["Keep it", "Discard it anyway"]),
        ("x 2h", ["Keep it", "Discard it anyway"]),
    ],
)
def test_what_is_left_out_is_filled_in_or_asked(table, typed, outcome):
    scene = table("2H 6H QS 10S JK 7C 7D", DOWN)
    assert scene.enter(typed)
    if isinstance(outcome, str):
        assert list(map(str, scene.turn.staged)) == [outcome]
    else:
        assert scene.buttons == outcome and not scene.turn.staged and not scene.sent
        assert scene.enter("2") and len(scene.turn.staged + scene.sent) == 1


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("add 7c", "fits no meld"),
        ("add 7c to 3", "a run is all one suit"),
        ("add 2h to 9", "no meld 9"),
        ("x 9d", "You don't have 9D"),
        ("x", "Write it like this: discard JS"),
        ("down 7c 2h jk", "No card that the wild could stand for"),
        ("hello there", "isn't a command"),
        ("y", "Nothing is waiting for a yes or a no"),
    ],
)
def test_a_refusal_teaches(table, typed, words):
    scene = table("2H 6H QS 10S JK 7C 7D", DOWN)
    assert not scene.enter(typed) and words in as_text(scene.message) and not scene.sent


def test_cards_move_only_when_asked(table):
    scene = table("3S 3H 9D KC")
    scene.keys_in("s-right s-right")
    assert scene.cards == "3H 9D 3S KC"
    scene.update()
    assert scene.enter("move kc 1") and scene.cards == "KC 3H 9D 3S"
    assert scene.enter("sort suit") and scene.cards == "KC 9D 3S 3H"


def test_may_i_passes_unasked_once_down_and_after_the_countdown(table, monkeypatch):
    offer = {"drawn": False, "turn": 2, "discards": "QS", "stock": "2D", "moves": ["2 draw"]}
    assert table("3S 3H", DOWN, **offer).sent == ["pass"]
    scene = table("3S 3H", **offer)
    assert not scene.sent and "Passing in 6 s" in scene.text()
    later = time.monotonic() + 6.1
    monkeypatch.setattr(time, "monotonic", lambda: later)
    scene.update()
    assert scene.sent == ["pass"]


def test_a_missing_player_is_named_and_after_30_seconds_there_is_a_choice(table):
    scene = table("3S 3H", drawn=False, turn=2, discards="QS")
    scene.update(missing=(Missing(2, ago(12), False),))
    assert "Bo is out of reach" in scene.text() and "12 s so far" in scene.text()
    assert not scene.enter("goon")
    scene.update(missing=(Missing(2, ago(31), False),))
    assert scene.buttons == ["Keep waiting", "Go on without them"] and scene.enter("goon")
