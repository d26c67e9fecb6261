"""No sentence for a person stands outside the catalogue, and the core has no catalogue."""

import pytest

from tests.words.catalogue import SOURCE, extracted
from tests.words.prose import prose_in


def test_the_source_has_no_english_outside_the_catalogue():
    assert prose_in(SOURCE) == []


def test_the_core_has_no_message():
    folders = {path.split("/")[0] for message in extracted() for path, _ in message.locations}
    assert "words" in folders and folders.isdisjoint(["rules", "crypto", "log", "bots", "peer"])


@pytest.mark.parametrize(
    "code",
    [
        'raise RummyError("That seat is taken.")',
        'title = f"{name} is away"',
        'label = "Hint"',
        'say("Waiting for {name}.", name="the opener")',
        'click.echo("No saved games")',
    ],
)
def test_english_that_slips_past_the_catalogue_is_found(code, tmp_path):
    (path := tmp_path / "slip.py").write_text(code)
    assert len(prose_in(path)) == 1
