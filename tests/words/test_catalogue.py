"""Each message has the values that it names, and each kind of fact has its words."""

import ast
import inspect
import pkgutil
from importlib import import_module

import pytest

import p2p_rummy
from p2p_rummy.errors import NotationError
from p2p_rummy.facts import Fact
from p2p_rummy.rules.cards import parse_laid
from p2p_rummy.words.messages import Message
from p2p_rummy.words.wording import WORDINGS
from tests.words.catalogue import SOURCE, extracted, names_in


def values_in(*texts):
    """Return the names in the texts, but for cards that are written in place."""

    def is_cards(name):
        try:
            return not name.islower() and parse_laid(name)
        except NotationError:
            return False

    return {name for text in texts for name in names_in(text) if not is_cards(name)}


def calls_of(names, tree):
    return [n for n in ast.walk(tree) if getattr(getattr(n, "func", None), "id", "") in names]


def mismatches_in(source):
    tree = ast.parse(source)
    # Those that `plainly` and `narrated` are given take their values from a fact.
    tabled = [call for table in calls_of(["plainly", "narrated"], tree) for call in ast.walk(table)]
    for call in calls_of(["say", "say_n", "say_as"], tree):
        texts = {"say": call.args[:1], "say_n": call.args[:2], "say_as": call.args[1:]}[
            call.func.id
        ]
        given = {keyword.arg for keyword in call.keywords}
        if not all(isinstance(text, ast.Constant) for text in texts):
            yield call.lineno
        elif call not in tabled:
            named = values_in(*(text.value for text in texts))
            yield from [call.lineno] * (named - ({"count"} if len(texts) > 1 else set()) != given)


def test_each_message_is_given_just_the_values_that_it_names():
    found = [(p, line) for p in SOURCE.rglob("*.py") for line in mismatches_in(p.read_bytes())]
    assert found == []


@pytest.mark.parametrize(
    "call", ['say("Hello, {name}.")', 'say("Hello.", name=1)', "say(text)", 'say(f"Hello, {x}.")']
)
def test_a_message_with_other_values_is_found(call):
    assert list(mismatches_in(call)) == [1]


def kinds_of(base):
    """Yield the kinds that can be stated, which are those with no kind below them."""
    for kind in base.__subclasses__():
        yield from kinds_of(kind) if kind.__subclasses__() else [kind]


def test_each_kind_of_fact_has_words_in_the_module_that_it_names():
    for module in pkgutil.walk_packages(p2p_rummy.__path__, "p2p_rummy."):
        if not module.name.endswith("__main__"):
            import_module(module.name)
    own = (k for k in kinds_of(Fact) if k.__module__.startswith("p2p_rummy."))
    for kind in (k for k in own if k.__module__ != Message.__module__):
        wording, module = WORDINGS.get(kind), import_module(f"p2p_rummy.words.{kind.worded_in}")
        assert wording, f"{kind} has no words"
        assert kind.__name__ in inspect.getsource(module), kind
        if isinstance(wording, Message):
            assert values_in(wording.english) <= set(kind.__struct_fields__), kind


def test_babel_extracts_every_message():
    """It has been known to miss one that stands among the values of another."""
    known = {(m.context, m.id[0] if m.pluralizable else m.id) for m in extracted()}
    trees = [ast.parse(path.read_bytes()) for path in SOURCE.rglob("*.py")]
    calls = [call for tree in trees for call in calls_of(["say", "say_n", "say_as"], tree)]
    for call in calls:
        context = call.args[0].value if call.func.id == "say_as" else None
        assert (context, call.args[bool(context)].value) in known
