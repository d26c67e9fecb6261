"""Past games: each can be reached, checked, replayed, saved as a page and deleted."""

import shutil
from pathlib import Path

import pytest

from p2p_rummy.store.home import Home
from p2p_rummy.web.frames.scene import scene_frame
from tests.player.evening.test_evening import in_a_loop
from tests.player.evening.visitor import own_home, visit

V3 = Path(__file__).parents[2] / "fixtures" / "v3"
FINISHED = V3 / "ann" / "games" / "0045de378c417635-eef494"


@pytest.fixture(autouse=True)
def downloads(tmp_path, monkeypatch):
    folder = tmp_path / "user" / "Downloads"
    folder.mkdir(parents=True)
    monkeypatch.setattr("platformdirs.user_downloads_path", lambda: folder)
    monkeypatch.setattr(Path, "home", lambda: folder.parent)
    return folder


@pytest.fixture
def home():
    shutil.copytree(FINISHED, own_home().games_path / FINISHED.name)
    return own_home()


async def opens_the_latest(person):
    await person.chooses("Past games")
    await person.types("Choose one to check", "1")
    await person.sees("Check it")


@in_a_loop
async def test_a_games_page_is_saved_among_the_downloads_and_replaces_no_file(home, downloads):
    async with visit("Ann") as ann:
        await opens_the_latest(ann)
        assert "Save its page" in ann.text
        await ann.chooses("Save its page")
        await ann.sees(str(downloads))
        (page,) = downloads.iterdir()
        assert str(page) in ann.text and "Verdict: fair" in page.read_text("utf-8")
        page.write_text("mine")
        await ann.chooses("Save its page")
        await ann.sees("-2.html")
        assert page.read_text() == "mine"


@in_a_loop
async def test_with_no_downloads_folder_the_page_goes_to_the_users_own(home, downloads):
    downloads.rmdir()
    async with visit("Ann") as ann:
        await opens_the_latest(ann)
        await ann.chooses("Save its page")
        await ann.sees(".html")
    assert [file.suffix for file in downloads.parent.iterdir()] == [".html"]


@in_a_loop
async def test_a_guest_downloads_the_page_and_the_lenders_disk_gets_nothing(home, downloads):
    async with visit("Ann", home=Home(home.path, is_lent=True)) as guest:
        await opens_the_latest(guest)
        await guest.chooses("Save its page")
        await guest.sees("Download the page")
        download = scene_frame(guest.scene)["list"]["download"]
        assert download["name"].endswith(".html") and "Verdict: fair" in download["text"]
        await guest.chooses("Back", "Check it")
    assert not [*downloads.iterdir()]
