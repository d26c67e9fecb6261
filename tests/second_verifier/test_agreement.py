"""The second verifier agrees with every vector, and owes nothing to the product."""

import ast
import json
import sys
from functools import cache
from pathlib import Path

import pytest

from .curve import ORDER, G, combine, encode
from .hashing import digest, hashed_point
from .log import verify
from .proofs import check_equality, check_shuffle, equality_weights, shuffle_challenges
from .refusal import RefusalError
from .signatures import has_small_order

HERE = Path(__file__).parent
VECTORS = HERE.parent / "vectors"
REMOVAL = "logs/fair-with-a-removal.jsonl"


def load(name):
    return json.loads((VECTORS / name).read_bytes())


def each_vector(name, label):
    return pytest.mark.parametrize("vector", load(name), ids=lambda vector: vector[label])


def fields(vector, *keys):
    return [bytes.fromhex(vector[key]) for key in keys]


def failing_stage(check, *arguments):
    try:
        check(*arguments)
    except RefusalError as refusal:
        return refusal.stage
    return None


@cache
def report_on(file):
    return verify((VECTORS / file).read_bytes())


def lines_of(file):
    return (VECTORS / file).read_bytes().splitlines(keepends=True)


def test_basics():
    assert load("basics.json") == {
        'H("example", 1, "abc")': digest("example", 1, b"abc").hex(),
        'P("card", 0)': encode(hashed_point("card", 0)).hex(),
        'P("generator", 0)': encode(hashed_point("generator", 0)).hex(),
    }


@each_vector("equalities.json", "name")
def test_equality(vector):
    *statement, proof = fields(vector, "context", "key", "bases", "images", "proof")
    assert equality_weights(*statement) == [int(weight, 16) for weight in vector["weights"]]
    assert failing_stage(check_equality, *statement, proof) == vector["fails_at"]


@each_vector("shuffles.json", "name")
def test_shuffle(vector):
    arguments = fields(vector, "context", "key", "before", "after", "proof")
    assert failing_stage(check_shuffle, *arguments) == vector["fails_at"]
    if vector["fails_at"] != "encoding":
        start, *challenges = shuffle_challenges(*arguments)
        assert start.hex() == vector["start"]
        assert challenges == [int(vector[name], 16) for name in "xyze"]


@each_vector("logs.json", "file")
def test_log(vector):
    expected = None if vector["fails_at"] == "referee" else vector["fails_at"]
    assert failing_stage(report_on, vector["file"]) == expected
    if expected is None:
        assert report_on(vector["file"]).unchecked_shuffles == []
    if "heads" in vector:
        assert [head.hex() for head in report_on(vector["file"]).heads] == vector["heads"]


@pytest.mark.parametrize("file", ["logs/fair.jsonl", REMOVAL])
def test_every_shuffle_of_a_whole_game_is_checked(file):
    items = [json.loads(line) for line in lines_of(file)]
    steps = [item["step"] for item in items if item.get("body", {}).get("type") == "shuffle"]
    assert steps
    assert report_on(file).checked_shuffles == steps


@pytest.mark.parametrize("offset", [0, 1, 2], ids=["ballot", "first vote", "last vote"])
def test_a_removal_needs_all_its_lines(offset):
    lines = lines_of(REMOVAL)
    del lines[[json.loads(line)["kind"] for line in lines].index("ballot") + offset]
    assert failing_stage(verify, b"".join(lines)) == "chain"


def test_votes_bind_the_unsigned_ballot():
    changed = b"".join(lines_of(REMOVAL)).replace(b'"attempt":1', b'"attempt":2')
    assert failing_stage(verify, changed) == "chain"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_other_spellings_give_the_same_heads(encoding):
    items = [json.loads(line) for line in lines_of("logs/fair.jsonl")[:3]]
    text = "\r\n\r\n".join(json.dumps(dict(reversed(item.items()))) for item in items)
    assert verify(text.encode(encoding)).heads == report_on("logs/fair.jsonl").heads[:2]


def test_sums_of_equal_and_opposite_points():
    assert combine([(1, G), (1, G)]) == combine([(2, G)]) != G
    assert combine([(ORDER - 1, G), (1, G)]) is None


@pytest.mark.parametrize("y", [0, 1, 2**255 - 20], ids=["order 4", "order 1", "order 2"])
def test_keys_of_small_order(y):
    assert has_small_order(y.to_bytes(32, "little"))


@pytest.mark.parametrize("path", sorted(HERE.glob("*.py")), ids=lambda path: path.name)
def test_nothing_is_imported_from_the_product(path):
    allowed = (sys.stdlib_module_names - {"importlib"}) | {"cryptography", "pytest"}
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            assert {alias.name.partition(".")[0] for alias in node.names} <= allowed
        elif isinstance(node, ast.ImportFrom) and node.level:
            assert node.level == 1
        elif isinstance(node, ast.ImportFrom):
            assert node.module.partition(".")[0] in allowed
