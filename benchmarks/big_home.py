"""A home with years of games in it. Every log is sound, and each is of another game."""

import os
import random
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from p2p_rummy.log.charter import FORMAT, Charter, Header, table_id
from p2p_rummy.log.referee import Referee
from p2p_rummy.peer.keyring import Keyring
from p2p_rummy.peer.seat import Seat
from p2p_rummy.rules.house.build import house_rules
from p2p_rummy.store.home import Home
from p2p_rummy.store.saved import LOG
from p2p_rummy.store.summary import keep_refereed
from tests.sim.forger import RULES, Forger
from tests.sim.world import NAMES

_VERSION = 3  # Release 3 has to read the logs too.
_ONE_HOUR_S, _LONG_AGO_S = 3600, 1_600_000_000


class _Family(Forger):
    """Ann and three of her seven relations, with fresh keys and their lasting identities."""

    def __init__(self, seed: int, rules: dict, hands: int) -> None:
        chance = random.Random(seed)
        names = NAMES[0], *chance.sample(NAMES[1:], 3)
        keyrings = [Keyring(chance.randbytes(32), name.encode().ljust(32)) for name in names]
        table = table_id(keyrings[0].link)
        players = tuple(k.player(0, name, table) for k, name in zip(keyrings, names, strict=True))
        charter = Charter(_VERSION, "Ann's table", house_rules(rules), hands, False, players)
        signatures = tuple(k.signer(0).sign(charter.signed_bytes) for k in keyrings)
        self.header, self.lines = Header(FORMAT, _VERSION, charter, signatures), []
        self.referee = Referee(charter)
        self.seats = {n: Seat(n, k.signer(0), k.entropy(0)) for n, k in enumerate(keyrings, 1)}

    def save(self, home: Home, hour: int, is_audited: bool) -> None:
        charter = self.header.charter
        (folder := home.folder_for(charter.id, charter.player(1).link)).mkdir(parents=True)
        (folder / LOG).write_bytes(self.log)
        os.utime(folder / LOG, (_LONG_AGO_S + hour * _ONE_HOUR_S,) * 2)
        if is_audited:
            keep_refereed(folder / LOG, self.state)


def _short_game(home: Home, number: int) -> None:
    """One small hand, before which two leave so that it is quick to make. A tenth are contested."""
    game = _Family(number, RULES, hands=2)
    game.remove(game.goodbye(3), game.goodbye(4))
    game.play_until(lambda state: state.hand == 2)
    if number % 10:
        game.close()
    else:
        game.call_absent(2)
        game.finish()
    game.save(home, number, is_audited=True)


def _long_contested_game(home: Home, number: int) -> None:
    game = _Family(number, {"based_on": "contract", "may_i": False, "stalemate_rounds": 3}, hands=7)
    game.play_until(lambda state: state.hand == 7)
    game.call_absent(2, 3, 4)
    game.finish()
    game.save(home, number, is_audited=False)


def add_short_games(home: Home, games: int) -> None:
    """Each gets its summary as a game does that is played: from the referee that it had."""
    with ProcessPoolExecutor() as pool:
        list(pool.map(partial(_short_game, home), range(games), chunksize=20))


def add_long_contested_games(home: Home, games: int) -> None:
    """They come after the games that the home has, and have no summary, as if of release 3."""
    first = len(home.games())
    with ProcessPoolExecutor() as pool:
        list(pool.map(partial(_long_contested_game, home), range(first, first + games)))
