"""An evening from the first menu on, with no terminal."""

import asyncio
import functools
import secrets

from p2p_rummy import load_rules
from p2p_rummy.node.plans import FindTable, NewTable
from p2p_rummy.player.evening.chooser import Row, with_lasting_numbers
from p2p_rummy.store.rulebook import Rulebook
from p2p_rummy.words.lines import as_text
from tests.player.evening.visitor import Visitor, own_home, visit
from tests.player.staging import MANNERS


def in_a_loop(test):
    @functools.wraps(test)
    def run(*args, **fixtures):
        asyncio.run(test(*args, **fixtures))

    return run


@in_a_loop
async def test_a_name_is_asked_for_until_it_is_one_and_is_remembered():
    async with visit(name="") as gran:
        await gran.types("What should the others call you?", "x" * 33)
        await gran.types("A name has 1 to 32 characters", " Gran ")
        await gran.sees("Hello, Gran.")
    assert own_home().settings().name == "Gran"


@in_a_loop
async def test_house_rules_are_changed_on_their_pages_saved_and_offered_again():
    async with visit() as gran:
        await gran.chooses("Play the computer", "House rules…", "The contracts…", "Deal 7:")
        await gran.chooses("Remove this deal")
        await gran.sees("Choose a deal to change it.")
        assert "Deal 6:" in gran.text and "Deal 7:" not in gran.text
        await gran.chooses("Done")
        await gran.sees("How does your family play?")
        jokers = next(n for text, n in gran.choices.items() if "jokers?" in text)
        gran.scene.enter(f"{jokers} none")
        gran.scene.enter(f"{jokers} >")
        assert "2 packs and 1 joker for 2 to 4 players" in gran.text
        await gran.chooses("Done", "Save these rules…", "Save as Gran's")
        await gran.sees("Saved as Gran's Contract Rummy.")
        await gran.chooses("Back", "Play the computer")
        await gran.sees("Game Gran's Contract Rummy")
    saved = Rulebook(own_home()).load("Gran's Contract Rummy")
    assert (len(saved.deals), set(saved.jokers)) == (6, {1})


@in_a_loop
async def test_a_form_says_why_it_cant_start_and_stays_open():
    async with visit() as gran:
        await gran.chooses("New table")
        await gran.sees("to start, or change something first")
        for row, answer in (("Players", 2), ("Bots ", 3)):
            number = next(n for text, n in gran.choices.items() if text.startswith(row))
            gran.scene.enter(f"{number} {answer}")
        await gran.chooses("Open the table")
        await gran.sees("3 bots and you don't fit 2 seats")
        assert not own_home().games()


@in_a_loop
async def test_a_game_that_is_over_can_be_checked_replayed_and_counted():
    async with visit(plan=NewTable(load_rules("basic"), bots=1, hands=1, solo=True)) as gran:
        await gran.until(lambda: gran.scene.kind == "table" and gran.scene.player.turn.view)
        gran.scene.enter("away")
        await gran.sees("GAME OVER")
        await gran.chooses("Tally")
        await gran.sees("in 1 game")
        gran.scene.enter("tally; review")  # The second is asked for while the first is fetched.
        await gran.sees("that a stand-in made")
        await gran.chooses("Leave")
        await gran.until(gran.flow.done)
    (game,) = own_home().games()
    assert str(game.log) in as_text(gran.farewells[-1]) and (game.folder / "stand-in.json").exists()
    async with visit() as gran:
        await gran.chooses("Past games")
        await gran.types("Choose one to check", "1")
        await gran.chooses("Check it")
        await gran.sees("fair: ")
        assert gran.text.count("Words to compare: ") == 1
        await gran.chooses("Replay it", "End")
        await gran.sees("The end. Verdict: fair.")
        for label, at in (("start", 0), ("next", 1), ("Next  deal", gran.scene.at), ("hand  1", 0)):
            assert gran.scene.enter(label) and gran.scene.at == at
        assert not gran.scene.enter("hand x")
        await gran.chooses("Quit", "Review it")
        await gran.sees("that a stand-in made")


@in_a_loop
async def test_two_who_play_again_meet_at_one_new_table():
    table = secrets.token_hex(4)
    plan = NewTable(load_rules("basic"), players=2, name=table)
    async with (
        visit("Ann", plan) as ann,
        visit("Bo", FindTable(table, watch=False), own_home("-bo")) as bo,
    ):
        await bo.chooses("I'm ready")
        await ann.chooses("I'm ready")
        for person in (ann, bo):
            await person.until(lambda person=person: person.scene.player.turn.view)
            person.scene.enter("end now")
        first = ann.scene.player.snapshot.table
        await asyncio.gather(ann.chooses("Play again"), bo.chooses("Play again"))

        def seated(person):
            roster = person.scene.kind == "table" and person.scene.player.snapshot.roster
            return roster and sorted(roster.charter.names) == ["Ann", "Bo"] and roster.charter.id

        await ann.until(lambda: seated(ann) and seated(bo))
        assert seated(ann) == seated(bo) != first


def test_a_front_that_cant_redraw_never_renumbers_a_list():
    rows, front = ["new", "quit"], Visitor(own_home(), MANNERS._replace(redraws=False))
    numbered = with_lasting_numbers(front, lambda: [Row(row, row) for row in rows])
    numbered()
    rows[:0] = ["first table"]
    numbered()
    rows[:1] = ["second table"]
    assert [as_text(row.name) for row in numbered()] == ["new", "quit", "(gone)", "second table"]
