"""Every menu and form, walked in each front. `walk.py` says how."""

import pytest

from p2p_rummy.node.plans import NewTable, Resume
from p2p_rummy.rules.catalogue import PRESETS
from p2p_rummy.store.addresses import visits_of
from p2p_rummy.store.people import acquaintances
from p2p_rummy.store.rulebook import Rulebook
from tests.people.fronts import FRONTS
from tests.people.walk_home import SAVED_RULES, Walk, page_frames

SCREENS = {
    "Tables", "New table", "Play the computer", "House rules", "More rules", "Points",
    "The contracts", "Deal N", "Undo the changes?", "Save these rules", "Save these rules (typed)",
    "Saved rules", "Rename these rules (typed)", "Delete these rules?", "Settings",
    "People you have played", "One person?", "Unfinished games", "Past games", "Delete this game?",
    "replay", "Tally", "Learn to play", "table", "Join by address", "Join by address (typed)",
    "Looking", "Your name (typed)",
}  # fmt: skip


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


def test_a_hasty_walk_gives_a_frame_of_each_kind_of_screen(tmp_path):
    frames = page_frames(tmp_path)
    assert frames["save-the-page"]["list"]["download"] and frames["replay"]["table"]
    assert frames["your-name-typed"]["list"]["isTyped"] and frames["tally-page"]["page"]
