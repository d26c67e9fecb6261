"""Takes out each check of the proof verifiers and the referee in turn, in a copy of the package,
and reports any whose loss no test notices: python -m tests.log.mutate
"""

import ast
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
FILES = [
    *(f"crypto/{name}.py" for name in ("group", "equality", "shuffle")),
    *(
        f"log/{name}.py"
        for name in ("encoding", "charter", "entries", "checks", "evidence", "referee")
    ),
]
TESTS = ["tests/vectors", "tests/log/test_referee.py"]
CHECKING_CALLS = (
    "verify",
    "_expect",
    "check_draft",
    "check_charter",
    "check_rules",
    "check_table",
    "engine.play",
)


def mutations(tree):
    """Each is a line, what goes, and a function that takes it out of this tree."""
    for node in ast.walk(tree):
        if (
            isinstance(node, ast.If)
            and isinstance(node.body[-1], ast.Raise | ast.Return)
            and refuses(node.body[-1])
        ):
            yield (
                node.lineno,
                ast.unparse(node.test),
                lambda n=node: setattr(n, "test", ast.Constant(False)),
            )
            if isinstance(node.test, ast.BoolOp) and isinstance(node.test.op, ast.Or):
                for part in node.test.values:
                    yield (
                        node.lineno,
                        ast.unparse(part),
                        lambda n=node.test, p=part: n.values.__setitem__(
                            n.values.index(p), ast.Constant(False)
                        ),
                    )
        elif isinstance(node, ast.Expr) and ast.unparse(node).partition("(")[0].endswith(
            CHECKING_CALLS
        ):
            yield (
                node.lineno,
                ast.unparse(node),
                lambda n=node: setattr(n, "value", ast.Constant(None)),
            )
        elif isinstance(node, ast.match_case) and node.guard:
            yield (
                node.guard.lineno,
                ast.unparse(node.guard),
                lambda n=node: setattr(n, "guard", None),
            )
        elif isinstance(node, ast.Dict) and "'factors'" in ast.unparse(node):
            for at, key in enumerate(node.keys):
                yield (
                    key.lineno,
                    f"the equation {key.value}",
                    lambda n=node, i=at: n.values.__setitem__(i, ast.List([], ast.Load())),
                )


def refuses(statement):
    return isinstance(statement, ast.Raise) or ast.unparse(statement) == "return False"


def passes(folder):
    command = [sys.executable, "-B", "-m", "pytest", "-n0", "-x", "-q", "--timeout=60", *TESTS]
    env = os.environ | {"PYTHONPATH": str(folder)}
    return subprocess.run(command, cwd=folder, env=env, capture_output=True).returncode == 0


def main():
    missed = tried = 0
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for part in ("p2p_rummy", "tests"):
            shutil.copytree(
                ROOT / part, folder / part, ignore=shutil.ignore_patterns("__pycache__")
            )
        shutil.copy(ROOT / "pyproject.toml", folder)
        assert passes(folder), "the tests fail with every check in place"
        for file in sys.argv[1:] or FILES:
            path = folder / "p2p_rummy" / file
            source = path.read_text()
            for index in range(len(list(mutations(ast.parse(source))))):
                tree = ast.parse(source)
                line, what, take_out = list(mutations(tree))[index]
                take_out()
                path.write_text(ast.unparse(ast.fix_missing_locations(tree)))
                tried += 1
                if passes(folder):
                    missed += 1
                    print(f"not noticed: {file}:{line} {what}", flush=True)
            path.write_text(source)
    print(f"{tried} checks taken out, {missed} not noticed")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
