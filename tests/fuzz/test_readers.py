import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.fuzz.targets import TARGETS

PIECES = [
    b"null",
    b"-1",
    b"1e999",
    b"9" * 5000,
    b'"',
    b"[",
    b"{",
    b"\xff",
    b"\\ud800",
    b"\x1b",
    b" jk ",
    b"=",
    b",",
]
edits = st.tuples(
    st.floats(0, 1), st.integers(0, 6), st.binary(max_size=4) | st.sampled_from(PIECES)
)


@pytest.mark.slow
@pytest.mark.parametrize("name", TARGETS)
@settings(max_examples=400)
@given(which=st.integers(0, 99), changes=st.lists(edits, max_size=3), noise=st.binary(max_size=60))
def test_a_reader_takes_or_refuses_anything(name, which, changes, noise):
    target, samples = TARGETS[name]
    data = samples()[which % len(samples())]
    for place, cut, piece in changes:
        at = int(place * len(data))
        data = data[:at] + piece + data[at + cut :]
    target(data)
    target(noise)
