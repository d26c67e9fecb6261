"""What `verify` does."""

import json
import os
import sys
import textwrap
from collections.abc import Sequence
from pathlib import Path

import click

from p2p_rummy.errors import RummyError
from p2p_rummy.log.audit import Finding
from p2p_rummy.report.account import account
from p2p_rummy.report.record import Record
from p2p_rummy.report.verify import examine, summarise
from p2p_rummy.text import clean


def verify_logs(paths: Sequence[Path], as_json: bool, html: Path | None) -> Finding:
    if html and any(os.path.exists(p) and os.path.exists(html) and html.samefile(p) for p in paths):
        raise click.BadParameter("that is the log itself. Name another file.", param_hint="--html")
    record = Record(keep_hands=html is not None)
    if sys.stderr.isatty():
        size = sum(os.path.getsize(path) for path in paths if os.path.isfile(path))
        bar = click.progressbar(
            length=size, label="Checking", file=sys.stderr, update_min_steps=size // 100
        )
        with bar:
            finding = examine(paths, bar.update, record.observe)
            bar.finish()
            bar.render_progress()
    else:
        finding = examine(paths, None, record.observe)
    report(finding, record, as_json)
    if html:
        _write_page(html, finding, record)
    return finding


def report(finding: Finding, record: Record, as_json: bool) -> None:
    result = summarise(finding)
    if as_json:
        removed = [removal._asdict() for removal in result.removed]
        click.echo(json.dumps(vars(result) | {"removed": removed}))
        return
    click.echo(f"{result.verdict}: {result.reason}")
    if paragraphs := account(finding, record):
        for paragraph in paragraphs:
            click.echo("\n" + textwrap.fill(paragraph, 79))
        click.echo(f"\nHead: {result.head}")


def _write_page(path: Path, finding: Finding, record: Record) -> None:
    from p2p_rummy.report.page import render

    try:
        path.write_text(render(finding, record), encoding="utf-8", errors="replace")
    except OSError as error:
        raise RummyError(
            f"Can't write the page to {clean(str(path))}: {error.strerror}. Name another file."
        ) from None
