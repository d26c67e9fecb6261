import os

import pytest

from tests.lan.network import Lan, obstacle


def cannot_run(reason):
    (pytest.fail if os.environ.get("P2P_RUMMY_NEED_LAN") else pytest.skip)(reason)


@pytest.fixture
def make_lan(tmp_path):
    if reason := obstacle():
        cannot_run(reason)
    lans = []

    def make(hosts):
        lans.append(Lan(hosts, tmp_path))
        return lans[-1]

    yield make
    for lan in lans:
        lan.close()
