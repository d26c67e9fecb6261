"""How the walker reads a menu in each front, and how it presses a row or answers a question."""

import re
from os.path import commonprefix
from typing import NamedTuple

from p2p_rummy.words.lines import line
from tests.people.fronts import SIZES, Console, Page, Plain
from tests.words.made_up import read_back

_MOST_ANSWERS = 60


class Fault(AssertionError):
    pass


class Entry(NamedTuple):
    name: str
    about: str  # For a question, its answer.
    line: str


class Menu(NamedTuple):
    title: str
    rows: list[Entry]
    is_typed: bool
    is_form: bool
    text: str

    def row(self, name):
        return next((row for row in self.rows if row.name == name), None)


class _Reader:
    """It gives everything in English, also when the front shows the made-up language."""

    def __init__(self, front):
        self.front = front
        self.latin = {}  # each word in Latin letters that has been shown, with its first line

    def understand(self, shown):
        for text in shown.splitlines():
            for word in re.findall(r"\w*[A-Za-z]\w*", text):
                self.latin.setdefault(word, text.strip())
        return read_back(shown)


class _Picker(_Reader):
    """A front that lists a question's answers, and takes any of them at once."""

    def press(self, row):
        self.front.type(row.line)

    def each_answer(self, row, every):
        """Give answers, and yield each once it has read back. The last is the one it had."""
        first, answers = self.shown(row.name), self.answers(row)
        others = [*answers[answers.index(first) + 1 :], *answers[: answers.index(first)]]
        for answer in [*(others if every else others[:1]), first]:
            self.give(row.name, answer)
            yield answer

    def give(self, name, answer):
        self._send(name, answer)
        if (shown := self.shown(name)) != answer:
            raise Fault(f"'{name}' was answered '{answer}', and reads '{shown}'")


class PageReader(_Picker):
    def read(self):
        text, listed = self.understand(self.front.look().text), self.front.seen["list"]
        rows, self._answers = [], {}
        for row in listed["rows"]:
            rows.append(Entry(name := read_back(row["name"]), read_back(row["about"]), row["line"]))
            if answers := row.get("answers"):
                self._answers[name] = [a | {"label": read_back(a["label"])} for a in answers]
        return Menu(read_back(listed["title"]), rows, listed["isTyped"], bool(self._answers), text)

    def is_question(self, row):
        return row.name in self._answers

    def answers(self, row):
        return [answer["label"] for answer in self._answers[row.name]]

    def shown(self, name):
        self.read()
        return next((a["label"] for a in self._answers.get(name, ()) if a["isChosen"]), None)

    def _send(self, name, answer):
        self.read()
        lines = [offer["line"] for offer in self._answers[name] if offer["label"] == answer]
        if len(lines) != 1:
            raise Fault(f"'{name}' offers '{answer}' {len(lines)} times")
        self.front.type(lines[0])


class PlainReader(_Picker):
    _heard = ""

    def read(self):
        news = self.understand(self.front.look().text)
        text = news or self._heard
        is_typed = "An empty line goes back." in text.rpartition("\n  ")[2]
        sight = None if is_typed else self.front.ask_again()
        self._heard = text if is_typed else ""
        lines = (self.understand(sight.text) if sight else text).splitlines()
        rows = []
        while choice := re.fullmatch(r"  (\d+): (.*)", lines[-1]):
            name, _, about = re.sub(r"\? ", "?  ", choice[2], count=1).partition("  ")
            rows.insert(0, Entry(name, about.strip(), choice[1]))
            lines.pop()
        title = re.match(r".*?(\?(?= )|(?=: ))", lines[-1])[0]
        is_form = "'help 2'" in lines[-1]
        # The longest question has only one space before its answer.
        self._menu = Menu(title, rows, is_typed, is_form, text + "\n".join(lines))
        rows[:] = [self._apart(row) if is_form and not row.about else row for row in rows]
        return self._menu

    def _help(self, row):
        """Return what is told of the row's answers, or "" if it is no question."""
        self.front.type(f"help {row.line}")
        self._told = self.front.look().text.partition("\n")[0]
        told = self.understand(self._told)
        return told if told.startswith(row.name[:3]) else ""

    def _apart(self, row):
        asks = commonprefix([self._help(row), row.name]) or row.name  # noqa: RUF071
        return Entry(asks, row.name.removeprefix(asks).strip(), row.line)

    def is_question(self, row):
        return self._menu.is_form and bool(self._help(row))

    def answers(self, row):
        return list(self._as_typed(row))

    def _as_typed(self, row):
        """Return each answer as it is shown, and so is to be typed, by its English."""
        self._help(row)
        told = re.split("[?:] ", self._told, maxsplit=1 + row.name.count(": "))[-1]
        shown = re.sub(r" \([^()]*\)", "", told.removesuffix(".")).split("; ")
        return {read_back(answer): answer for answer in shown}

    def shown(self, name):
        return (row := self.read().row(name)) and row.about

    def _send(self, name, answer):
        row = self._menu.row(name)
        self.front.type(f"{row.line} {self._as_typed(row).get(answer, answer)}")


class ConsoleReader(_Reader):
    """It lists the rows in a large window, and then goes to each by the arrows in the smallest."""

    def read(self):
        painted = self.front.rows(200, 60)
        self._cursor, rows = 0, []
        for spans in painted:
            if texts := [
                read_back(span.text) for span in spans if span.click.startswith("choice ")
            ]:
                self._cursor = len(rows) if ">" in spans[0].text else self._cursor
                gap = next((n for n, text in enumerate(texts) if not text.strip()), len(texts))
                name, about = "".join(texts[1:gap]), "".join(texts[gap:]).strip()
                rows.append(Entry(name, about, texts[0].strip()))
        heading, *body, keys = map(self.understand, map(_text, painted))
        title = heading.strip().removeprefix("Rummy").strip()
        self._menu = Menu(title, rows, "Type, then" in keys, "←→" in keys, "\n".join(body))
        self._check_the_fit()
        return self._menu

    def _check_the_fit(self):
        scene = self.front.scene
        chosen = [*scene.rows()][scene.cursor :][:1]
        vital = [scene.text, *scene.notes(), _text(scene.dialogue.message)]
        vital += [part or "" for row in chosen for part in (row.name, row.about)]
        for size in SIZES:
            *body, keys = map(_text, self.front.rows(*size))
            shown = "".join("".join(body).split())
            if cut := [text for text in map(_drawn, vital) if "".join(text.split()) not in shown]:
                raise Fault(f"at {size} it cuts off {cut[0]!r}:\n" + "\n".join(body))
            if "…" in keys or (chosen and not any(row.startswith("  > ") for row in body)):
                raise Fault(f"at {size} it hides the cursor or the keys:\n" + "\n".join(body))

    def _go_to(self, name):
        place = [row.name for row in self._menu.rows].index(name)
        if place != self._cursor:
            for _ in range(abs(place - self._cursor)):
                self.front.key("down" if place > self._cursor else "up")
            self.read()

    def press(self, row):
        self._go_to(row.name)
        self.front.key("enter")

    def shown(self, name):
        return (row := self._menu.row(name)) and row.about

    def _step(self, name, key):
        self._go_to(name)
        self.front.key(key)
        self.read()
        return self.shown(name)

    def is_question(self, row):
        before = self.shown(row.name)
        if not self._menu.is_form or (then := self._step(row.name, "right")) == before:
            return False
        if (after := self._step(row.name, "left")) != before:
            raise Fault(f"'{row.name}' goes from '{before}' to '{then}', and back to '{after}'")
        return True

    def each_answer(self, row, every):
        """Going round comes back to the first answer, and shows no other twice."""
        seen = [self.shown(row.name)]
        while every and (answer := self._step(row.name, "right")) != seen[0]:
            if answer in seen:
                raise Fault(f"'{row.name}' goes from '{seen[-1]}' to '{answer}', which it had")
            seen.append(answer)
            yield answer
        if not every:
            yield self._step(row.name, "right")
            self._step(row.name, "left")
        yield seen[0]

    def give(self, name, answer):
        steps = (self._step(name, "right") for _ in range(_MOST_ANSWERS))
        if self.shown(name) != answer and answer not in steps:
            raise Fault(f"'{name}' no longer offers '{answer}'")


def _drawn(part):
    return _text(line(part))


def _text(spans):
    return "".join(span.text for span in spans)


READERS = {Console: ConsoleReader, Plain: PlainReader, Page: PageReader}
