"""Past games: each can be reached, checked, replayed, saved as a page and deleted."""

import os
import shutil
from pathlib import Path

import filelock
import pytest

from p2p_rummy.node.plans import Resume
from p2p_rummy.store.home import Home
from p2p_rummy.web.frames.lists import list_frame
from tests.player.evening.test_evening import in_a_loop
from tests.player.evening.visitor import own_home, visit

V3 = Path(__file__).parents[2] / "fixtures" / "v3"
FINISHED = V3 / "ann" / "games" / "0045de378c417635-eef494"
UNFINISHED = V3 / "ann" / "games" / "aee2dbf64ed7348c-7565a0"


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
        download = list_frame(guest.scene).download
        assert download.name.endswith(".html") and "Verdict: fair" in download.text
        await guest.chooses("Back", "Check it")
    assert not [*downloads.iterdir()]


def copies_of(folder, number):
    """The oldest comes first. They were played an hour apart."""
    for n in range(number):
        copy = own_home().games_path / f"{folder.name}{n:02}"
        shutil.copytree(folder, copy)
        os.utime(copy / "log.jsonl", (1e9 + 3600 * n,) * 2)
    return sorted(own_home().games_path.iterdir())


@in_a_loop
async def test_earlier_games_lead_back_to_newer_ones():
    copies_of(UNFINISHED, 13)
    shutil.copytree(FINISHED, own_home().games_path / FINISHED.name)
    async with visit("Ann") as ann:
        await ann.chooses("Past games", "Earlier games")
        await ann.until(lambda: "Choose one" in ann.text and "Earlier games" not in ann.text)
        assert "Newer games" in ann.text and "Ann won" not in ann.text
        await ann.chooses("Newer games")
        await ann.sees("Ann won")


@in_a_loop
async def test_a_past_game_is_deleted_only_after_a_question(home):
    async with visit("Ann") as ann:
        await opens_the_latest(ann)
        assert "Delete" in ann.text
        await ann.chooses("Delete it")
        await ann.types("can't be undone", "1")
        await ann.sees("Check it")
        assert home.games()
        await ann.chooses("Delete it", "Delete this game")
        await ann.sees("Hello, Ann")
        assert "Past games" not in ann.text and not [*home.games_path.iterdir()]


@in_a_loop
async def test_the_oldest_of_many_unfinished_games_can_be_resumed(monkeypatch):
    oldest, *_ = copies_of(UNFINISHED, 14)
    plans = []

    async def play_games(front, plan, *_):
        plans.append(plan)
        return "You have left that table."

    monkeypatch.setattr("p2p_rummy.player.evening.games.play_games", play_games)
    async with visit("Ann") as ann:
        await ann.sees("Hello, Ann")
        assert "Unfinished games" in ann.text
        await ann.chooses("Unfinished games", "Earlier games")
        await ann.types("Newer games", "2")
        await ann.chooses("Resume it")
        await ann.until(lambda: plans)
    assert plans == [Resume(oldest.name)]


@in_a_loop
async def test_unfinished_games_with_one_title_and_one_minute_are_told_apart():
    for folder in copies_of(UNFINISHED, 3):
        os.utime(folder / "log.jsonl", (1e9, 1e9))
    async with visit("Ann") as ann:
        await ann.sees("Resume")
        names = {str(row.name) for row in ann.scene.rows()}
        assert sum(name.startswith("Resume") for name in names) == 3


@in_a_loop
async def test_an_unfinished_game_is_deleted_unless_another_program_is_playing_it():
    (folder,) = copies_of(UNFINISHED, 1)
    async with visit("Ann") as ann:
        await ann.sees("Hello, Ann")
        assert "Unfinished games" in ann.text
        await ann.chooses("Unfinished games")
        await ann.types("Choose one to resume", "1")
        with filelock.FileLock(folder / "lock"):
            await ann.chooses("Delete it")
            await ann.sees("go on without you")
            await ann.chooses("Delete this game")
            await ann.sees("is being played")
        assert (folder / "seat.json").exists() and (folder / "log.jsonl").exists()
        await ann.chooses("Delete it", "Delete this game")
        await ann.sees("Hello, Ann")
        assert "Resume" not in ann.text and not folder.exists()
