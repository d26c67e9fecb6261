"""The opener's changes in the lobby, return matches, and the ways back to a friend's table."""

import asyncio
import secrets
from contextlib import AsyncExitStack

import pytest

from p2p_rummy import load_rules
from p2p_rummy.node.plans import FindTable, NewTable
from p2p_rummy.rules.house.build import house_rules
from p2p_rummy.store.addresses import ADDRESSES, visits_of
from p2p_rummy.words.lines import as_text
from tests.player.evening.test_evening import in_a_loop
from tests.player.evening.visitor import own_home, visit
from tests.player.seated import SHORT

BASIC = {"based_on": "basic"}


async def meet(stack, *guests, rules=BASIC, **table):
    """Ann opens a table, and the guests sit down at it by its address."""
    plan = NewTable(house_rules(rules), name=secrets.token_hex(4), **table)
    people = [ann := await stack.enter_async_context(visit("Ann", plan))]
    await ann.until(lambda: ann.scene.kind == "table" and snapshot(ann).address)
    for name in guests:
        finding = FindTable(snapshot(ann).address, watch=False)
        people.append(await stack.enter_async_context(visit(name, finding, own_home(name))))
        await people[-1].sees("I'm ready")
    return people


def snapshot(person):
    return person.scene.player.snapshot


async def get_ready(*people):
    """Wait until all share one lobby, since two who play again may each open a table at first."""
    for person in people:

        def sees_everyone(person=person):
            roster = person.scene.kind == "table" and snapshot(person).roster
            return roster and len(roster.charter.players) == len(people)

        await person.until(sees_everyone)
    for person in people:
        person.scene.enter("ready")


def story(person):
    return "\n".join(map(as_text, person.scene.player.story.lines))


@in_a_loop
async def test_each_change_by_the_opener_asks_everyone_to_be_ready_again():
    async with AsyncExitStack() as stack:
        ann, bo, cy = await meet(stack, "Bo", "Cy")

        async def change(what, *labels):
            await bo.chooses("I'm ready")
            await ann.until(lambda: snapshot(bo).seat in snapshot(ann).roster.ready)
            await ann.chooses("Change…", *labels)
            await bo.until(lambda: f"Ann has changed {what}." in story(bo))
            await ann.until(lambda: snapshot(bo).seat not in snapshot(ann).roster.ready)

        await change("the bots", "Add a bot")
        await change("who sits where", "Who sits where…", "Cy", "2nd")
        await change("the rules", "The rules…", "Game", "500 Rum", "Play these rules")
        for person in (ann, bo, cy):
            await person.chooses("I'm ready")
        await bo.until(lambda: snapshot(bo).state)
        charter = snapshot(bo).state.charter
        assert charter.names[:3] == ("Ann", "Cy", "Bo") and charter.player(4).bot
        assert charter.rules == load_rules("500")


@in_a_loop
async def test_a_change_that_cant_be_made_is_refused_and_only_the_opener_makes_any():
    async with AsyncExitStack() as stack:
        ann, bo = await meet(stack, "Bo", rules={"based_on": "gin"})
        ann.scene.enter("addbot")
        await ann.sees("2 players")
        assert len(snapshot(ann).roster.charter.players) == 2
        assert not bo.scene.enter("change") and "Only the table's opener" in bo.text


@pytest.mark.slow
@in_a_loop
async def test_a_return_match_asks_everyone_and_waits_for_them():
    async with AsyncExitStack() as stack:
        people = ann, bo, cy = await meet(stack, "Bo", "Cy", rules=SHORT, hands=1)
        for person in people:
            await person.chooses("I'm ready")
        for person in people:
            await person.until(lambda person=person: person.scene.player.turn.view)
            person.scene.enter("away")
        await ann.chooses("Play again")
        await cy.until(lambda: "Ann would like to play again." in story(cy))
        await bo.chooses("Play again")
        await get_ready(ann, bo)
        await ann.until(lambda: "Waiting for Cy" in ann.text + bo.text)
        await asyncio.sleep(1.5)
        assert not snapshot(ann).state
        await cy.chooses("Play again")
        await get_ready(*people)
        await ann.until(lambda: snapshot(ann).state)
        assert sorted(snapshot(ann).state.charter.names) == ["Ann", "Bo", "Cy"]


@in_a_loop
async def test_an_address_that_worked_is_remembered_and_offered():
    async with AsyncExitStack() as stack:
        ann, bo = await meet(stack, "Bo")
        address, title = snapshot(ann).address, snapshot(ann).title
        assert [(v.address, v.table) for v in visits_of(bo.home)] == [(address, title)]
        async with visit("Cy", home=bo.home) as cy:
            await cy.chooses("Join by address", address)
            await ann.until(lambda: "Cy" in snapshot(ann).roster.charter.names)


@pytest.mark.parametrize(("text", "words"), [("{", "is damaged"), ('{"version": 9}', "newer")])
@in_a_loop
async def test_addresses_that_cant_be_read_get_a_message_and_keep_nobody_from_a_game(text, words):
    (home := own_home("Bo")).prepare()
    (home.path / ADDRESSES).write_text(text)
    async with visit("Bo", home=home) as bo:
        await bo.sees(words)
    async with AsyncExitStack() as stack:
        await meet(stack, "Bo")
    assert (home.path / ADDRESSES).read_text() == text


@in_a_loop
async def test_a_table_that_can_be_resumed_has_one_row_with_its_date_and_deal():
    async with AsyncExitStack() as stack:
        ann, bo = await meet(stack, "Bo")
        title = snapshot(ann).title
        for person in (ann, bo):
            await person.chooses("I'm ready")
        await bo.until(lambda: bo.scene.player.turn.view)
        bo.scene.enter("quit later")
        await asyncio.wait([bo.flow], timeout=30)
        async with visit("Bo", home=bo.home) as bo:
            await bo.until(lambda: ", deal 1: " in bo.text and "Looking for" not in bo.text)
            assert "dealt in" not in bo.text  # His seat is still in the game.
            (row,) = (label for label in bo.choices if label.split()[1:2] == [title])
            assert row.startswith("Resume") and ", deal 1: " in row


@in_a_loop
async def test_a_preference_can_be_set_in_a_form():
    async with visit() as gran:
        await gran.chooses("New table")
        await gran.types("to start, or change something first", "set words on")
        assert gran.preferences.settings.words and "Cards as words in --plain: on." in gran.text


@in_a_loop
async def test_a_game_for_fewer_than_are_seated_is_refused_while_the_form_is_open():
    async with AsyncExitStack() as stack:
        ann, _ = await meet(stack, "Bo", bots=1)
        await ann.chooses("Change…", "The rules…", "Game", "Gin Rummy")
        await ann.sees("Play these rules")
        assert "Gin Rummy is for 2 players, not 3." in ann.text
        form = ann.scene
        await ann.chooses("Play these rules")
        await ann.until(lambda: not form.is_answered)
        assert ann.scene is form


@in_a_loop
async def test_a_tables_changed_preset_is_told_apart_from_the_preset():
    async with AsyncExitStack() as stack:
        (ann,) = await meet(stack, rules={"based_on": "basic", "aces": "low"})
        await ann.chooses("Change…", "The rules…", "Game")
        await ann.sees("Choose one.")
        names = [str(row.name) for row in ann.scene.rows()]
        assert len(set(names)) == len(names)


@pytest.mark.parametrize(
    ("table", "name", "has_a_place"),
    [
        ({"rules": BASIC}, "Cy", True),
        ({"rules": BASIC}, "bo", False),
        ({"rules": BASIC, "hands": 1}, "Cy", False),
        ({"rules": {"based_on": "gin"}}, "Cy", False),
    ],
    ids=["room", "name in use", "last deal", "gin"],
)
@in_a_loop
async def test_the_list_offers_to_deal_someone_in_only_where_it_can_work(table, name, has_a_place):
    async with AsyncExitStack() as stack:
        ann, bo = await meet(stack, "Bo", **table)
        address = snapshot(ann).address
        await get_ready(ann, bo)
        await ann.until(lambda: ann.scene.player.turn.view)
        async with visit(name, FindTable(address, watch=False), own_home("late")) as late:
            await late.sees("That game has begun.")
            assert "Watch" in late.text and ("dealt in" in late.text) == has_a_place
