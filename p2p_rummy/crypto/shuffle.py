"""The shuffle proof: Bayer and Groth's with one row. Names are those of protocol.md.

The prover knows π and ρ with C'ᵢ = C_π(i) + (ρᵢG, ρᵢY), and com(v; r) = rG + Σ vᵢHᵢ.

    A = com(π(i); r)                                  challenge x
    B = com(bᵢ; s),  bᵢ = x^π(i)                      challenges y, z
    product:  vᵢ = yπ(i) + bᵢ − z  has  Π vᵢ = Π (yi + xⁱ − z)      D, E, F
    linear:   Σ xⁱCᵢ = Σ bᵢC'ᵢ − (ρG, ρY)                           K, T
                                                      challenge e

The product shows that b is a permutation of the powers of x, fixed before x was known. The linear
argument shows that the same permutation takes the old pile to the new one.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from p2p_rummy.crypto import failures
from p2p_rummy.crypto.entropy import Entropy
from p2p_rummy.crypto.group import (
    ORDER,
    POINT_BYTES,
    G,
    Point,
    ProofError,
    add,
    decode_points,
    decode_scalars,
    encode_points,
    encode_scalars,
    sum_public,
    sum_secret,
    times_secret,
)
from p2p_rummy.crypto.hashing import Transcript, hashed_point
from p2p_rummy.crypto.masking import Masked, encode_pile, remask

Terms = list[tuple[int, Point]]


class Statement(NamedTuple):
    """The statement claims that `after` is `before`, reordered and masked anew under `key`."""

    context: bytes
    key: Point
    before: Sequence[Masked]
    after: Sequence[Masked]

    def transcript(self) -> Transcript:
        piles = encode_pile(self.before), encode_pile(self.after)
        return Transcript("shuffle", self.context, encode_points([self.key]), *piles)


def shuffle(
    context: bytes, key: Point, pile: Sequence[Masked], entropy: Entropy, bound: bool = True
) -> tuple[Sequence[Masked], bytes]:
    """Shuffle a pile of two or more cards. Return the new pile, and the proof.

    If `bound` is true, the proof's nonces are drawn from its whole statement, so that no two
    statements share any. A version 1 game goes without that, since a resumed seat must repeat the
    bytes that it sent before.
    """
    entropy = entropy.fork("shuffle", context, encode_points([key]), encode_pile(pile))
    order, rho = entropy.permutation(len(pile)), entropy.scalars(len(pile))
    after = [remask(pile[source], key, r) for source, r in zip(order, rho, strict=True)]
    statement = Statement(context, key, pile, after)
    nonces = entropy.fork("nonces", statement.transcript().state) if bound else entropy
    return after, prove(statement, order, rho, nonces)


def prove(
    statement: Statement, order: Sequence[int], rho: Sequence[int], entropy: Entropy
) -> bytes:
    n, transcript = len(order), statement.transcript()
    r, s, r_d, s_1, s_x, r_0, tau = entropy.scalars(7)

    pi = [source + 1 for source in order]
    A = _commit_permutation(order, r)
    x = _challenge_x(transcript, A)
    powers = _running_products([x] * n)
    b = [powers[source] for source in order]
    B = _commit(b, s)
    y, z = _challenges_yz(transcript, B)

    v = [y * pi[i] + b[i] - z for i in range(n)]
    p = _running_products(v)
    d = entropy.scalars(n)
    delta = [d[0], *entropy.scalars(n - 2), 0]
    D = _commit(d, r_d)
    E = _commit([-delta[i] * d[i + 1] for i in range(n - 1)], s_1)
    F = _commit([delta[i + 1] - v[i + 1] * delta[i] - p[i] * d[i + 1] for i in range(n - 1)], s_x)

    a = entropy.scalars(n)
    K = _commit(a, r_0)
    T_mask = sum_secret([*a, -tau], [*(card.mask for card in statement.after), G])
    T_body = sum_secret([*a, -tau], [*(card.body for card in statement.after), statement.key])
    e = _challenge_e(transcript, [D, E, F, K, T_mask, T_body])

    return encode_points([A, B, D, E, F, K, T_mask, T_body]) + encode_scalars(
        [
            *(e * v[i] + d[i] for i in range(n)),
            *(e * p[i] + delta[i] for i in range(n)),
            *(a[i] + e * b[i] for i in range(n)),
            e * (y * r + s) + r_d,
            e * s_x + s_1,
            r_0 + e * s,
            tau + e * sum(rho[i] * b[i] for i in range(n)),
        ]
    )


def verify(statement: Statement, proof: bytes) -> None:
    """Check the proof of a shuffle, or raise a ProofError that names the first check to fail."""
    n, transcript = len(statement.before), statement.transcript()
    A, B, D, E, F, K, T_mask, T_body = decode_points(proof[: 8 * POINT_BYTES], 8)
    responses = decode_scalars(proof[8 * POINT_BYTES :], 3 * n + 4)
    v, p, f = responses[:n], responses[n : 2 * n], responses[2 * n : 3 * n]
    t, s, r, tau = responses[3 * n :]

    x = _challenge_x(transcript, A)
    y, z = _challenges_yz(transcript, B)
    e = _challenge_e(transcript, [D, E, F, K, T_mask, T_body])
    powers = _running_products([x] * n)
    product = _running_products(y * (i + 1) + powers[i] - z for i in range(n))[-1]

    if p[0] != v[0]:
        raise ProofError(failures.FailedEquation("start"))
    if p[-1] != e * product % ORDER:
        raise ProofError(failures.FailedEquation("end"))

    def linear(half: int, T: Point, base: Point) -> Terms:
        old = [(e * k, card[half]) for k, card in zip(powers, statement.before, strict=True)]
        new = [(-k, card[half]) for k, card in zip(f, statement.after, strict=True)]
        return [(1, T), *old, *new, (tau, base)]

    steps = [e * p[i + 1] - p[i] * v[i + 1] for i in range(n - 1)]
    transcript.absorb("shuffle/responses", proof[8 * POINT_BYTES :])
    _check_all_zero(
        transcript,
        {
            "factors": [(e * y, A), (e, B), (1, D), *_less([k + e * z for k in v], t)],
            "steps": [(e, F), (1, E), *_less(steps, s)],
            "powers": [(1, K), (e, B), *_less(f, r)],
            "masks": linear(0, T_mask, G),
            "bodies": linear(1, T_body, statement.key),
        },
    )


def _check_all_zero(transcript: Transcript, equations: dict[failures.Equation, Terms]) -> None:
    """Raise ProofError unless the terms of every equation add up to the identity.

    Random weights fold the equations into one sum, in which each point is multiplied only once.
    They are summed one by one only to name the one that fails.
    """
    folded: dict[Point, int] = defaultdict(int)
    for index, terms in enumerate(equations.values()):
        weight = transcript.challenge("shuffle/w", index)
        for scalar, point in terms:
            folded[point] += weight * scalar
    if sum_public(folded.values(), folded):
        name = next(
            name
            for name, terms in equations.items()
            if sum_public((k for k, _ in terms), (point for _, point in terms))
        )
        raise ProofError(failures.FailedEquation(name))


def _generators(count: int) -> list[Point]:
    return [hashed_point("generator", index) for index in range(count)]


def _commit(values: Sequence[int], blinder: int) -> Point:
    return sum_secret([blinder, *values], [G, *_generators(len(values))])


def _commit_permutation(order: Sequence[int], blinder: int) -> Point:
    """Compute com(π; blinder) with additions in place of a multiplication for each Hᵢ.

    The generators are summed in falling order of π, so Hᵢ is in exactly π(i) of the running sums.
    """
    ranked = sorted(zip(order, _generators(len(order)), strict=True), reverse=True)
    return add(times_secret(blinder, G), *accumulate((point for _, point in ranked), add))


def _less(values: Sequence[int], blinder: int) -> Terms:
    """Return the terms of −com(values; blinder)."""
    return [(-blinder, G), *zip((-k for k in values), _generators(len(values)), strict=True)]


def _running_products(factors: Iterable[int]) -> list[int]:
    return list(accumulate(factors, lambda product, factor: product * factor % ORDER))


def _challenge_x(transcript: Transcript, A: Point) -> int:
    transcript.absorb("shuffle/A", encode_points([A]))
    return transcript.challenge("shuffle/x")


def _challenges_yz(transcript: Transcript, B: Point) -> tuple[int, int]:
    transcript.absorb("shuffle/B", encode_points([B]))
    return transcript.challenge("shuffle/y"), transcript.challenge("shuffle/z")


def _challenge_e(transcript: Transcript, points: Sequence[Point]) -> int:
    transcript.absorb("shuffle/DEFKT", encode_points(points))
    return transcript.challenge("shuffle/e")
