"""The proof that one secret x multiplies many points: X = xG, and imageᵢ = x·baseᵢ.

It is a batched Chaum–Pedersen proof. Weights w fold the pairs into B = Σ wᵢ·baseᵢ and I = Σ
wᵢ·imageᵢ. The prover draws a nonce k, and sends c and z.

    prover:    R = kG,  S = kB,  c = H(R, S),  z = k + cx
    verifier:  c = H(zG − cX, zB − cI)

It proves decryption shares and the blinding of a rebuild. With no pairs, B is the identity and this
is Schnorr's proof of knowing x.
"""

from collections.abc import Hashable, Sequence

from p2p_rummy.crypto import failures
from p2p_rummy.crypto.entropy import Entropy
from p2p_rummy.crypto.group import (
    G,
    Point,
    ProofError,
    decode_scalars,
    encode_points,
    encode_scalars,
    sum_public,
    times_secret,
)
from p2p_rummy.crypto.hashing import Transcript
from p2p_rummy.crypto.once import once


def multiply(
    context: bytes, x: int, bases: Sequence[Point], entropy: Entropy
) -> tuple[list[Point], bytes]:
    """Multiply each of the bases by x. Return the products, and the proof."""
    images = [times_secret(x, base) for base in bases]
    transcript, weights = _statement(context, times_secret(x, G), bases, images)
    # The nonce depends on the statement, so a stream that is used twice can't give x away.
    k = entropy.fork("equality", transcript.state).scalar()
    c = _challenge(transcript, times_secret(k, G), times_secret(k, sum_public(weights, bases)))
    return images, encode_scalars([c, k + c * x])


def _whole_claim(
    context: bytes, public: Point, bases: Sequence[Point], images: Sequence[Point], proof: bytes
) -> tuple[Hashable, int]:
    return (context, public, tuple(bases), tuple(images), proof), 256 * (1 + len(bases))


@once(_whole_claim)
def verify(
    context: bytes, public: Point, bases: Sequence[Point], images: Sequence[Point], proof: bytes
) -> None:
    """Raise ProofError unless the proof shows that the secret of `public` made the images."""
    c, z = decode_scalars(proof, 2)
    transcript, weights = _statement(context, public, bases, images)
    folded = [sum_public(weights, bases), sum_public(weights, images)]
    if c != _challenge(transcript, sum_public([z, -c], [G, public]), sum_public([z, -c], folded)):
        raise ProofError(failures.WrongChallenge())


def _statement(
    context: bytes, public: Point, bases: Sequence[Point], images: Sequence[Point]
) -> tuple[Transcript, list[int]]:
    transcript = Transcript(
        "equality", context, encode_points([public]), encode_points(bases), encode_points(images)
    )
    # Only the ratios between weights matter, so the first is 1 and a single pair costs nothing.
    weights = [transcript.challenge("equality/w", i) if i else 1 for i in range(len(bases))]
    return transcript, weights


def _challenge(transcript: Transcript, r: Point, s: Point) -> int:
    transcript.absorb("equality/RS", encode_points([r, s]))
    return transcript.challenge("equality/c")
