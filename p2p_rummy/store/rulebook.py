"""The house rules that a person has saved under a name. Each is a rules file like any other."""

import itertools
import os
import re
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from p2p_rummy.errors import RulesError, RummyError
from p2p_rummy.rules.house.build import preset_called
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.store.files import make_folder, read_saved, remove, replace_file, writing
from p2p_rummy.store.home import MAX_LENT_RULES, Home
from p2p_rummy.store.rulesfile import has_always_meant_a_preset, load_rules, text_of, unknown_rules
from p2p_rummy.text import MAX_TITLE_CHARS, clean, same_name
from p2p_rummy.words.lines import Part
from p2p_rummy.words.messages import say, say_n, sentences

_MAX_BYTES = 1024 * 1024


class Saved(NamedTuple):
    path: Path
    rules: Rules


class Unusable(NamedTuple):
    path: Path
    why: Part


class Rulebook:
    def __init__(self, home: Home) -> None:
        self._folder = home.path / "rules"
        self._is_lent = home.is_lent

    @property
    def is_empty(self) -> bool:
        return not any(self._folder.glob("*.toml"))

    def read(self) -> tuple[list[Saved], list[Unusable]]:
        """Return the saved rules sorted by name, and the files that can't be used."""
        files, unusable = self._files()
        saved = list[Saved]()
        for path, rules in files:
            if not (first := next((s for s in saved if same_name(s.rules.name, rules.name)), None)):
                saved.append(Saved(path, rules))
            elif first.rules != rules:
                why = say(
                    "{first} and {second} are both called {name}, and the first is used. Change "
                    "the name in one, or delete it from {folder}.",
                    first=clean(first.path.name),
                    second=clean(path.name),
                    name=rules.name,
                    folder=clean(str(path.parent)),
                )
                unusable.append(Unusable(path, why))
        return sorted(saved, key=lambda item: item.rules.name.casefold()), unusable

    def _files(self) -> tuple[list[Saved], list[Unusable]]:
        files, unreadable = list[Saved](), list[Unusable]()
        # A copy that a file manager makes has a longer name than its original.
        for path in sorted(self._folder.glob("*.toml"), key=lambda path: (len(path.name), path)):
            try:
                files.append(Saved(path, load_rules(path)))
            except RulesError as error:
                unreadable.append(Unusable(path, error.fact))
        return files, unreadable

    def load(self, source: str) -> Rules:
        """Return the rules that `source` names: a file, saved rules, or a preset."""
        if has_always_meant_a_preset(source) or os.path.exists(os.path.expanduser(source)):
            return load_rules(source)
        saved, problems = self.read()
        if (file := self._folder / f"{source}.toml").stem == source and os.path.isfile(file):
            return load_rules(file)
        for _, rules in saved:
            if same_name(rules.name, clean(source)):
                return rules
        if preset_called(source):
            return load_rules(source)
        unknown = unknown_rules(source, [item.rules.name for item in saved])
        # Translators: {fault} is a sentence that begins with the name of a file.
        also = problems and say("Also, {fault}", fault=problems[0].why)
        raise RulesError(sentences(unknown, also))

    def called(self, name: str) -> Saved | None:
        return next((item for item in self.read()[0] if same_name(item.rules.name, name)), None)

    def free_name(self, rules: Rules, wanted: str) -> str:
        """Return `wanted`, with a number added if a preset or other saved rules have that name."""
        saved = [item.rules for item in self.read()[0]]
        others = [other.name for other in saved if other != replace(rules, name=other.name)]
        numbered = (f"{wanted[: MAX_TITLE_CHARS - 5].strip()} {n}" for n in itertools.count(2))
        names = itertools.chain([wanted], numbered)
        return next(n for n in names if not is_built_in(n) and not _is_among(n, others))

    def save(self, rules: Rules) -> None:
        """Save the rules, replacing any that have the same name.

        Only the letters and digits of that name get into the file's path.
        """
        from p2p_rummy.words.house.writing import as_toml  # Only saving needs tomlkit.

        words = "-".join(re.findall("[a-z0-9]+", rules.name.lower()))
        paths = (self._folder / f"{words}-{n}.toml".lstrip("-") for n in itertools.count(1))
        with writing(self._folder):
            make_folder(self._folder)
            old = self.called(rules.name)
            if self._is_lent and not old and len([*self._folder.iterdir()]) >= MAX_LENT_RULES:
                raise RummyError(
                    say_n(
                        "A guest may keep {count} set of rules on this computer. Delete it under "
                        "Saved rules, in the first menu.",
                        "A guest may keep {count} sets of rules on this computer. Delete one under "
                        "Saved rules, in the first menu.",
                        MAX_LENT_RULES,
                    )
                )
            path = old.path if old else next(path for path in paths if not path.exists())
        replace_file(path, as_toml(rules).encode())

    def rename(self, item: Saved, name: str) -> None:
        """Give the rules another name, in their file and in any copy of it."""
        from p2p_rummy.words.house.writing import renamed

        for path in self._copies_of(item):
            text = text_of(read_saved(path, _MAX_BYTES))
            replace_file(path, renamed(text, replace(item.rules, name=name)).encode())

    def delete(self, item: Saved | Unusable) -> None:
        for path in self._copies_of(item) if isinstance(item, Saved) else [item.path]:
            with writing(path):
                remove(path)

    def _copies_of(self, item: Saved) -> list[Path]:
        return [path for path, rules in self._files()[0] if rules == item.rules]

    def keep(self, rules: Rules, wanted: str) -> str:
        """Save the rules without replacing any others, and return the name that they got."""
        name = self.free_name(rules, wanted)
        if not self.called(name):
            self.save(replace(rules, name=name))
        return name


def is_built_in(name: str) -> bool:
    return bool(preset_called(name))


def _is_among(name: str, names: list[str]) -> bool:
    return any(same_name(name, other) for other in names)
