"""Find English in the source that is no message of the catalogue.

    python -m tests.words.prose [FILE_OR_FOLDER...]

A string counts if it has two words, or is one word with a capital. Passed over are docstrings, what
only a programmer reads, a command's --help, the values of a `Literal`, and each statement or line
that is marked as data with the comment `# no words`.
"""

import ast
import re
import sys
from functools import cache
from pathlib import Path

from tests.words.catalogue import SOURCE

_PROSE = re.compile(
    r"[A-Za-z']{2,}[,.:;]? [a-z']{2,}|\b[AI] [a-z]{2,}|^\W*[A-Z][a-z]+\W*$|^ [a-z]{2,} $"
)
_MARK = "# no words"
_MESSAGES = {"say": 1, "say_n": 2, "say_as": 2}  # So many of the first arguments are extracted.
_FOR_PROGRAMMERS = re.compile(
    r"(Assertion|Attribute|NotImplemented|Runtime|Type|Value)Error|TypeVar|cast|re\.\w+"
    r"|click\.(?!s?echo)\w+"
)


@cache
def _tree(path):
    return ast.parse(path.read_bytes())


@cache
def _literal_values():
    nodes = (node for path in SOURCE.rglob("*.py") for node in ast.walk(_tree(path)))
    kinds = (
        n for n in nodes if isinstance(n, ast.Subscript) and getattr(n.value, "id", "") == "Literal"
    )
    return {n.value for kind in kinds for n in ast.walk(kind) if isinstance(n, ast.Constant)}


def _parts_to_read(node):
    match node:
        case ast.Expr(value=ast.Constant()) | ast.Assert():
            return []
        case ast.Call(func=function) if _FOR_PROGRAMMERS.fullmatch(ast.unparse(function)):
            return []
        case ast.Call(func=ast.Name(id=name)) if name in _MESSAGES:
            extracted = [a for a in node.args[: _MESSAGES[name]] if isinstance(a, ast.Constant)]
            return [part for part in (*node.args, *node.keywords) if part not in extracted]
        case ast.Assign(targets=[ast.Name(id="__all__")]):
            return []
    annotations = [getattr(node, field, None) for field in ("annotation", "returns")]
    quoted = [part for part in annotations if part and "Annotated" not in ast.unparse(part)]
    return [child for child in ast.iter_child_nodes(node) if child not in quoted]


def _strings(node, lines):
    is_simple = isinstance(node, ast.Assign | ast.AnnAssign | ast.Constant | ast.JoinedStr)
    if is_simple and any(_MARK in lines[at - 1] for at in (node.lineno, node.end_lineno)):
        return
    if isinstance(node, ast.JoinedStr):
        pieces = [part.value if isinstance(part, ast.Constant) else "{}" for part in node.values]
        if re.search("[A-Za-z]{2}", text := "".join(pieces)):
            yield node.lineno, text.replace("{}", "it")
        parts = [part for part in node.values if not isinstance(part, ast.Constant)]
    elif isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.lineno, node.value
        parts = []
    else:
        parts = _parts_to_read(node)
    for part in parts:
        yield from _strings(part, lines)


def prose_in(*places):
    found = []
    for place in places:
        for path in [place] if place.is_file() else sorted(place.rglob("*.py")):
            lines = path.read_text(encoding="utf-8").split("\n")
            strings = _strings(_tree(path), lines)
            found += [
                f"{path}:{number}: {text[:60]!r}"
                for number, text in strings
                if _PROSE.search(text) and text not in _literal_values()
            ]
    return found


if __name__ == "__main__":
    print(*(found := prose_in(*map(Path, sys.argv[1:] or [SOURCE]))), sep="\n")
    sys.exit(bool(found))
