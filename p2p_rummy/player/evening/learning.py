"""The lessons, one after another, on the screen of a real table."""

import asyncio

from p2p_rummy.peer.requests import Request
from p2p_rummy.player.front import Front
from p2p_rummy.player.learning.lessons import LESSONS, Lesson
from p2p_rummy.player.learning.practice import Practice
from p2p_rummy.player.learning.pupil import Pupil
from p2p_rummy.player.table import TableScene


async def learn(front: Front, first: str, name: str, pace_s: float) -> bool:
    """Give the lessons from `first` on. Tell whether the person finished and wants a real game."""
    games = list(LESSONS)
    for game in games[games.index(first) :]:
        if not await _teach(front, LESSONS[game], name, pace_s):
            return False
    return True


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
