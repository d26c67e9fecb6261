"""Which seats an advert says are free, and how that reaches a caller."""

import asyncio
import json

from p2p_rummy.net.listener import Listener, read_advert
from p2p_rummy.net.tasks import Tasks
from p2p_rummy.peer.ballots.vacancies import free_seats
from p2p_rummy.peer.messages import Advert
from tests.sim.forger import Forger


def test_a_seat_that_is_out_is_free_unless_it_cheated():
    forger = Forger(machines=4)
    assert free_seats(forger.state) == (5,)
    forger.call_absent(2)
    assert free_seats(forger.state) == (2, 5)
    forger.convict(3)
    assert free_seats(forger.state) == (2, 5)


def test_a_game_of_the_first_version_has_no_free_seat():
    assert free_seats(Forger(version=1).state) == ()


def test_an_earlier_release_finds_the_advert_that_it_knows_in_the_first_line():
    charter = Forger().state.charter
    advert = Advert.of(charter, charter.player(1).link, started=True).with_free((4,))

    async def call():
        listener = Listener(None, lambda: advert, tasks := Tasks())
        port = listener.open("127.0.0.1", 0)
        try:
            reader, writer = await asyncio.open_connection("127.0.0.1", port)
            writer.write(b"?")
            first = await reader.readline()
            writer.close()
            return json.loads(first[1:]), await read_advert(f"127.0.0.1:{port}")
        finally:
            listener.close()
            await tasks.close()

    first, read = asyncio.run(call())
    assert "free" not in first and first["started"] and read == advert
