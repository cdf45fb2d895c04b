"""`gostop verify`: check a round's record, offline."""

import io

import click

from gostop_service import _core
from gostop_service.cli.engine_input import read_text

_COMMITMENT_BYTES = 32


def _parse_commitment(ctx: click.Context, param: click.Parameter, text: str | None) -> bytes | None:
    if text is None:
        return None
    try:
        commitment = bytes.fromhex(text.strip().lower().removeprefix("0x"))
    except ValueError:
        commitment = b""
    if len(commitment) != _COMMITMENT_BYTES:
        raise click.BadParameter(f"must be {2 * _COMMITMENT_BYTES} hex digits")
    return commitment


@click.command("verify")
@click.argument("file", type=click.File("rb"))
@click.option(
    "--commitment",
    metavar="HEX",
    callback=_parse_commitment,
    help="The commitment that you saw before the deal.",
)
def command(file: io.BufferedIOBase, commitment: bytes | None) -> None:
    """Check a round's record against its commitment.

    FILE is - for standard input. If anything is wrong, says what and exits with status 1.
    """
    try:
        click.echo(_core.verify_record(read_text(file), commitment))
    except ValueError as error:
        raise click.ClickException(f"The record fails: {error}") from None
