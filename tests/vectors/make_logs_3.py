"""The logs of version 3. As with those of version 2, a log that is there is never written again."""

from functools import partial
from pathlib import Path

from tests.vectors import games_3, returns_3  # noqa: F401  (They fill the catalogue.)
from tests.vectors.make_logs import forged, vector_of
from tests.vectors.scenes_3 import CATALOGUE

FOLDER = Path(__file__).parent / "logs-3"


def logs():
    """Write the logs that are missing, and return the index of them all."""
    index = []
    for name, scene in CATALOGUE.items():
        path = FOLDER / f"{name.replace('_', '-')}.jsonl"
        index.append(vector_of(path, scene.fails_at, partial(forged, scene.play), scene.because))
        assert index[-1]["verdict"] == scene.verdict, name
    return index
