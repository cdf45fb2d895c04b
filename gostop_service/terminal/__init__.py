"""The game as a terminal shows it, played through `gostop_service.client`."""
