"""The real machine on a fake clock, network and disk. One seed decides everything."""

import heapq
import itertools
import math
import random
from functools import cached_property, lru_cache, partial

from msgspec.structs import replace

from p2p_rummy.bots.steady import Steady
from p2p_rummy.log.charter import FORMAT, Charter, Header, table_id
from p2p_rummy.log.checks import Foul
from p2p_rummy.log.encoding import VERSION
from p2p_rummy.log.reader import LogReader
from p2p_rummy.peer.effects import Thought
from p2p_rummy.peer.keyring import Keyring, Loan
from p2p_rummy.peer.lobby.guest import Guest
from p2p_rummy.peer.machine import TICK_S, Automation, Gathering, Joining, Machine, Resuming
from p2p_rummy.peer.messages import pack, unpack
from p2p_rummy.peer.requests import AnswerKnock
from p2p_rummy.peer.table import Table
from p2p_rummy.rules.house.build import house_rules
from tests.sim.disk import FakeDisk, PowerCut

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
_unpack = lru_cache(maxsize=16)(unpack)


class Host:
    """What the pump is to a real machine. Unless a `person` sits at it, a bot plays their seat."""

    def __init__(self, world, name, keyring):
        self.world, self.name, self.keyring, self.link = world, name, keyring, keyring.link
        self.disk = FakeDisk(world.rng)
        self.automation = Automation(autoplay=True, let_in=True)
        self.core = self.turned_away = self._flushed = None
        self.seats, self.notices = (), []
        self.tamper = None  # for a cheat: from a link and a message to the frames that it sends
        self.is_honest = True
        self.give_up_after_s = None
        self.person, self.sleeps_until = None, 0.0
        self._wakes_at = math.inf
        self._inbox = {}  # by the tick at which the frames arrive

    @cached_property
    def signers(self):
        return [self.keyring.signer(local) for local in range(4)]

    @property
    def table(self):
        return self.core.room if self.core and isinstance(self.core.room, Table) else None

    @property
    def snapshot(self):
        return self._flushed and self._flushed()

    def start(self, arrival):
        world = self.world
        epoch = int(world.now * 1e6)
        self.core = Machine(arrival, self.keyring, self.automation, {}, world.now, epoch)
        for other in world.hosts if not self.table else ():
            self.core.hear(other.link, b"", world.now)
        self._wakes_at = math.inf
        self._wake_at(world.now)
        if self.person:
            self.person.sit_down()

    def resume(self, **how):
        self.start(Resuming(self.world.id, self.name, self.disk.reopen(self.keyring), **how))
        self.world.on_resume(self, how.get("apply", False))

    def stop(self):
        self.core = None
        self.disk.lose_power()

    def sleep(self, seconds):
        """The lid is shut. Whatever is sent to it in the meantime is lost."""
        self.sleeps_until = self.world.now + seconds
        self.world.at(self.sleeps_until, self.work)

    @property
    def is_awake(self):
        return bool(self.core) and self.world.now >= self.sleeps_until

    def hear(self, link, frame):
        self.work(lambda core: self._hear(core, link, frame))

    def _hear(self, core, link, frame):
        self.world.heard(self, link, frame)
        core.hear(link, frame, self.world.now)

    def receive_at(self, time, link, frame):
        """As the pump does, it takes in all the frames that are waiting before it does any work."""

        def hear_all(core):
            for link, frame in frames:
                self._hear(core, link, frame)

        if (frames := self._inbox.get(time)) is None:
            frames = self._inbox[time] = []
            self.world.at(time, lambda: self._inbox.pop(time) and self.work(hear_all))
        frames.append((link, frame))

    def handle(self, event):
        self.work(lambda core: core.handle(event, self.world.now))

    def work(self, first=None):
        """Until it has nothing more to do at this moment."""
        world, core, patience = self.world, self.core, self.give_up_after_s
        if not self.is_awake:
            return
        self.automation.pace_s = world.pace_s
        self.automation.give_up_after_s = math.inf if patience is None or self.person else patience
        try:
            if first:
                first(core)
            due = world.now
            while due <= world.now and self.core is core and not (world.seating and self.table):
                due = core.advance(world.now)
                self._flush(core)
            if world.seating and self.table:
                self._flush(core)
            self._wake_at(max(world.next_beat(due), world.now + 1e-6))
        except PowerCut:
            self.stop()
            world.on_power_cut(self)
        except Foul:
            if self.is_honest:
                raise
            self.stop()  # the log has what it never meant to sign, and it can't go on from that

    def _flush(self, core):
        effects = core.flush()
        self._flushed = partial(core.snapshot, effects, self.world.now)
        self.notices += [notice for notice in effects.notices if self.table]
        if self.table:
            self.seats = self.table.ledger.local
        if self.table and not self.world.seating:
            self.world.observe(self, effects)
        self._perform(effects)
        for think in effects.thinking:
            self.world.after(self.world.think_s, lambda think=think: self._think(core, think))
        if isinstance(core.room, Guest) and core.room.turned_away:
            self.core, self.turned_away = None, core.room.turned_away.reason
        elif self.table and self.table.gossip.objection:
            self.core, self.turned_away = None, "in use"
        if self.person:
            self.person.follow(self.snapshot)

    def _perform(self, effects):
        effects.store(self.disk)
        if self.table and not self.world.seating:
            self.world.stored(self, effects)
        for link, frame in effects.sends:
            self.disk.spark()
            message = _unpack(frame)
            self.world.sent(self, message)
            for sent in self.tamper(link, message) if self.tamper else [frame]:
                self.world.carry(self, link, sent)

    def _think(self, core, think):
        if self.core is core and (self.world.thinking or not self.is_awake):
            self.world.after(0.5, lambda: self._think(core, think))
        elif self.core is core:
            self.handle(Thought(think, self.world.make_bot().move(think.view)))

    def _wake_at(self, due):
        def wake():
            if self._wakes_at == due:
                self._wakes_at = math.inf
                self.work()

        if due < self._wakes_at:
            self._wakes_at = due
            self.world.at(due, wake)


class World:
    def __init__(
        self,
        seed,
        machines=3,
        rules=None,
        hands=1,
        bots=0,
        private=False,
        keys=None,
        version=VERSION,
        seated=True,
        lent=(),
        names=NAMES,
        identities=False,
    ):
        """`bots` are further seats on the first machine. `keys` is a seed for the secrets.

        With `seated` the lobby has been gone through, and nobody has signed an entry yet. The
        first machine's person lends the machines that are named in `lent`. No lobby makes a game of
        an earlier `version`, so its machines are handed the header.
        """
        self.rng = random.Random(seed)
        self.now, self.pace_s, self.think_s, self.make_bot = 0.0, 0.0, 0.0, Steady
        self._queue, self._order = [], itertools.count()
        self.loss = self.duplication = 0.0
        self.delay_s, self.seating = 0.0, seated
        self.tick_s = 0.0  # if set, frames arrive only on its multiples, and so in batches
        self.cuts = set()
        self.thinking = False  # no bot makes a move
        secrets = self.rng if keys is None else random.Random(keys)
        first, names = names[: bots + 1], (names[0], *names[bots + 1 : bots + machines])
        loan = Loan(names[0], b"l" * 32)
        homes = {name: (name.encode().ljust(32)[:32],) for name in names if identities}
        homes |= dict.fromkeys(lent, (b"", loan)) | ({loan.name: (loan.identity,)} if lent else {})
        keyrings = {name: Keyring(secrets.randbytes(32), *homes.get(name, ())) for name in names}
        self.machines = [Host(self, name, keyrings[name]) for name in names]
        self.watchers, self.copies = [], []  # a copy is a second machine with a cheat's keys
        opener = self.machines[0]
        players = tuple(
            opener.keyring.player(*seat, table_id(opener.link)) for seat in enumerate(first)
        )
        rules = house_rules(rules or {"based_on": "contract"})
        draft = Charter(version, "Test table", rules, hands, private, players)
        self.id = draft.id
        if version < VERSION:
            self._begin_as_of_old(draft)
        else:
            self._gather(draft)
        if seated:
            self.run(lambda: all(machine.table for machine in self.machines))
        self.delay_s, self.seating = 0.01, False

    def _gather(self, draft):
        opener, *guests = self.machines
        opener.start(Gathering(draft, len(draft.players) + len(guests)))
        for guest in guests:
            guest.start(Joining(self.id, guest.name))
            while self.seating and not (guest.snapshot and guest.snapshot.seat):
                opener.core.handle(AnswerKnock(guest.link, True), self.now)
                self._next()

    def _begin_as_of_old(self, draft):
        guests = (host.keyring.player(0, host.name, self.id) for host in self.machines[1:])
        players = tuple(player.in_version(draft.version) for player in (*draft.players, *guests))
        charter = replace(draft, players=players)
        signers = {
            s.public: s for host in self.machines for s in map(host.keyring.signer, range(8))
        }
        signatures = tuple(signers[player.key].sign(charter.signed_bytes) for player in players)
        for host in self.machines:
            host.start(Joining(self.id, host.name))
            host.hear(players[0].link, pack(Header(FORMAT, charter.version, charter, signatures)))

    @property
    def hosts(self):
        return self.machines + self.watchers + self.copies

    @property
    def header(self):
        return LogReader(self.machines[0].disk.lines()).header

    def add_watcher(self, name="Wat"):
        watcher = Host(self, name, Keyring(self.rng.randbytes(32)))
        self.watchers.append(watcher)
        watcher.start(Joining(self.id, name, watch=True))
        return watcher

    def add_latecomer(self, name="Liz", keyring=None):
        late = Host(self, name, keyring or Keyring(self.rng.randbytes(32)))
        self.machines.append(late)
        late.start(Joining(self.id, name, apply=True))
        return late

    def at(self, time, action):
        heapq.heappush(self._queue, (time, next(self._order), action))

    def after(self, delay_s, action):
        self.at(self.now + delay_s, action)

    def carry(self, source, link, frame):
        rng = self.rng
        for target in self.hosts:
            if target.link != link or (self.cuts and frozenset((source, target)) in self.cuts):
                continue
            for _ in range((rng.random() >= self.loss) + (rng.random() < self.duplication)):
                time = self.now + rng.uniform(0, self.delay_s)
                if self.tick_s:
                    time = (math.floor(time / self.tick_s + 1e-6) + 1) * self.tick_s
                    target.receive_at(time, source.link, frame)
                else:
                    self.at(time, partial(target.hear, source.link, frame))

    def next_beat(self, due):
        """With ticks, idle machines wake together, and so each hears all the others at once."""
        beat = math.floor(due / TICK_S + 1e-6) * TICK_S
        return beat if self.tick_s and due >= self.now + TICK_S else due

    def isolate(self, *machines):
        others = [machine for machine in self.machines if machine not in machines]
        self.cuts |= {frozenset(pair) for pair in itertools.product(machines, others)}

    def observe(self, machine, effects):
        """Sees all that a machine is about to store and send."""

    def stored(self, machine, effects):
        """Sees a machine once it has stored that, and before it sends anything."""

    def sent(self, machine, message):
        """Sees each message that has left a machine."""

    def heard(self, machine, link, frame):
        """Sees each frame that a machine takes in."""

    def on_resume(self, machine, to_rejoin):
        pass

    def on_power_cut(self, machine):
        pass

    def all_done(self):
        tables = [machine.table for machine in self.machines if machine.table]
        return bool(tables) and all(table.membership.done for table in tables)

    def run(self, until=None, limit_s=600.0):
        until, deadline = until or self.all_done, self.now + limit_s
        while not until():
            assert self._queue and self.now < deadline, (
                f"stuck at {self.now:.1f} s: {self.sketch()}"
            )
            self._next()

    def _next(self):
        self.now, _, action = heapq.heappop(self._queue)
        action()

    def run_for(self, seconds):
        end = self.now + seconds
        self.after(seconds, lambda: None)
        self.run(lambda: self.now >= end, seconds + 1)

    def sketch(self):
        return [
            (t.state.step, t.state.head.hex()[:4], type(t.state.stage).__name__, t.state.seats)
            for t in (machine.table for machine in self.machines)
            if t
        ]
