"""Cheats. Each is a real peer with one thing changed in what it sends."""

from msgspec.structs import replace

from p2p_rummy.crypto.entropy import Entropy
from p2p_rummy.log import bodies
from p2p_rummy.log.entries import Vote, sign
from p2p_rummy.log.state import Shuffling
from p2p_rummy.peer.messages import Items, pack
from p2p_rummy.peer.seat import Seat


def rewrite(machine, change):
    """`change(state, seat, item, link)` may return other items to send in place of its own one."""
    done = {}

    def tamper(link, message):
        if isinstance(message, Items):
            items = []
            for item in message.items:
                state = machine.table.chain.referee.recent.get(getattr(item, "prev", b""))
                if (
                    state
                    and getattr(item, "seat", 0) in machine.seats
                    and (item.sig, link) not in done
                ):
                    done[item.sig, link] = change(state, machine.table.seats[item.seat], item, link)
                items += done.get((getattr(item, "sig", b""), link)) or [item]
            message = replace(message, items=tuple(items[:128]))
        return [pack(message)]

    machine.tamper = tamper


def another_way(state, seat, entry):
    """A second entry for the same step that is just as valid, if there is one."""
    if isinstance(state.stage, Shuffling):
        return seat.entry(state, Seat(seat.number, seat.signer, Entropy(b"other")).duty(state))
    other = {"draw": "take", "take": "draw", "pass": "mayi", "mayi": "pass"}.get(
        entry.body.get("move")
    )
    return other and seat.entry(state, bodies.Play(other))


def two_faced(machine, after_s=0.0, votes=False):
    """Once, it tells the first machine one thing and the others another."""
    world, chosen = machine.world, []

    def change(state, seat, item, link):
        if world.now < after_s or link == world.machines[0].link or chosen not in ([], [item]):
            return None
        if isinstance(item, Vote):
            twin = votes and item.yes and sign(replace(item, yes=False), state.table, seat.signer)
        else:
            twin = not votes and another_way(state, seat, item)
        if twin:
            chosen[:] = [item]
        return twin and [twin]

    rewrite(machine, change)
