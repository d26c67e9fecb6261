"""The `verify` command."""

import json
from collections.abc import Sequence
from pathlib import Path

import click

from p2p_rummy.log.audit import Finding
from p2p_rummy.report.verify import examine, summarise


def verify_logs(paths: Sequence[Path], as_json: bool, html: Path | None) -> Finding:
    finding = examine(paths)
    report(finding, as_json)
    return finding


def report(finding: Finding, as_json: bool) -> None:
    result = summarise(finding)
    if as_json:
        removed = [removal._asdict() for removal in result.removed]
        click.echo(json.dumps(vars(result) | {"removed": removed}))
    else:
        click.echo(f"{result.verdict}: {result.reason}")
