"""The commands about rules."""

import json
import sys
import textwrap
from pathlib import Path
from typing import TYPE_CHECKING

import click

from p2p_rummy.cli.options import complete_rules, home_option, json_option, read_rules
from p2p_rummy.errors import RulesError
from p2p_rummy.text import clean
from p2p_rummy.words.messages import say

if TYPE_CHECKING:
    from p2p_rummy.rules.judge import Ruling

_MAX_CASES_BYTES = 16 * 1024 * 1024


@click.command()
@click.argument("source", default="contract", metavar="[NAME|FILE]", shell_complete=complete_rules)
@click.option("--toml", "as_file", is_flag=True, help="Print them as a file to edit.")
@home_option
def rules(source: str, as_file: bool, home: Path | None) -> None:
    """Print a game's rules in plain words."""
    from p2p_rummy.words.house.prose import describe, differences
    from p2p_rummy.words.house.writing import as_toml
    from p2p_rummy.words.lines import as_text

    loaded = read_rules(source, home)
    if as_file:
        # TOML is always UTF-8, whatever the console's encoding is.
        sys.stdout.buffer.write(as_toml(loaded).encode())
        return
    click.echo(loaded.name)
    differs = say("How it differs from {preset}", preset=loaded.based_on)
    sections = {differs: list(differences(loaded).values())} | describe(loaded)
    for heading, paragraphs in sections.items():
        if paragraphs:
            click.echo(f"\n{heading}")
        for text in map(as_text, paragraphs):
            click.echo(textwrap.fill(text, 79, initial_indent="  ", subsequent_indent="    "))


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@json_option
def judge(file: Path, as_json: bool) -> None:
    """Play moves from written positions, and say which are legal."""
    from p2p_rummy.rules.judge import judge_cases
    from p2p_rummy.store.rulesfile import in_file, read_toml
    from p2p_rummy.words.lines import in_english

    document = read_toml(file, _MAX_CASES_BYTES)
    try:
        judgements = judge_cases(document)
    except RulesError as error:
        raise in_file(file, error) from None
    for judgement in judgements:
        result = judgement.as_json(in_english)
        as_data, advice = _hint(judgement) if judgement.wants_a_hint else (None, None)
        if judgement.wants_a_hint:
            result["hint"] = as_data
        if as_json:
            click.echo(json.dumps(result))
            continue
        click.echo(clean(judgement.name))
        for number, move in enumerate(judgement.moves[: judgement.refused], 1):
            legal = say("{move}: legal", move=clean(move))
            refused = say("{move}: refused. {why}", move=clean(move), why=judgement.reason)
            click.echo(f"  {refused if number == judgement.refused else legal}")
        if result["points"] is not None:
            over = say("The hand is over. Points: {points}", points=str(result["points"]))
            click.echo(f"  {over}")
        if advice:
            click.echo(f"  {advice}")


def _hint(ruling: "Ruling") -> tuple[dict[str, str] | None, object]:
    """Return the hint for the seat that is to move, as JSON and in words. A hand may be over."""
    from p2p_rummy.bots.advice import advise
    from p2p_rummy.words.hints import hint, why_in_english

    if not (view := ruling.view()):
        return None, None
    move, claims = advise(view)
    return {"move": str(move), "why": why_in_english(claims)}, hint(move, claims)


COMMANDS = (rules, judge)
