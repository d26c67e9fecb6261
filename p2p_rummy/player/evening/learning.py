"""The lessons, one after another, on the screen of a real table."""

import asyncio

from p2p_rummy.peer.requests import Request
from p2p_rummy.player.evening.chooser import BACK_ROW, Chooser, Row
from p2p_rummy.player.front import Front
from p2p_rummy.player.learning.lessons import LESSONS, Lesson
from p2p_rummy.player.learning.practice import Practice
from p2p_rummy.player.learning.pupil import Pupil
from p2p_rummy.player.table import TableScene
from p2p_rummy.rules.house.build import preset
from p2p_rummy.words.games import about_preset
from p2p_rummy.words.messages import say


async def learn(front: Front, game: str, name: str, pace_s: float) -> bool:
    """Give a lesson and any that follow it. Tell whether the person then wants a real game.

    With no `game`, the person chooses one first.
    """
    if not game:
        game = await Chooser(say("Learn to play"), say("Which game?"), _rows).ask(front)
    while game in LESSONS and await _teach(front, LESSONS[game], name, pace_s):
        if not (game := LESSONS[game].then):
            return True
    return False


def _rows() -> list[Row]:
    lessons = [Row(g, preset(g).name, about_preset(g), cells=17) for g in LESSONS]
    return [*lessons, BACK_ROW]


async def _teach(front: Front, lesson: Lesson, name: str, pace_s: float) -> bool:
    table, requests = Practice(lesson, name), asyncio.Queue[Request]()
    pupil = Pupil(table, requests.put_nowait, front.preferences, front.manners)
    scene = TableScene(pupil)
    front.show(scene)
    while not table.is_left:
        if scene.follow(table.snapshot()):
            front.changed()
        try:
            async with asyncio.timeout(pace_s if table.is_their_move else None):
                table.handle(await requests.get())
        except TimeoutError:
            table.let_them_move()
    return pupil.sequel == "again"
