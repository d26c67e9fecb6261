"""A game under faults, and what must hold throughout. Many seeds:

python -m tests.sim.storm FIRST LAST
"""

import _thread
import sys
import threading
import traceback
from collections import Counter, defaultdict
from itertools import combinations

from p2p_rummy.crypto.group import times_secret
from p2p_rummy.crypto.masking import peel
from p2p_rummy.log.audit import audit
from p2p_rummy.log.encoding import VERSION, encode
from p2p_rummy.log.entries import Entry, Vote
from p2p_rummy.log.state import Blinding, Moving, Sharing, Shuffling
from p2p_rummy.peer import requests
from p2p_rummy.peer.ballots.motions import END, PAUSE
from p2p_rummy.peer.messages import unpack
from tests.rules.chance import Whimsical
from tests.sim import cheats
from tests.sim.once import each_check_once
from tests.sim.spy import readable
from tests.sim.world import World

RULES = [
    {"based_on": "basic", "packs": 1, "cards_dealt": 5, "stalemate_rounds": 3},
    {"based_on": "basic", "packs": 1, "cards_dealt": 9, "may_i": True, "stalemate_rounds": 2},
    {
        "based_on": "contract",
        "packs": 1,
        "may_i_penalty_cards": 2,
        "stalemate_rounds": 3,
        "deals": [{"cards": 6, "contract": "set 3"}, {"cards": 4, "contract": "run 3"}],
    },
]
STORM_S = 40.0


def is_seated(table, at):
    return table.person in table.state.seats and any(
        at.state.charter.player(seat).link == table.ledger.link for seat in at.state.seats
    )


class Storm(World):
    """With a `focus`, that one fault strikes early, in place of the usual mix."""

    def __init__(self, seed, focus=""):
        machines = (2, 3, 3, 4, 4, 5)[seed // 3 % 6]
        bots, hands = min((0, 0, 0, 0, 1, 1, 2)[seed % 7], 5 - machines), 1 + (seed % 4 == 0)
        version, living = 1 if seed % 13 < 3 else VERSION, seed % 13 >= 6 and not focus
        rules = RULES[seed % 3]
        if living:  # more deals to come in at, and shorter ones
            rules, hands = rules | {"stalemate_rounds": 1}, 3
        super().__init__(seed, machines, rules, hands, bots, False, machines, version)
        rng = self.rng
        self.make_bot, self.pace_s = lambda: Whimsical(rng), rng.choice([0.3, 1.0])
        self.think_s = rng.choice([0.0, 0.0, 0.2])
        self.gone, self.receivers, self.seen = set(), defaultdict(set), Counter()
        self.forgetful, self.mending = set(), set()  # whose disks have lost something; are off
        self.signed = {}
        self.yielding = set()  # who have come back from a branch of their own
        self.backups = {machine: [machine.disk.backup()] for machine in self.machines}
        self.opened, self.signed_on = defaultdict(set), defaultdict(set)
        self.cheat = None
        if seed % 5 == 0 and machines > 2:
            self.cheat = self.machines[-1]
            cheats.two_faced(self.cheat, after_s=rng.uniform(0, 15), votes=seed % 10 == 0)
        elif seed % 5 == 1 and machines > 2:
            self.cheat = self.machines[0]  # the lowest seat is the one that proposes
            self.after(rng.uniform(0, 10), self.lie_in_wait)
        self.honest = [machine for machine in self.machines if machine is not self.cheat]
        patience = rng.choice([3.5, 5.0, 8.0])
        for machine in self.machines:
            machine.give_up_after_s = patience + rng.random()
        # Somebody who would rather wait is still there when the others come back, or go on.
        self.patient = rng.choice([None, *self.machines[:2], self.machines[-1]])
        if self.patient and not focus:
            self.patient.give_up_after_s = None
        faults = [
            self.weather,
            self.partition,
            self.partition,
            self.strand_the_mover,
            self.cut,
            self.crash,
            self.crash,
            self.depart,
        ]
        if rng.random() < 0.6:
            faults += [self.forget, self.forget, self.forget_in_the_dark]
        if living:
            self.pace_s = rng.choice([0.5, 1.0])
            for _ in range(rng.randint(2, 7)):
                self.after(rng.uniform(0.01, STORM_S * 0.6), self.come_or_go)
        if focus:
            self.after(rng.uniform(0.5, 2), getattr(self, focus))
        for _ in range(0 if focus else rng.randint(4, 14) // (1 + living)):
            self.after(rng.uniform(0.01, STORM_S * rng.choice([0.3, 1])), rng.choice(faults))
        self.after(STORM_S, self.calm)

    # Faults

    def someone(self):
        return self.rng.choice([machine for machine in self.machines if machine not in self.gone])

    def weather(self):
        self.loss, self.duplication = self.rng.choice([0, 0.1, 0.4]), self.rng.choice([0, 0.3])
        self.delay_s = self.rng.choice([0.01, 0.3, 1.5])

    def partition(self, *machines):
        self.isolate(*(machines or {self.someone() for _ in range(self.rng.randint(1, 2))}))
        self.after(self.rng.uniform(1, 9), self.cuts.clear)

    def strand_the_mover(self):
        """It plays on unheard and would rather wait, while the others think of going on."""
        for machine in self.honest:
            if machine.table and machine.table.asked and not self.cuts:
                patience, machine.give_up_after_s = machine.give_up_after_s, None
                self.isolate(machine)
                self.after(12, self.cuts.clear)
                self.after(16, lambda m=machine, p=patience: setattr(m, "give_up_after_s", p or 8))
                return
        if self.now < STORM_S - 16:
            self.after(0.4, self.strand_the_mover)

    def cut(self):
        self.cuts.add(frozenset(self.rng.sample(self.machines, 2)))

    def crash(self, machine=None):
        (machine or self.someone()).disk.fuse = self.rng.randint(0, 12)

    def depart(self, machine=None):
        machine = machine or self.someone()
        if set(self.honest) - self.gone - {machine} and machine.table:
            self.gone.add(machine)
            polite = self.rng.random() < 0.5
            if polite:
                machine.table.stay.leave()
            self.after(polite * self.rng.uniform(0, 3), machine.stop)
            if self.rng.random() < 0.25:
                self.depart()

    def forget(self, machine=None):
        """The machine stops, and comes back with less than it had signed."""
        machine, rng = machine or self.someone(), self.rng
        if machine is self.cheat or machine in self.mending or not self.backups[machine]:
            return
        machine.stop()
        (log, journal), old = machine.disk.backup(), rng.choice(self.backups[machine][-6:])
        loss, files = rng.choice(
            [
                ("an older folder", old),
                ("an older folder", old),
                ("the first folder", self.backups[machine][0]),
                ("a lost journal", (log, b"")),
                ("an older log", (old[0], journal)),
                ("an older log and no journal", (old[0], b"")),
            ]
        )
        machine.disk.restore(files)
        # A copy from play that is now abandoned is no older copy: it may hold a real twin.
        self.backups[machine] = [
            copy for copy in self.backups[machine] if all(map(bytes.startswith, files, copy))
        ]
        self.seen[loss] += 1
        self.forgetful.add(machine)
        self.mending.add(machine)
        # That takes a person longer than any message stays on its way.
        self.after(rng.uniform(3.1, 6), lambda: self.mended(machine))

    def forget_in_the_dark(self):
        """Only one other machine hears its last signatures, and then that one is cut off."""
        others = self.rng.sample(self.machines, len(self.machines))
        machine, witness, *_ = sorted(others, key=lambda m: not (m.table and m.table.asked))
        self.isolate(machine, witness)

        def strike():
            if machine not in self.gone:
                self.forget(machine)
            self.cuts.clear()
            self.isolate(witness)
            self.after(self.rng.uniform(5, 12), self.cuts.clear)

        self.after(self.rng.uniform(0.3, 2.5), strike)

    def mended(self, machine):
        self.mending.remove(machine)
        self.restart(machine)

    def lie_in_wait(self):
        """The cheat takes an attempt once somebody would say yes, and then gives itself away."""
        cheat, victim = self.cheat, self.rng.choice(self.honest)
        if self.now > STORM_S or cheat in self.gone:
            return
        if cheat.table and victim.table and cheats.grab_an_attempt(cheat, victim):
            self.seen["an attempt grabbed"] += 1
            self.gone.add(cheat)
            evidence = cheats.foul(cheat, victim.table.state)
            cheat.stop()
            self.after(1.6, self.cuts.clear)
            self.after(self.rng.uniform(1.6, 4), lambda: cheats.broadcast(cheat, evidence))
        else:
            self.after(0.2, self.lie_in_wait)

    def come_or_go(self):
        rng, machine = self.rng, self.someone()
        asks = [requests.SitOut(), requests.AddBot(), requests.SetAway(True), requests.Say("hi")]
        action = rng.choice([self.arrive_late] * 3 + [self.drop_and_come_back] * 4 + [None] * 3)
        if action:
            action(machine)
        elif rng.random() < 0.3:
            motion = rng.choice([PAUSE, PAUSE, END])
            machine.handle(requests.Answer(motion, True))
            self.after(rng.uniform(1, 8), lambda: machine.handle(requests.Answer(motion, None)))
            if rng.random() < 0.5:
                self.crash()
        elif machine is not self.cheat:
            machine.handle(rng.choice(asks))

    def arrive_late(self, _):
        late = self.add_latecomer(f"Late {len(self.machines)}")
        late.give_up_after_s = 8.0
        self.honest.append(late)
        self.backups[late] = []
        if self.rng.random() < 0.25:  # and vanishes
            self.after(self.rng.uniform(0, 6), lambda: self.depart(late))

    def drop_and_come_back(self, machine):
        """Cut off for so long that the others go on. It may well play on alone."""
        if machine is not self.cheat:
            self.isolate(machine)
            self.after(self.rng.uniform(7, 12), lambda: self.rejoin(machine))

    def rejoin(self, machine):
        self.cuts.clear()
        if machine.table and machine.disk.has_seat and machine not in self.gone:
            alone = machine.table.course.is_on_its_own_branch
            self.seen["back from a branch of its own" if alone else "back from a drop"] += 1
            if alone:
                self.yielding.add(machine)
            machine.stop()
            machine.resume(apply=True)

    def on_power_cut(self, machine):
        self.seen["power cut"] += 1
        self.after(self.rng.choice([0.1, 1, 7]), lambda: self.restart(machine))

    def restart(self, machine):
        if not machine.core and machine not in self.gone | self.mending:
            if not machine.disk.has_seat:  # a latecomer who had not yet asked
                self.gone.add(machine)
                return
            machine.resume()
            if machine.table:
                self.check_memory(machine)

    def calm(self):
        self.loss = self.duplication = 0.0
        self.delay_s = 0.01
        self.cuts.clear()
        if self.patient:
            self.patient.give_up_after_s = 8.0
        for machine in self.machines:
            machine.disk.fuse = None
            machine.handle(requests.Answer(PAUSE, None))
            self.restart(machine)
        self.after(8, self.tire_of_the_pause)

    def tire_of_the_pause(self):
        """No machine gives up by itself at a table that has paused. Its person does."""
        for machine in self.machines:
            if machine.table and machine.table.motions.stopped:
                missing = frozenset(item.seat for item in machine.table.presence.missing)
                machine.handle(requests.GiveUpOn(missing))
        self.after(4, self.tire_of_the_pause)

    def strike_at_the_worst_moment(self, machine, effects):
        """In a ballot, a rebuild or a cut, and between signing a choice and sending it."""
        rng, stage = self.rng, machine.table.state.stage
        voting = any(b'"kind":"vote"' in line for line in effects.journal)
        if any(b'"admit":' in line for line in effects.journal) and rng.random() < 0.15:
            self.seen["a departure in an admission"] += 1
            self.after(rng.uniform(0, self.delay_s), self.depart)
        rebuilding = isinstance(stage, Blinding) or (
            isinstance(stage, Shuffling) and stage.purpose == "rebuild"
        )
        if (voting or (rebuilding and effects.journal)) and rng.random() < 0.25:
            fault = rng.choice([self.depart, self.crash, self.partition, self.cut, self.cuts.clear])
            self.seen[f"{fault.__name__} in a {'ballot' if voting else 'rebuild'}"] += 1
            fault()
        if voting and rng.random() < 0.3:
            self.cuts.clear()  # whoever was absent is back, while the votes are on their way
            self.delay_s = 1.0
        if voting and any(new.removed != old.removed for old, new in effects.steps):
            if rng.random() < 0.25:  # the last yes is lost, and whoever was absent is back
                self.cuts.clear()
                self.partition(machine)
        if voting and self.forgetful and rng.random() < 0.15:
            self.after(rng.uniform(0, 1), lambda: machine in self.gone or self.forget(machine))
        if effects.cut_log is not None and rng.random() < 0.7:
            machine.disk.fuse = rng.choice([0, 1, 1, 2, 3])
        if any(b'"type":"play"' in line for line in effects.journal) and rng.random() < 0.04:
            machine.disk.fuse = rng.randint(0, 2)

    # What must hold

    def observe(self, machine, effects):
        if self.now < STORM_S:
            self.strike_at_the_worst_moment(machine, effects)
        if machine is self.cheat:
            return
        guilty = tuple(map(machine.table.state.name, self.cheat.seats if self.cheat else ()))
        for text in (notice.text for notice in effects.notices if "cheated:" in notice.text):
            assert text.startswith(guilty), f"an honest seat is accused: {text}"
        if effects.journal:
            assert machine.snapshot.state is machine.table.state
            self.backups[machine].append(machine.disk.backup())
            self.check_one_receiver(machine, effects)
        for before, after in effects.steps:
            self.check_opened_once(before, after)
            for admission in after.admitted[len(before.admitted) :]:
                self.seen["admitted again" if admission.is_back else "admitted"] += 1
            self.seen["ended early"] += after.ended_early and not before.ended_early
            self.seen.update(removal.why for removal in after.removed[len(before.removed) :])
            rebuilt = isinstance(before.stage, Sharing) and before.stage.purpose == "tags"
            if rebuilt and after is machine.table.state and isinstance(after.stage, Moving):
                self.check_cards(machine)
        if effects.steps and not self.cheat:
            self.check_agreement()

    def check_agreement(self):
        # After a cheat's fork, one who has said goodbye does not stay for the mending.
        staying = [m for m in self.honest if not (self.cheat and m in self.gone)]
        # One that has lost a vote may stray until it has heard the others, but signs nothing.
        tables = [m.table for m in staying if m.table and m.table.person and not self.may_stray(m)]
        for one, other in combinations(tables, 2):
            if is_seated(one, at=other) and is_seated(other, at=one):
                behind, ahead = sorted((one, other), key=lambda table: table.state.step)
                assert behind.state.head in ahead.chain.numbers, f"logs differ: {self.sketch()}"

    def may_stray(self, machine):
        return machine in self.forgetful and machine.table.recall.awaited

    def sent(self, machine, message):
        for item in getattr(message, "items", ()):
            if isinstance(item, Entry) and item.seat in machine.seats:
                self.signed_on[machine].add(item.prev)
                stored = machine in self.forgetful or encode(item) in machine.disk.journal
                assert stored, "an entry was sent and not stored"

    def check_memory(self, machine):
        """A machine that has gone back from where it signed must still know why."""
        table = machine.table
        if machine is not self.cheat and machine not in self.forgetful | self.yielding:
            abandoned = self.signed_on[machine].difference(table.chain.numbers)
            ballots = any(poll.complete for poll in table.ledger.polls)
            assert not abandoned or table.ledger.evidence.seats or ballots, "a cut has no reason"

    def check_opened_once(self, before, after):
        """It holds too when one machine has lost its disk. If all who knew have, nobody can."""
        if getattr(before.stage, "purpose", "") == "draw" and before.seats == after.seats:
            for slot, card in before.stage.cards.items():
                givers = {seat for seat, slots in before.stage.owed.items() if slot in slots}
                self.opened[card.mask] |= set(before.seats) - givers
                alone = len(before.charter.machines(before.seats)) == 1
                excused = self.cheat or len(self.forgetful) > (0 if alone else 1)
                assert len(self.opened[card.mask]) == 1 or excused, "a card was opened twice"

    def check_one_receiver(self, machine, effects):
        """Over all the shares that honest seats ever send, on any branch."""
        for frame in {frame for _, frame in effects.sends}:
            for item in getattr(unpack(frame), "items", ()):
                state = machine.table.chain.referee.recent.get(getattr(item, "prev", b""))
                if (
                    isinstance(item, Entry | Vote)
                    and state
                    and getattr(state.stage, "purpose", "") == "draw"
                ):
                    for slot, card in state.stage.cards.items():
                        givers = {s for s, slots in state.stage.owed.items() if slot in slots}
                        self.receivers[card.mask] |= set(state.seats) - givers
                        excused = self.cheat or self.forgetful
                        assert len(self.receivers[card.mask]) == 1 or excused, (
                            "a card has two receivers"
                        )

    def check_cards(self, machine):
        """After a rebuild every card is in one place, and a seat can open its own and no other."""
        self.seen["rebuild"] += 1
        state, seat = machine.table.state, machine.table.seats.get(machine.table.person)
        position, deck = state.in_play, state.deck
        keys = {
            number: m.keyring.entropy(local).fork("hand", deck.base).scalar()
            for m in self.machines
            for local, number in enumerate(state.charter.seats_on(m.link))
        }

        def opened(held, x):
            if not isinstance(held, int):
                return held
            return deck.face(peel(deck.slots[held], [times_secret(x, deck.slots[held].mask)]).body)

        cards = [opened(held, keys[s]) for s, hand in position.hands.items() for held in hand]
        cards += [opened(held, sum(keys[s] for s in state.seats)) for held in position.stock]
        cards += [
            *position.discards,
            *(laid.card for meld in position.melds for laid in meld.cards),
        ]
        assert Counter(cards) == Counter(deck.faces), "a card was lost or doubled"
        if self.seen["rebuild"] == 1 and seat and seat.number in state.seats:
            own = set(position.slots(seat.number))
            assert readable(self.header.charter, machine.table.chain.steps, [seat]) == own

    def check_no_twins(self, machine, before, step):
        """Compared, the logs of the machines that were seated at the time convict none of them."""
        if machine.seats and machine.seats[0] in before.seats:
            for line in step.signed:
                if isinstance(line, Entry) and not (self.cheat and line.seat in self.cheat.seats):
                    body = self.signed.setdefault((line.seat, line.prev), line.body)
                    assert body == line.body, "two logs accuse an honest seat"

    def all_done(self):
        staying = [m for m in self.honest if m not in self.gone and m.disk.has_seat]
        tables = [machine.table for machine in staying if not machine.turned_away]
        return all(
            table and (table.state.ended or not is_seated(table, table) or table.stay.leaving)
            for table in tables
        )

    def play_out(self):
        self.run(limit_s=STORM_S + 400)
        self.check_agreement()
        logs = {m.disk.log: m for m in self.honest if m.disk.synced and (m.table or m in self.gone)}
        fair = set()
        for machine in logs.values():
            finding = audit(
                machine.disk.lines(),
                lambda old, step, _, m=machine: self.check_no_twins(m, old, step),
            )
            self.seen[finding.verdict] += 1
            named = self.cheat and finding.cheat in self.cheat.seats
            assert named or finding.verdict in ("fair", "contested", "unfinished"), finding.reason
            if finding.verdict == "fair":
                fair.add(
                    (finding.state.fixed_at, finding.state.standing.scores, finding.state.winners)
                )
        assert len(fair) < 2 or self.cheat or self.forgetful, "two endings are fair"
        return self.seen


def weather(seed, focus=""):
    try:
        with each_check_once():
            return Storm(seed, focus).play_out()
    except Exception as error:
        raise AssertionError(f"seed {seed}: {error!r}") from error


def main(first, last):
    seen, failed = Counter(), []
    for seed in range(first, last + 1):
        # A peer that loops never lets the fake clock run out, so the real one names the seed.
        watchdog = threading.Timer(120, _thread.interrupt_main)
        watchdog.start()
        try:
            seen += weather(seed)
        except AssertionError:
            failed.append(seed)
            print(traceback.format_exc(limit=-3), flush=True)
        except KeyboardInterrupt:
            sys.exit(f"Stopped in seed {seed}. Before it, these failed: {failed}")
        finally:
            watchdog.cancel()
    print(
        f"{last - first + 1} seeds, of which these failed: {failed}\n{dict(sorted(seen.items()))}"
    )
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]), int(sys.argv[2])))
