"""The `gostop` entry point."""

import importlib

import click

_COMMANDS = (
    *("serve", "play", "replay", "score", "scenario", "verify", "bench", "arena"),
    *("audit", "backup", "copy", "admin"),
)


class _LazyGroup(click.Group):
    """Imports only the command that is run, so that `gostop score` doesn't wait for gRPC."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"{__package__}.{cmd_name}").command
        return command


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="gostop-service")
def main() -> None:
    """Serve, play and check Go-Stop, Korea's flower-card game."""
