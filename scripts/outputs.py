"""What the generators share: each writes its files, or with --check fails if one is stale."""

import argparse
import difflib
import sys
from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
_LINES_SHOWN = 40

Outputs = Mapping[Path, str | None]
"""The text that each file should have, or None for one that shouldn't be there."""


def write_or_check(
    description: str | None, generate: Callable[[], Outputs], *, remedy: str = "make generate"
) -> None:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--check", action="store_true")
    check = parser.parse_args().check
    stale = {path: text for path, text in generate().items() if text != _read(path)}
    if check and stale:
        names = ", ".join(sorted(str(path.relative_to(ROOT)) for path in stale))
        sys.stderr.writelines(islice(_differences(stale), _LINES_SHOWN))
        sys.exit(f"Generated files are stale; run `{remedy}`: {names}")
    for path, text in stale.items():
        if text is None:
            path.unlink()
        else:
            path.parent.mkdir(exist_ok=True)
            path.write_text(text, "utf-8")


def _differences(stale: Outputs) -> Iterator[str]:
    for path, text in stale.items():
        old, new = ((version or "").splitlines(keepends=True) for version in (_read(path), text))
        yield from difflib.unified_diff(old, new, path.name, path.name, n=0)


def _read(path: Path) -> str | None:
    return path.read_text("utf-8") if path.exists() else None
