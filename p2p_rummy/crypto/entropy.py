"""Randomness that is passed in: a stream drawn from a secret seed."""

import hmac

from p2p_rummy.crypto.hashing import frame, to_scalar


class Entropy:
    """The stream is HMAC-SHA-512 in counter mode. The same seed and labels give it again."""

    def __init__(self, seed: bytes) -> None:
        self._seed = seed
        self._drawn = 0

    def fork(self, label: str, *parts: bytes | int) -> "Entropy":
        """Return an independent stream, which is the same however much this one has given."""
        return Entropy(hmac.digest(self._seed, frame("fork/" + label, *parts), "sha512"))

    def _block(self) -> bytes:
        self._drawn += 1
        return hmac.digest(self._seed, self._drawn.to_bytes(8, "big"), "sha512")

    def secret(self) -> bytes:
        return self._block()[:32]

    def scalar(self) -> int:
        return to_scalar(self._block())

    def scalars(self, count: int) -> list[int]:
        return [self.scalar() for _ in range(count)]

    def permutation(self, size: int) -> list[int]:
        """Return a random order of range(size), by the Fisher–Yates shuffle.

        Each choice reduces 512 bits, which leaves a bias below 2⁻⁵⁰⁰.
        """
        order = list(range(size))
        for last in range(size - 1, 0, -1):
            other = int.from_bytes(self._block(), "big") % (last + 1)
            order[last], order[other] = order[other], order[last]
        return order
