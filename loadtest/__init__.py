"""The load tests and benchmarks. Run them from the root of the repository."""

import sys
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# After a plain `pip install .` the source folder has no engine, and must not hide the wheel.
if not any((ROOT / "gostop_service" / f"_core{end}").exists() for end in EXTENSION_SUFFIXES):
    sys.path.sort(key=lambda entry: Path(entry).resolve() == ROOT)
