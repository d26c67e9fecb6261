"""The real peer core on a fake clock, network and disks. One seed decides everything."""

import heapq
import itertools
import random

from p2p_rummy.bots.steady import Steady
from p2p_rummy.log.charter import Charter, Header
from p2p_rummy.log.encoding import encode
from p2p_rummy.peer.bots import Driver
from p2p_rummy.peer.effects import Effects
from p2p_rummy.peer.keyring import Keyring
from p2p_rummy.peer.ledger.saved import judge_journal, judge_log
from p2p_rummy.peer.messages import unpack
from p2p_rummy.peer.table import Table
from p2p_rummy.rules.house.build import house_rules
from p2p_rummy.store.logfile import lines_of

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
TICK_S = 0.5


class PowerCut(Exception):
    pass


class FakeDisk:
    """Files as bytes. What was not synced may be lost, or torn, in a power cut."""

    def __init__(self, header, rng):
        self.rng = rng
        self.log = encode(header) + b"\n"
        self.journal = b""
        self.synced = len(self.log)
        self.fuse = None  # operations, sends included, until the power goes

    def spark(self):
        if self.fuse is not None:
            self.fuse -= 1
            if self.fuse < 0:
                raise PowerCut

    def keep_seat(self):
        self.spark()

    def cut_log(self, lines):
        self.spark()
        self.log = b"".join(self.log.splitlines(keepends=True)[:lines])
        self.synced = len(self.log)

    def append_log(self, lines):
        self.log += b"".join(line + b"\n" for line in lines)
        self.spark()

    def append_journal(self, lines):
        data = b"".join(line + b"\n" for line in lines)
        try:
            self.spark()
        except PowerCut:
            self.journal += data[: self.rng.randint(0, len(data))]
            raise
        self.journal += data

    def sync_log(self):
        self.spark()
        self.synced = len(self.log)

    def lose_power(self):
        self.fuse = None
        self.log = self.log[: self.rng.randint(self.synced, len(self.log))]

    def reopen(self, keyring):
        log = judge_log(lines_of(self.log))
        journal = judge_journal(lines_of(self.journal), log.header, keyring)
        assert not log.damage and not journal.damage, "a power cut damaged the saved game"
        self.restore((log.canonical(), journal.canonical()))
        return log.steps, journal.bundles

    def backup(self):
        """A copy of the folder, made file by file while the game runs."""
        return self.log, self.journal

    def restore(self, backup):
        self.log, self.journal = backup
        self.synced = len(self.log)

    def lines(self):
        return enumerate(self.log.decode().splitlines(keepends=True), 1)


class Machine:
    def __init__(self, world, keyring):
        self.world, self.keyring, self.link = world, keyring, keyring.link
        self.disk = FakeDisk(world.header, world.rng)
        self.seats = world.header.charter.seats_on(self.link)
        self.table = None
        self.notices = []
        self.tamper = None  # for a cheat: from a link and a message to the frames that it sends
        self.give_up_after_s = None
        self.run = 0

    def start(self, resumed=False):
        world = self.world
        stored = self.disk.reopen(self.keyring) if resumed else ()
        epoch = int(world.now * 1e6)
        self.table = Table(world.header, self.keyring, Effects(), world.now, epoch, *stored)
        self.driver = None
        self.run += 1
        world.after(0, lambda run=self.run: self._tick(run))

    def stop(self):
        self.table = None
        self.disk.lose_power()

    def hear(self, link, frame):
        if self.table:
            self.table.receive(link, unpack(frame), self.world.now)
            self.work()

    def work(self):
        world, table, now = self.world, self.table, self.world.now
        table.give_up_after_s = self.give_up_after_s
        self.driver = self.driver or Driver({s: world.make_bot() for s in self.seats}, world.pace_s)
        try:
            while True:
                busy = table.advance(now)
                busy = busy or (not world.thinking and self.driver.act(table, now) == now)
                effects = table.effects.take()
                self.notices += effects.notices
                self.world.observe(self, effects)
                effects.perform(self.disk, self._send)
                if not busy:
                    return
        except PowerCut:
            self.stop()
            self.world.on_power_cut(self)

    def _tick(self, run):
        if self.table and run == self.run:
            self.work()
            self.world.after(TICK_S, lambda: self._tick(run))

    def _send(self, link, frame):
        self.disk.spark()
        message = unpack(frame)
        self.world.sent(self, message)
        for sent in self.tamper(link, message) if self.tamper else [frame]:
            self.world.carry(self, link, sent)


class World:
    def __init__(self, seed, machines=3, rules=None, hands=1, bots=0, private=False, keys=None):
        """`bots` are further seats on the first machine. `keys` is a seed for the secrets."""
        self.rng = random.Random(seed)
        self.now, self.pace_s, self.make_bot = 0.0, 0.0, Steady
        self._queue, self._order = [], itertools.count()
        self.loss = self.duplication = 0.0
        self.delay_s = 0.01
        self.cuts = set()
        self.thinking = False  # no bot makes a move
        secrets = self.rng if keys is None else random.Random(keys)
        keyrings = [Keyring(secrets.randbytes(32)) for _ in range(machines)]
        places = [(keyrings[0], n) for n in range(bots + 1)] + [(i, 0) for i in keyrings[1:]]
        players = tuple(i.player(n, name) for (i, n), name in zip(places, NAMES, strict=False))
        rules = house_rules(rules or {"based_on": "contract"})
        charter = Charter(1, "Test table", rules, hands, private, players)
        signatures = tuple(i.signer(n).sign(charter.signed_bytes) for i, n in places)
        self.header = Header("p2p-rummy-log", 1, charter, signatures)
        self.machines = [Machine(self, keyring) for keyring in keyrings]
        self.watchers = []
        for machine in self.machines:
            machine.start()

    def add_watcher(self):
        self.watchers.append(Machine(self, Keyring(self.rng.randbytes(32))))
        self.watchers[-1].start()
        return self.watchers[-1]

    def after(self, delay_s, action):
        heapq.heappush(self._queue, (self.now + delay_s, next(self._order), action))

    def carry(self, source, link, frame):
        target = next((m for m in self.machines + self.watchers if m.link == link), None)
        if not target or frozenset((source, target)) in self.cuts:
            return
        for _ in range((self.rng.random() >= self.loss) + (self.rng.random() < self.duplication)):
            self.after(self.rng.uniform(0, self.delay_s), lambda: target.hear(source.link, frame))

    def isolate(self, *machines):
        others = [machine for machine in self.machines if machine not in machines]
        self.cuts |= {frozenset(pair) for pair in itertools.product(machines, others)}

    def observe(self, machine, effects):
        """Sees all that a machine is about to store and send."""

    def sent(self, machine, message):
        """Sees each message that has left a machine."""

    def on_power_cut(self, machine):
        pass

    def all_done(self):
        tables = [machine.table for machine in self.machines if machine.table]
        return bool(tables) and all(table.state.ended or table.leaving for table in tables)

    def run(self, until=None, limit_s=600.0):
        until, deadline = until or self.all_done, self.now + limit_s
        while not until():
            assert self._queue and self.now < deadline, (
                f"stuck at {self.now:.1f} s: {self.sketch()}"
            )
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
