"""Reading the small text files that settings name, however an editor saved them."""

import codecs
from pathlib import Path

from gostop_service.errors import StartupError

_MAX_BYTES = 1 << 20


def read_text(path: Path, flag: str) -> str:
    """Return a file's lines without a BOM, CRs, blank lines or spaces at their ends."""
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_BYTES + 1)
    except OSError as error:
        raise StartupError(f"{flag}: can't read {path}: {error.strerror}") from error
    if len(data) > _MAX_BYTES:
        raise StartupError(f"{flag}: {path} is larger than 1 MiB")
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = data.decode("utf-16" if wide else "utf-8-sig", errors="replace")
    return "".join(f"{line.strip()}\n" for line in text.splitlines() if line.strip())
