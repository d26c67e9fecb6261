"""Which seats an advert says are free, and how that reaches a caller."""

import asyncio

from p2p_rummy.net.listener import Listener, read_advert
from p2p_rummy.net.tasks import Tasks
from p2p_rummy.peer.ballots.vacancies import free_seats
from p2p_rummy.peer.messages import Advert, pack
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


def test_a_caller_gets_the_advert_and_one_that_gives_no_wire_is_of_an_earlier_release():
    charter, outdated = Forger().state.charter, []
    advert = Advert.of(charter, charter.player(1).link, started=True).with_free((4,))

    async def call():
        listener = Listener(None, lambda: advert, tasks := Tasks(), outdated.append)
        port = listener.open("127.0.0.1", 0)
        try:
            assert await read_advert(f"127.0.0.1:{port}") == advert and not outdated
            reader, writer = await asyncio.open_connection("127.0.0.1", port)
            writer.write(b"?")
            assert await reader.read() == pack(advert) + b"\n" and outdated == ["127.0.0.1"]
            writer.close()
        finally:
            listener.close()
            await tasks.close()

    asyncio.run(call())
