"""The `gostop` command: one module a subcommand."""
