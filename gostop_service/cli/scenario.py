"""`gostop scenario`: ask the engine what happens in a position."""

import io

import click

from gostop_service import _core
from gostop_service.cli.engine_input import read_lines


@click.command("scenario")
@click.argument("file", type=click.File("rb"))
def command(file: io.BufferedIOBase) -> None:
    """Answer rules questions, one JSON object a line.

    FILE is - for standard input. The exit status is 1 if any scenario can't be run.
    """
    answered = refused = 0
    for line in read_lines(file):
        answer, ran = _core.answer_scenario(line)
        click.echo(answer.encode())
        answered += 1
        refused += not ran
    if not answered:
        click.echo("There were no scenarios to answer.", err=True)
    if refused:
        raise SystemExit(1)
