"""The settings away from a table, and the people whose keys this home remembers."""

import asyncio
from functools import partial
from typing import get_args, get_type_hints

from p2p_rummy.errors import RummyError
from p2p_rummy.player.evening.chooser import BACK, Chooser, Row, confirm
from p2p_rummy.player.evening.form_page import FormPage
from p2p_rummy.player.evening.tallying import ask_about
from p2p_rummy.player.front import Front
from p2p_rummy.player.preferences import FOR_A_TERMINAL, SWITCHES
from p2p_rummy.store.home import Home, Settings
from p2p_rummy.store.people import acquaintances, forget
from p2p_rummy.store.record import read_record
from p2p_rummy.text import clean
from p2p_rummy.words.house.form import Setting
from p2p_rummy.words.messages import say

_ON_OR_OFF = {True: "on", False: "off"}
_SORTS = {way: way for way in get_args(get_type_hints(Settings)["sort"])}


async def change_settings(front: Front, home: Home) -> None:
    preferences = front.preferences
    asked = [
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
        return [Row(BACK, "Done"), *settings, Row("people", "People you have played…", None)]

    form = FormPage(front, "Settings", "A change is remembered at once.", rows, tuple)
    while await form.ask(front) != BACK:
        try:
            await _browse_people(front, home)
        except RummyError as error:
            form.dialogue.refuse(error.phrase)


async def _browse_people(front: Front, home: Home) -> None:
    while True:
        people = sorted((await asyncio.to_thread(acquaintances, home)).items())
        pairs = (await asyncio.to_thread(read_record, home)).names
        rows = [Row(f"key {n}", clean(name), clean(key)) for n, (name, key) in enumerate(people)]
        for n, pair in enumerate(pairs):
            about = "one person" if pair.is_one_person else "two people"
            rows.append(Row(f"pair {n}", clean(f"{pair.first} and {pair.second}"), about))
        text = "Each name is listed with the key that it first came with."
        text = text if rows else "You have played nobody yet who showed a key."
        chooser = Chooser("People you have played", text, [*rows, Row(BACK, "Back")].copy)
        if await chooser.ask(front) == BACK:
            return
        if chooser.cursor >= len(people):
            await ask_about(front, home, pairs[chooser.cursor - len(people)])
            continue
        name, _ = people[chooser.cursor]
        loss = f"Whoever next sits down as {clean(name)} will be a stranger, whatever their key."
        if await confirm(front, "Forget this key", loss):
            await asyncio.to_thread(forget, home, name)
