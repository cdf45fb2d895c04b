"""People, away from any table: sign-in, names, wallets and levels."""
