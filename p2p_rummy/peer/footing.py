"""What every other part of a table stands on."""

from p2p_rummy.log.charter import Charter
from p2p_rummy.peer.effects import Effects
from p2p_rummy.peer.finality import Marks
from p2p_rummy.peer.keyring import Keyring
from p2p_rummy.peer.ledger.chain import Chain
from p2p_rummy.peer.ledger.ledger import Ledger
from p2p_rummy.peer.ledger.saved import Stored
from p2p_rummy.peer.signing import Signing
from p2p_rummy.peer.sync.presence import Presence
from p2p_rummy.peer.sync.restart_guard import RestartGuard


class Footing:
    """What is signed, who can be heard, and the means to sign and to send.

    `stored` is what a resumed machine had saved. `epoch` differs from run to run, and is above
    every count that an earlier run used.
    """

    def __init__(
        self,
        charter: Charter,
        stored: Stored | None,
        keyring: Keyring,
        effects: Effects,
        now: float,
        epoch: int,
    ) -> None:
        self.keyring, self.effects, self.epoch = keyring, effects, epoch
        steps, marks = (stored.steps, stored.marks) if stored else (None, Marks())
        chain = Chain(charter, steps, marks, effects)
        self.ledger = Ledger(chain, keyring, stored.journal if stored else (), effects)
        self.signing = Signing(self.ledger, keyring)
        self.presence = Presence(self.ledger, now)
        self.guard = RestartGuard(self.ledger, resumed=stored is not None)
