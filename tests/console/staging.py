"""A table scene on a written position, with no game behind it."""

import time

from msgspec.structs import replace

from p2p_rummy.console.cells import as_text
from p2p_rummy.console.scene import Front
from p2p_rummy.console.table_scene import TableScene
from p2p_rummy.log.charter import Charter, Player
from p2p_rummy.log.flow import first_state
from p2p_rummy.log.state import Moving
from p2p_rummy.node.plans import NewTable, Options
from p2p_rummy.node.seating import take_place
from p2p_rummy.peer.snapshot import Snapshot
from p2p_rummy.rules.judge import judge_cases
from p2p_rummy.rules.view import View
from p2p_rummy.store.home import Home

NAMES = ("Gran", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")


class NoFront(Front):
    full_screen = True

    async def take_input(self, flow):
        await flow

    def changed(self):
        pass


class Staged(TableScene):
    """The person is in seat 1. What they would send is kept in `sent`."""

    def __init__(self, home, names=NAMES, **case):
        position = judge_cases({"case": [{"rules": "contract"} | case]})[0].position
        options = Options(Home(home), "Gran")
        super().__init__(
            take_place(NewTable(position.rules, bots=1, solo=True), options),
            NoFront(options.home, False),
        )
        self.sent = []
        players = tuple(
            Player(names[n], bytes(32), bytes([n]) * 32, False) for n in range(len(position.hands))
        )
        state = first_state(Charter(1, "Den", position.rules, 1000, False, players))
        deck = position.rules.setup(len(players), 1).deck
        unseen = {
            s: hand if s == 1 else tuple(range(len(hand))) for s, hand in position.hands.items()
        }
        self.state = replace(state, stage=Moving(), position=replace(position, hands=unseen))
        self.view = View(1, self.state.position, deck, state.standing.scores)
        self.update()

    def update(self, **changes):
        asked = 1 in self.view.position.to_move
        super().update(
            Snapshot(
                "id",
                time.monotonic(),
                seat=1,
                state=self.state,
                view=self.view,
                asked=asked,
                **changes,
            )
        )

    def _send(self, moves, step):
        self.sent += map(str, moves)

    def keys_in(self, keys):
        for key in keys.split():
            self.press(key)

    def text(self, columns=80, rows=24):
        return "\n".join(as_text(row) for row in self.paint(columns, rows - 2))

    @property
    def cards(self):
        return " ".join(str(place.card) for place in self.hand.shown)

    @property
    def buttons(self):
        return [as_text(choice.label) for choice in self.question().choices]


def ago(seconds):
    return time.monotonic() - seconds
