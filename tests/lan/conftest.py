import os

import pytest

from tests.lan.network import Lan, obstacle


@pytest.fixture
def make_lan(tmp_path):
    if reason := obstacle():
        (pytest.fail if os.environ.get("P2P_RUMMY_NEED_LAN") else pytest.skip)(reason)
    lans = []

    def make(hosts):
        lans.append(Lan(hosts, tmp_path))
        return lans[-1]

    yield make
    for lan in lans:
        lan.close()
