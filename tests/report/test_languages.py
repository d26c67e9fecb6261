"""A check, its page, a review, the tally and hints, in a language that has no ASCII letters."""

import html
import re
from datetime import date
from pathlib import Path

import pytest

from p2p_rummy import load_rules, verify_log
from p2p_rummy.report.account import VERDICTS, account
from p2p_rummy.report.keys import KnownKeys
from p2p_rummy.report.page import render
from p2p_rummy.report.review import Review, headline, paragraphs
from p2p_rummy.report.tally import Wanted, tally
from p2p_rummy.report.tally_words import notes, sheets, title
from p2p_rummy.report.verify import examine_and_record
from p2p_rummy.store.record import Corrections
from p2p_rummy.words.lines import line
from p2p_rummy.words.sheets import Sheet
from p2p_rummy.words.viewer import Viewer, viewing
from tests.bots.hints import check_hand
from tests.report.test_tally import ANN, BO, BOT, game
from tests.sim.forger import Forger, stranger
from tests.words.made_up import language

# Names, keys, cards and the words to compare are the same in every language.
DATA = re.compile(r"\b(Ann|Bo|Cy|Liz|Sam|Basic Rummy|p2p-rummy verify|[0-9a-f-]{9,}|\d*[A-Z]+)\b")


@pytest.fixture(autouse=True)
def abroad():
    with viewing(Viewer(language())):
        yield


@pytest.fixture(scope="module")
def log(tmp_path_factory):
    forger = Forger(machines=2, bots=1)
    forger.play_until(lambda state: state.hand == 2)
    forger.remove(forger.goodbye(forger.admit(stranger(identity=bytes(32)))))
    forger.finish()
    path = Path(tmp_path_factory.mktemp("languages"), "log.jsonl")
    path.write_bytes(forger.log)
    return path


def english_in(*blocks, names=()):
    parts = []
    for block in blocks:
        if isinstance(block, Sheet):
            parts += [block.title, *block.headings, *block.in_prose, block.note]
            parts += [cell for row in block.rows for cell in row]
        else:
            parts.append(block)
    text = " ".join(span.text for span in line(*parts))
    assert len(text) > 200
    for name in names:
        text = text.replace(name, "")
    return re.findall("[A-Za-z]+", DATA.sub("", text))


def test_a_check_and_its_page(log):
    finding, record = examine_and_record([log], keep_hands=True)
    names, known = (finding.state.charter.name, finding.state.charter.rules.name), KnownKeys({})
    told = VERDICTS[finding.verdict], finding.reason, *account(finding, record, known)
    assert english_in(*told, names=names) == []
    page = render(finding, record, known, date(2027, 1, 2))
    text = html.unescape(re.sub("(?s)<style>.*</style>|<[^>]*>", " ", page))
    assert '<html lang="el">' in page and english_in(text, names=names) == []


def test_what_a_script_is_told_stays_in_english(log):
    assert verify_log(log, log.parent / "none").reason.isascii()


def test_a_review(log):
    review = Review(log, 1)
    told = [part for paragraph in paragraphs(review) for part in paragraph]
    assert review.mistakes
    assert english_in(headline(review), *told, names=[review.state.charter.name]) == []


def test_the_tally():
    games = [game("a", (1, 2), ANN, BO), game("b", (1,), ANN, BOT)]
    totals = tally(games, Corrections(), Wanted(since=date(2027, 1, 1)))
    assert english_in(title(totals), *sheets(totals), *notes(totals)) == []


@pytest.mark.parametrize("preset", ["contract", "gin", "500"])
def test_hints(preset, capsys):
    check_hand(0, load_rules(preset), show=True)
    assert english_in(capsys.readouterr().out) == []
