"""What releases have promised, and the tests that hold later ones to it. See docs/stability.md."""
