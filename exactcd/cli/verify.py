"""`exactcd verify`."""

from pathlib import Path

import click

from exactcd import api
from exactcd.cli.shared import FILE, echo_json, echo_lines, exact_option, json_option


@click.command("verify")
@click.argument("paths", nargs=-1, type=FILE, metavar="PATH...")
@click.option("--bank", is_flag=True, help="Verify the built-in problems.")
@click.option("--strict", is_flag=True, help="Fail on rounded values too.")
@click.option("-q", "--quiet", is_flag=True, help="Print only what fails, and the summary.")
@exact_option
@json_option
def command(paths: tuple[Path, ...], bank: bool, strict: bool, quiet: bool, exact: bool, as_json: bool) -> None:
    """Check the claims in problem files or folders, and say why a wrong one is wrong.

    \b
    Examples:
      exactcd verify homework.yaml
      exactcd verify chapters/ --strict --json
      exactcd verify --bank

    \b
    A problem file:
      objective: RSS/2 + lambda/2 * sum(b^2)
      lambda: 1
      intercept: no
      data: {y: [2, 1], x1: [1, 0], x2: [1, 1]}
      claims: {sweep1.beta: [1, 2/3], sweep2.objective: 19/27}
    """
    if not paths and not bank:
        raise click.UsageError("name a problem file or a folder, or use --bank")
    report = api.verify(*paths, *([api.bank()] if bank else []), strict=strict)
    if as_json:
        echo_json(report.as_json())
    else:
        summary = click.style(report.summary(), fg="green" if report else "red", bold=True)
        echo_lines([*report.lines(all_claims=not quiet, exact=exact), summary])
    raise SystemExit(0 if report else 1)
