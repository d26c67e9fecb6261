"""The settings away from a table, and the people whose keys this home remembers."""

import asyncio
from collections.abc import Mapping
from functools import partial
from typing import Any

from p2p_rummy.errors import RummyError
from p2p_rummy.player.evening.chooser import BACK, BACK_ROW, Chooser, Row, confirm
from p2p_rummy.player.evening.form_page import FormPage
from p2p_rummy.player.evening.tallying import ask_about
from p2p_rummy.player.front import Front
from p2p_rummy.player.preferences import FOR_A_TERMINAL, SWITCHES
from p2p_rummy.store.home import Home
from p2p_rummy.store.people import acquaintances, forget
from p2p_rummy.store.record import read_record
from p2p_rummy.text import clean
from p2p_rummy.words.house.form import Setting
from p2p_rummy.words.lines import Part
from p2p_rummy.words.messages import all_of, say, say_as

_ON_OR_OFF = {True: say_as("a setting", "on"), False: say_as("a setting", "off")}
_SORTS = {
    "auto": say_as("Sort my hand", "auto"),
    "suit": say_as("Sort my hand", "suit"),
    "rank": say_as("Sort my hand", "rank"),
}


async def change_settings(front: Front, home: Home) -> None:
    preferences = front.preferences
    asked: list[tuple[str, Part, Mapping[Any, Part]]] = [
        (field, label, _ON_OR_OFF)
        for word, (field, label) in SWITCHES.items()
        if front.manners.is_typed_at or word not in FOR_A_TERMINAL
    ]

    def change(field: str, value: object) -> None:
        preferences.change(**{field: value})

    def rows() -> list[Setting | Row]:
        settings = [
            Setting(key, asks, offers, getattr(preferences.settings, key), partial(change, key))
            for key, asks, offers in [*asked, ("sort", say("Sort my hand"), _SORTS)]
        ]
        people = Row("people", say("People you have played…"), None)
        return [Row(BACK, say("Done")), *settings, people]

    form = FormPage(front, say("Settings"), say("A change is remembered at once."), rows, tuple)
    while await form.ask(front) != BACK:
        try:
            await _browse_people(front, home)
        except RummyError as error:
            form.dialogue.refuse(error.fact)


async def _browse_people(front: Front, home: Home) -> None:
    while True:
        people = sorted((await asyncio.to_thread(acquaintances, home)).items())
        pairs = (await asyncio.to_thread(read_record, home)).names
        rows = [Row(f"key-{n}", clean(name), clean(key)) for n, (name, key) in enumerate(people)]
        for n, pair in enumerate(pairs):
            about = say("one person") if pair.is_one_person else say("two people")
            rows.append(Row(f"pair-{n}", all_of(map(clean, (pair.first, pair.second))), about))
        text = say("Each name is listed with the key that it first came with.")
        text = text if rows else say("You have played nobody yet who showed a key.")
        chooser = Chooser(say("People you have played"), text, [*rows, BACK_ROW].copy)
        if await chooser.ask(front) == BACK:
            return
        if chooser.cursor >= len(people):
            await ask_about(front, home, pairs[chooser.cursor - len(people)])
            continue
        name, _ = people[chooser.cursor]
        loss = say(
            "Whoever next sits down as {name} will be a stranger, whatever their key.",
            name=clean(name),
        )
        if await confirm(front, say("Forget this key"), loss):
            await asyncio.to_thread(forget, home, name)
