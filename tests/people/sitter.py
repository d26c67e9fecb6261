"""A person at one of the simulator's machines, from run to run of its program."""

from p2p_rummy.peer.snapshot import InLobby
from p2p_rummy.player.company.people import People
from p2p_rummy.player.player import LocalPlayer
from p2p_rummy.player.questions.question import Kind
from p2p_rummy.player.table import TableScene
from p2p_rummy.words.viewer import viewer, viewing
from tests.people.fronts import Page
from tests.people.person import Person
from tests.people.truth import Truth


class Sitter(Person):
    def __init__(self, host, front, known=None):
        super().__init__(host.world.rng, front)
        self.host, self.world, self._known = host, host.world, known or {}
        self.dreams_until = 0.0
        self._is_stale = self._is_due = False
        self._drawn = self._answered = None
        host.person, host.automation.autoplay = self, False
        if host.table:
            host.table.motions.follows = False
        self.sit_down()
        self.world.after(self.rng.uniform(0, 3), self._glance)

    @property
    def is_there(self):
        return self.host.is_awake and self.world.now >= self.dreams_until

    def sit_down(self):
        front, core = self.front, self.host.core

        def send(request):
            self.truth.check_request(request, self.pressed)
            self.world.asks(self.host, request)
            self.world.after(0, lambda: self.host.core is core and self._hand_over(request))

        nothing_yet = InLobby(self.world.id, self.world.now)
        people = People(self._known, lambda _: None)
        self.player = LocalPlayer(nothing_yet, send, front.preferences, people, front.manners)
        self.truth = Truth(self.host, self.player, front)
        self.on_sight = self.truth.check_sight
        front.show(TableScene(self.player))

    def follow(self, snapshot):
        self.truth.check_notices(snapshot)
        with viewing(viewer()._replace(front=self.front.manners.viewer.front)):
            has_news = self.front.scene.follow(snapshot)
        if has_news:
            self.front.changed()
            self._redraw_soon()
        if snapshot.stopped and self.host.core:
            core, self.host.core = self.host.core, None
            self.world.leaves(self.host, core.close())

    def dream(self, seconds):
        """They do nothing for a while. A guest's phone locks itself."""
        self.dreams_until = self.world.now + seconds
        if isinstance(self.front, Page) and self.host.keyring.loan:
            self.front.set_looking(False)
            self.world.after(seconds, lambda: self.front.set_looking(True))

    def means_to(self, *labels):
        if self.is_there:
            self.find(*labels)
            self._redraw_soon()

    def _hand_over(self, request):
        host = self.host
        self.truth.handing_over = request
        host.work(lambda core: core.handle(request, self.world.now))
        self.truth.handing_over = None

    def _redraw_soon(self):
        """Like a real front, it draws once for all that comes together."""
        if not self._is_stale:
            self._is_stale = True
            self.world.after(0.001, self._redraw)

    def _redraw(self):
        """Of the seconds in which only a clock has moved, it draws a few."""
        self._is_stale, player = False, self.player
        question, state = player.question()._replace(ticking="", seconds=0), player.snapshot.state
        gist = question, state and state.head, len(player.story.lines), self.world.now // 4
        if self.host.is_awake and gist != self._drawn:
            self._drawn = gist
            self.look()
        if question != self._answered and not self._is_due and self._is_called:
            self._is_due = True
            self.world.after(self.rng.uniform(0.02, 0.3), self._answer)

    @property
    def _is_called(self):
        return self.is_asked or self.player.dialogue.aside or self.player.dialogue.page

    def _answer(self):
        self._is_due = False
        self._do_something()

    def _glance(self):
        """Now and then they pick up the screen, though nothing new has called them."""
        self.world.after(self.rng.uniform(0.5, 4), self._glance)
        if self.world.is_calm or self._is_called or self.rng.random() < 0.1 + self.whim:
            self._do_something()

    def _do_something(self):
        if self.is_there:
            question = self.player.question()._replace(ticking="", seconds=0)
            self.act(is_tired=self.world.is_calm)
            self._answered = question if question.kind in (Kind.MISSING, Kind.PAUSED) else None
            self.player.wanted_pages.clear()  # Those need a disk, and the walk goes to them.
            self._drawn = None
            self._redraw_soon()
