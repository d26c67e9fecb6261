"""Files that a person takes away with them. They go where a browser would put them."""

import itertools
from pathlib import Path

from p2p_rummy.store.files import StorageError, shown
from p2p_rummy.words.messages import say


def save_download(name: str, text: str) -> Path:
    """Write the text under this name, or with a number added if another file has it."""
    import platformdirs

    folder = platformdirs.user_downloads_path()
    first = (folder if folder.is_dir() else Path.home()) / name
    numbered = (first.with_stem(f"{first.stem}-{n}") for n in itertools.count(2))
    path = next(path for path in itertools.chain([first], numbered) if not path.exists())
    try:
        with path.open("x", encoding="utf-8", errors="replace") as file:
            file.write(text)
    except OSError as error:
        raise StorageError(
            say(
                "Can't write {path}: {reason}. Make sure that the folder is writable and that the "
                "disk has room, and try again.",
                path=shown(path),
                reason=error.strerror,
            )
        ) from None
    return path
