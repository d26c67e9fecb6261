"""Advice names the program as it was started."""

import os
import shutil
import subprocess
import sys

import pytest

from p2p_rummy.started import quoted

SCRIPT = shutil.which("p2p-rummy")
pytestmark = pytest.mark.skipif(not SCRIPT, reason="the program's script is not installed")


def advice(command, **env):
    result = subprocess.run(
        [*command, "resume"], env=os.environ | env, capture_output=True, text=True
    )
    return result.stderr


def test_a_program_on_the_path_goes_by_its_name():
    assert "'p2p-rummy games" in advice([SCRIPT])


@pytest.mark.parametrize("env", [{"PATH": os.defpath}, {"UV": "uv"}])
def test_one_that_the_shell_would_not_find_goes_by_its_path(env):
    assert f"'{quoted(SCRIPT).removesuffix('.EXE')}" in advice([SCRIPT], **env)
    module = [sys.executable, "-m", "p2p_rummy"]
    assert f"'{quoted(sys.executable)} -m p2p_rummy games" in advice(module, **env)
