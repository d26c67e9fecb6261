"""All that the log and the peer have to tell is in the catalogue."""

import re
from typing import Literal, get_args, get_origin

import pytest
from msgspec.structs import fields

from p2p_rummy.crypto.failures import ProofFailure, WrongLength
from p2p_rummy.log.findings import DoubtedAbsence, Grounds
from p2p_rummy.log.flaws import FileFlaw, Flaw
from p2p_rummy.log.identity import Familiar, LendersComputer, Recognition
from p2p_rummy.log.obstacles import Obstacle
from p2p_rummy.log.offences import Offence
from p2p_rummy.peer.denials import Denial
from p2p_rummy.peer.notices import Notice
from p2p_rummy.words.lines import as_text
from p2p_rummy.words.viewer import Viewer, viewing
from tests.words import made_up
from tests.words.test_catalogue import kinds_of

FAMILIES = ProofFailure, Offence, Flaw, FileFlaw, Obstacle, Grounds, Notice, Denial
ABSENCE = DoubtedAbsence("Яна", ("Юля",), 1, 2, True, True, True)
SAMPLES = {
    int: [1, 5],
    bool: [False, True],
    str: ["Яна"],
    tuple[str, ...]: [("Яна",), ("Яна", "Юля")],
    tuple[DoubtedAbsence, ...]: [(ABSENCE, ABSENCE)],
    Recognition: list(Recognition),
}


def samples_of(kind):
    if get_origin(kind) is Literal:
        return get_args(kind)
    return SAMPLES.get(kind, [(WrongLength(),) if get_origin(kind) is tuple else WrongLength()])


def every_fact():
    for kind in (Familiar, LendersComputer, *(k for family in FAMILIES for k in kinds_of(family))):
        samples = [samples_of(field.type) for field in fields(kind)]
        for at in range(max(map(len, samples), default=1)):
            yield kind(*(values[at % len(values)] for values in samples))


@pytest.mark.parametrize("front", ["shell", "page"])
def test_no_english_is_left_in_another_language(front):
    with viewing(Viewer(made_up.language(), front)):
        said = "\n".join(map(as_text, every_fact()))
    assert not re.findall("[A-Za-z]+", re.sub(r"p2p-rummy \w+", "", said))


def test_a_page_is_told_of_no_flag_or_command_and_not_to_type():
    with viewing(Viewer(front="page")):
        said = "\n".join(map(as_text, every_fact()))
    assert not re.findall(r"--\w+|\b[Tt]ype\b|p2p-rummy (?:resume|games)", said)
