"""What the network has to say comes from the catalogue, and fits the front that shows it."""

import asyncio
import re

import pytest

from p2p_rummy.errors import NetworkError
from p2p_rummy.net.addresses import reachable
from p2p_rummy.net.doctor.advice import next_steps
from p2p_rummy.net.doctor.local import examine_this_machine
from p2p_rummy.net.interfaces import LOOPBACK, adapters
from p2p_rummy.words.lines import as_text
from p2p_rummy.words.viewer import Viewer, viewing
from tests.words.made_up import language


def test_the_doctor_speaks_the_viewers_language():
    async def examine():
        return [finding async for finding in examine_this_machine(LOOPBACK, 0)]

    findings = asyncio.run(examine())
    parts = [part for _, *own in findings for part in own] + next_steps("linux", 47800)
    with viewing(Viewer(language())):
        said = " ".join(map(as_text, parts))
    adapter = next(name for own, name in adapters().items() if str(own.ip) == LOOPBACK)
    assert len(findings) >= 4 and not re.findall("[A-Za-z]+", said.replace(adapter, ""))


@pytest.mark.parametrize("found", [[], ["10.77.0.2:47800"]])
def test_only_someone_who_types_is_told_of_flags_and_commands(found):
    def refusal(front):
        with viewing(Viewer(front=front)), pytest.raises(NetworkError) as raised:
            reachable("ben", found, LOOPBACK)
        return str(raised.value)

    assert re.search("--|p2p-rummy", refusal("shell"))
    assert not re.search("--|p2p-rummy", refusal("page"))
