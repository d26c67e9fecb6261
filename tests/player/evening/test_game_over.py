"""A game can be checked, replayed and saved as a page where it ends."""

from pathlib import Path

from p2p_rummy.node.plans import NewTable
from p2p_rummy.rules.house.build import house_rules
from tests.player.evening.test_evening import in_a_loop
from tests.player.evening.visitor import visit
from tests.player.seated import SHORT


@in_a_loop
async def test_the_end_of_a_game_leads_to_its_check_its_replay_and_its_page(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_downloads_path", lambda: tmp_path)
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    async with visit(plan=NewTable(house_rules(SHORT), bots=1, hands=1, solo=True)) as gran:
        await gran.until(lambda: gran.scene.kind == "table" and gran.scene.player.turn.view)
        gran.scene.enter("away")
        await gran.sees("GAME OVER")
        assert {"Check", "Replay", "Save the page"} <= set(gran.choices)
        await gran.chooses("Check")
        await gran.sees("fair: ")
        await gran.chooses("Replay")
        await gran.sees("STEP 1 OF")
        await gran.chooses("Quit", "Save the page")
        await gran.sees("The page is saved")
        assert len(list(tmp_path.glob("rummy-*.html"))) == 1 and "GAME OVER" in gran.text
