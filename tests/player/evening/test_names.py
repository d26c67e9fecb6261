"""A name is a name, whatever it would mean as a command, in each of the three fronts."""

import asyncio

import pytest
from msgspec.structs import replace

from p2p_rummy.node.plans import Options
from p2p_rummy.player.evening.chooser import Quitting
from p2p_rummy.player.evening.house_rules import save_rules
from p2p_rummy.player.evening.name import ask_name
from p2p_rummy.player.evening.new_table import NewTableForm
from p2p_rummy.rules.house.build import preset
from p2p_rummy.store.rulebook import Rulebook
from p2p_rummy.words.lines import as_text
from tests.people.fronts import FRONTS, Console, Page, Plain, forgetful_preferences
from tests.player.evening.test_evening import in_a_loop
from tests.player.evening.visitor import own_home

COMMANDS = ["Exit", "quit", "back", "help", "?", "1", "set bell off"]


async def shown(front, title):
    """Wait for a question with this title that has no answer yet, and look at it."""
    async with asyncio.timeout(30):
        while not (
            front.scene and as_text(front.scene.title) == title and not front.scene.is_answered
        ):
            await asyncio.sleep(0.001)
    return front.look()


async def outcome(task):
    done, _ = await asyncio.wait([task], timeout=5)
    assert done, "it is still asking"
    return task.result()


@pytest.mark.parametrize("name", COMMANDS)
@pytest.mark.parametrize("kind", FRONTS)
@in_a_loop
async def test_a_person_may_be_called_like_a_command(kind, name):
    front = kind(forgetful_preferences())
    asking = asyncio.create_task(ask_name(front, otherwise="Ann"))
    await shown(front, "Your name")
    front.type(name)
    assert await outcome(asking) == name


@pytest.mark.parametrize("name", COMMANDS)
@in_a_loop
async def test_rules_may_be_called_like_a_command(name):
    front = Console(forgetful_preferences())
    saving = asyncio.create_task(save_rules(front, Rulebook(own_home()), preset("gin"), "Ann"))
    sight = await shown(front, "Save these rules")
    next(button for button in sight.buttons if "another name" in button.label).press()
    await shown(front, "Save these rules")
    front.type(name)
    assert await outcome(saving) == Rulebook(own_home()).load(name)


@pytest.mark.parametrize("kind", FRONTS)
@in_a_loop
async def test_each_front_has_a_way_back_from_a_name(kind):
    front = kind(forgetful_preferences())
    asking = asyncio.create_task(ask_name(front, otherwise="Ann"))
    sight = await shown(front, "Your name")
    assert {Console: "Esc Back", Plain: "empty line", Page: ""}[kind] in sight.text
    front.back()
    assert await outcome(asking) == "Ann"


@in_a_loop
async def test_a_script_that_says_quit_is_not_named_so():
    front = Plain(forgetful_preferences())
    front.manners = front.manners._replace(scripted=True)
    asking = asyncio.create_task(ask_name(front))
    await shown(front, "Your name")
    front.type("quit")
    with pytest.raises(Quitting):
        await outcome(asking)


@pytest.mark.parametrize("kind", [Plain, Page])
@pytest.mark.parametrize("name", [">", "<", "Café", "Cafe"])
@in_a_loop
async def test_saved_rules_are_picked_though_named_like_an_arrow_or_like_each_other(kind, name):
    for saved in (">", "<", "Café", "Cafe"):
        Rulebook(own_home()).save(replace(preset("basic"), name=saved))
    front = kind(forgetful_preferences())
    filling = asyncio.create_task(NewTableForm(front, Options(own_home(), "Ann"), True).fill_in())
    sight = await shown(front, "Play the computer")
    if kind is Page:
        next(button for button in sight.buttons if button.label == f"Game {name}").press()
    else:
        front.type(f"2 {name}")
    front.look()
    front.type("1")
    assert (await outcome(filling)).rules.name == name
