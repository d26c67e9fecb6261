"""The errors that a page can't just show in its first menu. `mishaps.py` has buttons for them."""

from p2p_rummy.errors import NetworkError, RummyError
from p2p_rummy.node.plans import Options, Plan
from p2p_rummy.store.files import StorageError
from p2p_rummy.words.shell import names_a_command


class BrokenOff(RummyError):
    def __init__(self, error: RummyError, plan: Plan) -> None:
        super().__init__(error.fact)
        self.error, self.plan = error, plan


def is_beyond_the_menu(error: RummyError, options: Options) -> bool:
    """A file may need mending. And a guest can neither run a command nor set up the network."""
    needs_the_computer = isinstance(error, NetworkError) or names_a_command(error.fact)
    return isinstance(error, StorageError) or (bool(options.lender) and needs_the_computer)
