from contextlib import ExitStack

import pytest

from tests.processes import Person


@pytest.fixture
def person(tmp_path):
    with ExitStack() as started:

        def person(name, *args):
            home = tmp_path / name
            one = Person(*args, "--name", name, "--home", home, "--port", 0)
            started.callback(one.kill)
            return one

        yield person
