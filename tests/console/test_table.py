import re

import pytest

from p2p_rummy.console.cells import to_ascii, width
from p2p_rummy.console.table.picture import TablePicture
from p2p_rummy.peer.requests import Quit
from p2p_rummy.rules.cards import PACK, spell
from p2p_rummy.words.lines import as_text
from tests.player.staging import NOW, lobby, table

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


class Scene(TablePicture):
    def __init__(self, *args, **case):
        self.staged = table(*args, **case)
        super().__init__(self.staged.scene)
        self.enter = self.staged.enter

    def keys_in(self, keys):
        for key in keys.split():
            self.press(key)

    def text(self, columns=80, rows=24):
        return "\n".join(as_text(row) for row in self.paint(columns, rows - 2))


@pytest.fixture
def crowded():
    runs = ["2H 3H JK=4H 5H 6H 7H 8H 9H 10H", "9S 10S JS QS", "KC KD KH KS", "AD JK=2D 3D 4D"]
    melds = [f"{n % 8 + 1}: {runs[n // 8]}" for n in range(30)]
    return Scene(spell(PACK[9:39]), melds, others=7, names=ODD_NAMES, discards="9D")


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
    starts = [
        width(row[: found.start()]) for row in rows if (found := re.search(r" [1-8]: 2H", row))
    ]
    assert len(starts) == 8 and len(set(starts)) == 1
    assert all(len(to_ascii(row)) == width(row) for row in rows)


def test_picked_cards_go_down_and_a_bad_pick_is_explained():
    scene = Scene("7D 8D 10D 4S 5S 6S KC", rules="basic")
    assert scene.staged.cards == "4S 5S 6S 7D 8D 10D KC"
    scene.keys_in("right right right space right space right space enter")
    assert scene.staged.message == "7D 8D 10D isn't a run: 9D is missing."
    scene.keys_in("escape right right space right space right space")
    assert scene.staged.buttons[0] == "Lay these 3 cards"
    scene.keys_in("enter")
    assert scene.staged.cards == "7D 8D 10D KC" and "1: 4S 5S 6S" in scene.text()


def test_the_menu_is_below_the_hand_for_those_who_know_only_arrows_and_enter():
    scene = Scene("3S 3H 9D KC")
    scene.keys_in("down enter")
    assert "Away" in scene.staged.buttons and not scene.staged.sent
    scene.keys_in("enter enter")
    assert scene.staged.sent == ["discard 3S"]


def test_a_hint_picks_its_card_and_its_button_so_that_enter_makes_the_move():
    scene = Scene("KC 6H 9D", ["1: 6C 6D 6S"])
    scene.enter("hint")
    scene.press("enter")
    assert list(map(str, scene.staged.player.turn.staged)) == ["add 6H to 1"]


def test_shift_and_an_arrow_carry_a_card():
    scene = Scene("3S 3H 9D KC")
    scene.keys_in("s-right s-right")
    assert scene.staged.cards == "3H 9D 3S KC"


def test_ctrl_c_asks_once_and_then_leaves_with_the_seat_kept():
    scene = Scene("3S 3H 9D KC")
    scene.press("interrupt")
    assert "LEAVE THE TABLE?" in scene.text() and not scene.staged.requests
    scene.press("interrupt")
    assert scene.staged.requests[1:] == [Quit()]


def test_all_eight_seats_of_a_lobby_are_seen_in_the_smallest_window():
    staged = lobby(names=ODD_NAMES, away=(8,))
    scene = TablePicture(staged.scene)
    staged.update(now=NOW + 5)
    text = "\n".join(map(as_text, scene.paint(60, 18)))
    assert re.findall(r"\b([1-8]) \S+.*? (?:Not ready|Missing \d+ s)", text) == list("15263748")
    assert re.search(r"Hal +Reconnecting \d+ s", "".join(map(as_text, scene.paint(120, 38))))


def test_a_remark_gives_way_before_a_player_is_hidden():
    melds = ["1: 2H 3H 4H 5H", "1: 9S 10S JS QS", "2: KC KD KH KS", "2: AD 2D 3D 4D 5D 6D"]
    melds += ["3: 2C 3C 4C 5C", "3: 7D 8D 9D 10D JD QD"]
    scene = Scene("7C 8C", melds, others=3)
    scene.staged.update(away=frozenset({2, 3, 4}))
    assert scene.text().count("(away)") == 3
    assert scene.text(60, 20).count("(away)") == 1 and "more row" not in scene.text(60, 20)


def test_nothing_more_is_offered_in_the_turn_of_going_down_and_undo_names_the_cards():
    scene = Scene("7C 7D 7S 9C 9D 9S 2H 3H 4H KD")
    scene.enter("down")
    assert "Can meld" not in scene.text() and "end your turn." in scene.text(60, 20)
    scene.enter("undo")
    assert scene.staged.message == "Taken back: 7C 7D 7S 9C 9D 9S."


def test_the_box_grows_for_a_long_hint_and_shows_it_whole():
    scene = Scene("3S 3H 3D 8S 8H KC 2D")
    scene.staged.player.dialogue.tell("A long reason. " * 17 + "The end.")
    text = scene.text()
    assert text.count("\n") == 21 and "The end." in text and "Your 7 cards" in text
