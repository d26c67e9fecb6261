"""A player on a written position, or in a lobby, with no game and no terminal behind them."""

from msgspec.structs import replace

from p2p_rummy import load_rules
from p2p_rummy.log import charter
from p2p_rummy.log.flow import first_state
from p2p_rummy.log.state import Moving
from p2p_rummy.peer.messages import Roster
from p2p_rummy.peer.requests import MakeMoves
from p2p_rummy.peer.snapshot import InGame, InLobby
from p2p_rummy.player.company.people import People
from p2p_rummy.player.front import Manners
from p2p_rummy.player.player import LocalPlayer
from p2p_rummy.player.preferences import Preferences
from p2p_rummy.player.table import TableScene
from p2p_rummy.rules import engine
from p2p_rummy.rules.cards import spell
from p2p_rummy.rules.judge import judge_cases
from p2p_rummy.rules.view import View
from p2p_rummy.store.home import Settings
from p2p_rummy.words.lines import as_text
from p2p_rummy.words.viewer import Viewer, viewer, viewing

NAMES = ("Gran", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
NOW = 1000.0
MANNERS = Manners(
    Viewer(front="screen"),
    True,
    "Press Enter to start, or change something first.",
    "Press any key to take over.",
    "Press Enter for {}.".format,
    keys=["Keys"],
)
DOWN = ["1: 6C 6D 6S", "1: 10C 10D JK=10S", "2: 3H 4H 5H", "2: 9S JK=10S JS"]
THEIR_TURN = {"drawn": False, "turn": 2, "discards": "QS"}


class Staged:
    """What the person asks of their machine is kept in `requests`."""

    def __init__(self, acquaintances=(), manners=MANNERS, **known):
        self.requests, self.saved, self.trusted, self.known = [], [], [], known
        people = People(dict(acquaintances), self.trusted.append)
        preferences = Preferences(Settings(), self.saved.append, lambda _, name: name)
        self.player = LocalPlayer(InLobby("id", NOW), self.send, preferences, people, manners)
        self.scene = TableScene(self.player)
        self.update()

    def at_their_front(self):
        return viewing(viewer()._replace(front=self.player.manners.viewer.front))

    def enter(self, text):
        with self.at_their_front():
            return self.scene.enter(text)

    def send(self, request):
        self.requests.append(request)

    def update(self, **changes):
        usual = {"now": NOW, "handled": len(self.requests)}
        known = usual | self.known | changes
        with self.at_their_front():
            return self.scene.follow((InGame if "state" in known else InLobby)("id", **known))

    @property
    def sent(self):
        plays = [request for request in self.requests if isinstance(request, MakeMoves)]
        return [str(move) for play in plays for move in play.moves]

    @property
    def cards(self):
        return spell(self.player.hand.cards)

    @property
    def asked(self):
        return as_text(self.player.question().text)

    @property
    def buttons(self):
        return [as_text(choice.label) for choice in self.player.question().choices]

    @property
    def story(self):
        return "\n".join(map(as_text, self.player.story.lines))

    @property
    def message(self):
        return as_text(self.player.dialogue.message)


def link(seat):
    return bytes([seat]) * 32


def _charter(rules, names):
    players = (charter.Player(name, bytes(32), link(n), False) for n, name in enumerate(names, 1))
    return charter.Charter(1, "Den", rules, 1000, False, tuple(players))


def position(hand, melds=(), others=1, names=NAMES, **case):
    """What a snapshot says of it, to the person in seat 1."""
    hands = [hand, *["3C 9H"] * others]
    case = {"rules": "contract", "drawn": True, "hands": hands, "melds": list(melds)} | case
    whole = judge_cases({"case": [case]})[0].position
    unseen = {s: held if s == 1 else tuple(range(len(held))) for s, held in whole.hands.items()}
    state = first_state(_charter(whole.rules, names[: len(hands)]))
    state = replace(state, stage=Moving(), position=replace(whole, hands=unseen))
    view = View(1, state.position, whole.rules.setup(len(hands), 1).deck, state.standing.scores)
    return {"seat": 1, "state": state, "view": view, "asked": 1 in engine.to_move(whole)}


def table(*args, **case):
    return Staged(**position(*args, **case))


def lobby(seat=1, names=NAMES[:3], away=()):
    roster = Roster(_charter(load_rules("contract"), names), 0, (), away, False)
    return Staged(seat=seat, roster=roster)
