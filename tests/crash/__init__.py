"""Real `gostop serve` processes, killed and starved, and held to what their players saw."""
