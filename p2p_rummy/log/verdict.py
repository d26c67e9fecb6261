"""The verdicts on a log. They stand apart so that the first menu need not load the referee."""

from typing import Literal

Verdict = Literal["fair", "damaged", "cheated", "forked", "unreadable", "unfinished", "contested"]
