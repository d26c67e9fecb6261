"""No vector holds a swap or a slide, so these follow docs/rules.md."""

import pytest

from .melds import read_cards, slide, swap


def test_a_swap_frees_the_wild_that_stood_for_the_card():
    meld = read_cards("JK=4C 2S=4D 4H")
    assert [swap(meld, "4D"), swap(meld, "4S")] == ["2S", "JK"]


@pytest.mark.parametrize(
    ("run", "card", "end", "then"),
    [
        ("JH JK=QH KH 2S=10H", "QH", "high", "AH"),
        ("JK=QH KH AH", "QH", "low", "JH"),
        ("AH JK=2H 3H", "2H", "high", "4H"),
        ("2H JK=3H 4H", "3H", "low", "AH"),
    ],
)
def test_a_wild_that_slid_stands_for_the_card_at_its_end(run, card, end, then):
    meld = read_cards(run)
    slide(meld, card, end)
    assert swap(meld, then) == "JK"
