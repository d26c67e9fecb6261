"""A sheet as a grid, and as prose."""

from p2p_rummy.console.cells import width
from p2p_rummy.console.sheets import read_out, set_out
from p2p_rummy.words.lines import as_text
from p2p_rummy.words.sheets import Sheet

NAMES = ["Deal", "Bartholomew the Third", "花子"]
SHEET = Sheet("Scores", NAMES, [["1", "5", "1234567"]], (1, 2), ["Bart has 5."], "So far.")


def test_figures_line_up_under_names_of_any_width():
    assert list(map(as_text, set_out([SHEET, "The end."], 60))) == [
        "Scores",
        "Deal  Bartholomew the Third     花子",
        "1                         5  1234567",
        "So far.",
        "The end.",
    ]


def test_a_narrow_screen_cuts_a_name_and_never_a_figure():
    _, headings, row, _ = set_out([SHEET], 20)
    assert as_text(headings) == "Deal  Bart…     花子" and as_text(row) == "1         5  1234567"
    assert width(headings) == 20


def test_a_listener_gets_prose_and_no_columns():
    assert list(map(as_text, read_out([SHEET]))) == ["Scores", "Bart has 5.", "So far."]
