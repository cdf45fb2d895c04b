"""Programs that some tests need and that pip doesn't install."""

import os
import shutil

import pytest


def require(program):
    """Return the program's path. Without it the test skips, except in CI, where it fails."""
    if path := shutil.which(program) or shutil.which(program, path="/usr/sbin"):
        return path
    if os.environ.get("CI"):
        pytest.fail(f"{program} is not on PATH, and CI must not skip its tests", pytrace=False)
    pytest.skip(f"{program} is not on PATH")
