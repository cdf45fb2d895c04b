"""The `gostop` command: one module a subcommand, and the parts that they are built of."""
