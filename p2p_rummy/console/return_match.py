"""Play again. The first who asks opens the new table, and its sign names the game before it."""

import asyncio
from dataclasses import replace

from p2p_rummy.console.chooser import Chooser
from p2p_rummy.console.scene import Front
from p2p_rummy.log.state import State
from p2p_rummy.node.opening import NewTable, join_table, open_table
from p2p_rummy.node.sitting import Sitting

_LOOK_S = 1.2


async def return_match(front: Front, sitting: Sitting, state: State) -> Sitting:
    charter, link = state.charter, sitting.identity.link
    seat = charter.seats_on(link)[0]
    level = sitting.options.level or (sitting.folder.seat.level if sitting.folder.seat else None)
    options = replace(sitting.options, name=state.name(seat), level=level)
    if sitting.online:
        from p2p_rummy.net.directory import Directory

        front.show(Chooser("Play again", "Setting the table again."))
        people = [s for s in state.seats if not charter.player(s).bot]
        links = {player.link for player in charter.players}
        clock = asyncio.get_running_loop().time
        # Each seat looks for longer than the one before, so that two who ask at once meet.
        until = clock() + _LOOK_S * (1 + sum(other < seat for other in people)) * (len(people) > 1)
        async with Directory(options.interface) as directory:
            directory.look_at([a for peer in links for a in sitting.peers.get(peer, ())])
            while clock() < until:
                await directory.changed(0.1)
                for table in directory.tables:
                    if table.sign.after == charter.id and table.sign.open:
                        return join_table(
                            table.sign.id, table.sign.link, table.addresses, options, False
                        )
    bots = sum(charter.player(s).bot for s in state.seats)
    plan = NewTable(
        charter.rules,
        bots=bots if sitting.online else len(charter.players) - 1,
        hands=charter.hands,
        name=charter.name,
        private=charter.private,
        solo=not sitting.online,
        after=charter.id,
    )
    return open_table(plan, options)
