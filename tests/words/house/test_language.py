"""The rules and their form leave no English in another language, and a file stays in English."""

import re

import pytest
from msgspec.structs import replace

from p2p_rummy.rules.catalogue import PRESETS
from p2p_rummy.rules.house.build import preset
from p2p_rummy.words.house.draft import RulesDraft
from p2p_rummy.words.house.form import Setting
from p2p_rummy.words.house.prose import describe, differences, summary
from p2p_rummy.words.house.writing import as_toml
from p2p_rummy.words.lines import as_text
from p2p_rummy.words.viewer import Viewer, viewing
from tests.words.house.test_flaws import FLAWED, refusal_of
from tests.words.made_up import language


def english_in(parts):
    with viewing(Viewer(language(), "page")):
        texts = [as_text(part) for part in parts]
    return [text for text in texts if re.search("[A-Za-z]", re.sub(r"\b[AJQK]", "", text))]


def all_on(page):
    yield from (page.title, page.text)
    for row in page.rows():
        if isinstance(row, Setting):
            yield from (row.asks, row.says, *row.offers.values())
        else:
            yield from (row.label, row.about or "")
            yield from all_on(row.follow()) if row.key not in ("add", "remove") else ()


@pytest.mark.parametrize("name", PRESETS)
def test_the_rules_and_the_form(name):
    rules = replace(preset(name), name="Ω")
    told = [part for heading, texts in describe(rules).items() for part in (heading, *texts)]
    told += [summary(rules, 2), *differences(rules, preset("classic")).values()]
    assert english_in([*told, *all_on(RulesDraft(rules).first_page())]) == []


def test_why_a_form_is_refused():
    assert english_in(refusal_of(table).args[0] for table, _ in FLAWED) == []


def test_a_file_is_the_same_whoever_saves_it():
    with viewing(Viewer(language(), "page")):
        written = as_toml(preset("shanghai"))
    assert written == as_toml(preset("shanghai")) and "# shown in the lobby" in written
