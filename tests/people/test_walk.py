"""Every menu and form, walked in each front. `walk.py` says how."""

import re

import pytest

from p2p_rummy.node.plans import NewTable, Resume
from p2p_rummy.peer.lobby.words import WORDS
from p2p_rummy.rules.catalogue import PRESETS
from p2p_rummy.rules.house.build import preset
from p2p_rummy.store.addresses import visits_of
from p2p_rummy.store.people import acquaintances
from p2p_rummy.store.rulebook import Rulebook
from tests.people.fronts import FRONTS, Page, Plain
from tests.people.walk import WORD
from tests.people.walk_home import SAVED_RULES, Walk, page_frames
from tests.words import made_up

SCREENS = {
    "Tables", "New table", "Play the computer", "House rules", "More rules", "Points",
    "The contracts", "Deal N", "Undo the changes?", "Save these rules", "Save these rules (typed)",
    "Saved rules", "Rename these rules (typed)", "Delete these rules?", "Settings",
    "People you have played", "One person?", "Unfinished games", "Past games", "Delete this game?",
    "replay", "Tally", "Learn to play", "table", "Join by address", "Join by address (typed)",
    "Looking", "Your name (typed)",
}  # fmt: skip
# What stays as it is in any language: names, files, a parser's complaint and a command line.
DATA = (
    "Ann Ben Benny Cy Di Sam Robin quit, 1f2e 3d4c 5b6a",
    "Kitchen Porch Tuesday, Ann's table, Our Gin",
    "home/rules/broken.toml Downloads/rummy.html, Invalid value (at end of document)",
    "p2p-rummy doctor",
    WORD, *SAVED_RULES, *(preset(name).name for name in PRESETS), *WORDS,
)  # fmt: skip
TYPED = "next back hand first last table take draw down mayi hint"
CARD = re.compile(r"(\d*|[AJQK])[CDHS]|JK|[AJQK][^A-Za-z]?")


@pytest.mark.slow
@pytest.mark.parametrize("front", FRONTS)
def test_each_menu_can_be_shown_reads_back_leads_up_and_reaches_all_that_is_stored(front, tmp_path):
    walk = Walk(tmp_path, front)
    unfinished = {game.folder.name for game in walk.home.games() if game.resumable}
    games, walker = len(walk.home.games()), walk.run().walker
    assert not walker.faults, "\n".join(walker.faults)
    assert not SCREENS - walker.kinds

    assert {plan.rules.based_on for plan in walk.plans if isinstance(plan, NewTable)} == {*PRESETS}
    assert {plan.wanted for plan in walk.plans if isinstance(plan, Resume)} == unfinished
    assert sum("2001" in row for row in walker.rows_seen["Past games"]) == games
    for name in SAVED_RULES:
        assert any(row.startswith(name[:20]) for row in walker.rows_seen["Saved rules"])

    home = walk.home
    assert not (home.games() or visits_of(home) or acquaintances(home))
    assert Rulebook(home).is_empty


@pytest.mark.slow
@pytest.mark.parametrize("front", FRONTS)
def test_each_menu_fits_and_has_no_english_in_a_longer_language(front, tmp_path):
    walker = Walk(tmp_path, front, hasty=True, language=made_up.language()).run().walker
    assert not walker.faults, "\n".join(walker.faults)
    assert not SCREENS - walker.kinds

    data = re.findall(r"\w+", " ".join([*DATA, str(tmp_path), TYPED * (front is Plain)]))
    saved = " ".join(map(str, tmp_path.glob("Downloads/*")))
    english = {
        word: text
        for word, text in walker.latin.items()
        if word not in data and not CARD.fullmatch(word)
        # A long name may be cut short, and a long path broken over two rows.
        if not (f"{word}…" in text and word in " ".join(SAVED_RULES)) and text not in saved
    }
    assert english == {}


@pytest.mark.slow
def test_no_menu_shows_a_guest_a_path_or_a_command(tmp_path):
    walker = Walk(tmp_path, Page, is_guest=True, hasty=True).run().walker
    assert "broken" in walker.latin and tmp_path.name not in walker.latin
    assert not [text for text in walker.latin.values() if re.search(r" --\w|p2p-rummy \w", text)]


def test_a_hasty_walk_gives_a_frame_of_each_kind_of_screen(tmp_path):
    frames = page_frames(tmp_path)
    assert frames["save-the-page"]["list"]["download"] and frames["replay"]["table"]
    assert frames["your-name-typed"]["list"]["isTyped"] and frames["tally-page"]["page"]
