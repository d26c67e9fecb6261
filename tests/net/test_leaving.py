"""On loopback: closing the links raises nothing, whatever is going on at that moment."""

import asyncio
import gc

import pytest

from p2p_rummy.net.links import Links
from p2p_rummy.net.listener import Listener
from p2p_rummy.net.tasks import Tasks
from tests.net.test_calls import THEY, WE, play


@pytest.mark.parametrize("leaver", ["caller", "callee"])
def test_links_can_close_at_any_turn_of_the_loop_from_the_call_to_a_stream_of_frames(leaver):
    async def leave_after(turns):
        tasks, listener_tasks, heard = Tasks(), Tasks(), []
        callee = Links(WE, "127.0.0.1", tasks, lambda _, frame: heard.append(frame))
        caller = Links(THEY, "127.0.0.1", tasks, lambda *_: None)
        listener = Listener(callee.switchboard.put_through, lambda: None, listener_tasks)
        caller.want(WE.link, [f"127.0.0.1:{listener.open('127.0.0.1', 0)}"])
        # The first twelve are turns of the call. The rest are counted from the first frame.
        left = turns % 12
        while left:
            caller.send(WE.link, b"status")
            callee.send(THEY.link, b"status")
            await asyncio.sleep(0)
            left -= turns < 12 or b"status" in heard
        for links in (caller, callee) if leaver == "caller" else (callee, caller):
            await links.close()
        listener.close()
        for group in (tasks, listener_tasks):
            await group.close()
            group.check()

    async def test(_):
        reported = []
        asyncio.get_running_loop().set_exception_handler(lambda _, error: reported.append(error))
        for turns in range(24):
            await leave_after(turns)
        gc.collect()
        assert not reported

    play(test)
