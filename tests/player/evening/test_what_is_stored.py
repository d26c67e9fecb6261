"""Saved rules, a changed game, settings, addresses and keys can all be reached and undone."""

import pytest
from msgspec.structs import replace

from p2p_rummy.rules.house.build import preset
from p2p_rummy.store.addresses import Visit, remember_visit, visits_of
from p2p_rummy.store.files import StorageError
from p2p_rummy.store.people import PEOPLE, acquaintances
from p2p_rummy.store.rulebook import Rulebook
from tests.player.evening.test_evening import in_a_loop
from tests.player.evening.visitor import own_home, visit


@pytest.fixture
def rulebook():
    rulebook = Rulebook(own_home())
    for name in ("Friday", "Sunday"):
        rulebook.save(replace(preset("basic"), name=name, target_score=len(name) + ord(name[0])))
    return rulebook


def names_in(rulebook):
    return [item.rules.name for item in rulebook.read()[0]]


async def is_offered(person, label, on="Hello"):
    await person.sees(on)
    assert label in person.text
    await person.chooses(label)


def answers(person, asks, answer):
    number = next(n for text, n in person.choices.items() if text.startswith(asks))
    assert person.scene.enter(f"{number} {answer}")


@in_a_loop
async def test_saved_rules_are_renamed_and_the_form_that_had_them_follows(rulebook):
    before = rulebook.load("Friday")
    async with visit() as gran:
        await gran.chooses("New table", "Game", "Friday", "Back")
        await is_offered(gran, "Saved rules")
        await gran.chooses("Friday", "Rename")
        await gran.types("be called?", "sunday")
        await gran.types("Other rules are called", "Monday")
        await gran.sees("now called Monday")
        await gran.chooses("Back", "New table")
        await gran.sees("Game Monday")
    assert names_in(rulebook) == ["Monday", "Sunday"]
    assert rulebook.load("Monday") == replace(before, name="Monday")


@in_a_loop
async def test_saved_rules_are_deleted_after_a_question_with_any_copy_of_their_file(rulebook):
    path = rulebook.called("Friday").path
    path.with_name("friday (copy).toml").write_bytes(path.read_bytes())
    async with visit() as gran:
        await is_offered(gran, "Saved rules")
        await gran.chooses("Friday", "Delete")
        await gran.types("can't be undone", "1")
        await gran.sees("Rename")
        assert names_in(rulebook) == ["Friday", "Sunday"]
        await gran.chooses("Delete", "Delete these rules")
        await gran.sees("are deleted")
    assert names_in(rulebook) == ["Sunday"]


@in_a_loop
async def test_a_file_of_rules_that_cant_be_used_is_listed_with_why_and_can_be_deleted(rulebook):
    (broken := own_home().path / "rules" / "old.toml").write_text("packs = ")
    async with visit() as gran:
        await is_offered(gran, "Saved rules")
        await gran.chooses("old.toml", "Delete", "Delete these rules")
        await gran.sees("are deleted")
    assert not broken.exists() and names_in(rulebook) == ["Friday", "Sunday"]


@in_a_loop
async def test_the_changes_to_a_preset_are_undone_after_a_question():
    async with visit() as gran:
        await gran.chooses("New table", "House rules")
        await gran.sees("How does your family play?")
        assert "Undo" not in gran.text
        answers(gran, "Are aces", "low")
        await is_offered(gran, "Undo all changes", on="How does")
        await gran.chooses("Undo the changes")
        await gran.sees("How does your family play?")
        assert "either" in gran.text and "Undo" not in gran.text
        await gran.chooses("Done")
        await gran.sees("to start")
        assert "changed" not in gran.text


@in_a_loop
async def test_settings_are_changed_from_the_first_menu_and_a_failure_to_save_is_told():
    def on_a_full_disk(_):
        raise StorageError("The disk is full.")

    async with visit() as gran:
        await is_offered(gran, "Settings")
        await gran.chooses("Bell")
        answers(gran, "Sort", "rank")
        assert (own_home().settings().bell, own_home().settings().sort) == (False, "rank")
        gran.preferences._keep = on_a_full_disk
        await gran.chooses("Bell")
        await gran.sees("The disk is full.")


@in_a_loop
async def test_an_address_can_be_forgotten():
    for port in (1, 2):
        remember_visit(own_home(), Visit(f"127.0.0.1:{port}", "Bo's table"))
    async with visit() as gran:
        await gran.chooses("Join by address")
        await is_offered(gran, "Forget an address", on="These have worked")
        await gran.sees("Which")
        await gran.chooses("127.0.0.1:1", "Forget this address")
        await gran.sees("These have worked")
    assert [visit.address for visit in visits_of(own_home())] == ["127.0.0.1:2"]


@in_a_loop
async def test_someones_key_can_be_forgotten():
    own_home().prepare()
    (own_home().path / PEOPLE).write_text('{"people": {"Bo": "aa", "back": "bb"}}')
    async with visit() as gran:
        await is_offered(gran, "Settings")
        await gran.chooses("People you have played", "back", "Forget this key")
        await gran.until(lambda: acquaintances(own_home()) == {"Bo": "aa"})


@in_a_loop
async def test_a_list_of_people_that_cant_be_read_gets_a_message_and_ends_nothing():
    own_home().prepare()
    (own_home().path / PEOPLE).write_text("{")
    async with visit() as gran:
        await gran.chooses("Settings", "People you have played")
        await gran.sees("is damaged")
        await gran.chooses("Done")
        await gran.sees("Hello")


@in_a_loop
async def test_an_address_that_cant_be_forgotten_gets_a_message_and_ends_nothing():
    remember_visit(own_home(), Visit("127.0.0.1:1", "Bo's table"))
    async with visit() as gran:
        await gran.chooses("Join by address", "Forget an address")
        await gran.types("Which", "1")
        (own_home().path / "addresses.json").write_text("{")
        await gran.chooses("Forget this address")
        await gran.sees("is damaged")


def test_renamed_rules_keep_the_comments_in_their_file(rulebook):
    path = own_home().path / "rules" / "ours.toml"
    path.write_text('# From Gran\nbased_on = "basic"\nname = "Ours"\njokers = 2\n')
    rulebook.rename(rulebook.called("Ours"), "Hers")
    assert path.read_text() == '# From Gran\nbased_on = "basic"\nname = "Hers"\njokers = 2\n'
