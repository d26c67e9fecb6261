"""The vectors hold few knocks, so these follow docs/rules.md."""

import pytest

from .gin import least_deadwood


@pytest.mark.parametrize(
    ("hand", "table", "least"),
    [
        ("7S 8S KD", ["4S 5S 6S"], 10),
        ("8S KD", ["4S 5S 6S"], 18),
        ("7S 7C 7D 7H 8S", ["4S 5S 6S"], 0),
        ("7S 7C 7D 8S 9S", ["4S 5S 6S"], 14),
        ("7S 8S", ["7C 7D 7H", "4S 5S 6S"], 0),
        ("QH KH AH", [], 21),
    ],
)
def test_the_defender_is_left_with_the_least_deadwood(hand, table, least):
    assert least_deadwood(hand.split(), [frozenset(meld.split()) for meld in table]) == least
