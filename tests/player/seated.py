"""Players on the simulator's machines, so that what they are shown is what a table really says."""

from p2p_rummy.log.state import Moving
from p2p_rummy.player.questions.question import Kind
from p2p_rummy.words.lines import as_text
from tests.player.staging import Staged
from tests.sim.world import World

SHORT = {
    "based_on": "contract",
    "packs": 1,
    "stalemate_rounds": 3,
    "may_i": False,
    "deals": [{"cards": 4, "contract": "set 3"}] * 4,
}


class Seated(Staged):
    """A person takes over a machine that has just been started."""

    def __init__(self, host, acquaintances=(), **how):
        self.host, self.rings, self.kinds = host, 0, set()
        host.automation.autoplay = False
        super().__init__(acquaintances, **how)
        flush = host._flush

        def show(core):
            flush(core)
            with self.at_their_front():
                self.scene.follow(host.snapshot)
            self.kinds.add(self.kind)
            self.rings += self.player.dialogue.take_ring()

        host._flush = show

    def send(self, request):
        super().send(request)
        self.host.world.after(0, lambda: self.host.handle(request))

    @property
    def kind(self):
        return self.player.question().kind

    @property
    def state(self):
        return self.player.snapshot.state

    def press(self, *labels):
        for label in labels:
            choices = {as_text(c.label): c.command for c in self.player.question().choices}
            assert self.enter(choices[label]), self.message


def in_play(machines=3, rules=SHORT, **settings):
    world = World(seed=2, machines=machines, rules=rules, hands=4, **settings)
    world.pace_s, world.delay_s = 0.5, 0.0  # frames keep their order, as on a real link
    world.run(lambda: all(isinstance(m.table.state.stage, Moving) for m in world.machines))
    return world


def sit_down(*hosts, **how):
    """The people at these machines, starting with the one whose turn it is."""
    for host in hosts:
        host.stop()
        host.automation.autoplay = False
        host.resume()
    people = [Seated(host, **how) for host in hosts]
    hosts[0].world.run_for(3)
    return sorted(people, key=lambda person: person.kind is not Kind.TURN)
