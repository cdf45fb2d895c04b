"""Draw the page's cards, or with --check fail if the files are stale."""

import argparse
import sys
from pathlib import Path

from deck.cards import all_cards

FOLDER = Path(__file__).resolve().parent.parent / "gostop_service" / "web" / "page" / "deck"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    check = parser.parse_args().check
    wanted = {FOLDER / f"{code}.svg": picture for code, picture in all_cards().items()}
    stale = [path for path in wanted if not path.exists() or path.read_text() != wanted[path]]
    if check and stale:
        sys.exit(f"{len(stale)} cards are stale; run `python scripts/draw_deck.py`")
    FOLDER.mkdir(exist_ok=True)
    for path in stale:
        path.write_text(wanted[path])


if __name__ == "__main__":
    main()
