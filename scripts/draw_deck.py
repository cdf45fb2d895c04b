"""Draw the page's cards, or with --check fail if the files are stale."""

from deck.cards import all_cards
from outputs import ROOT, Outputs, write_or_check

FOLDER = ROOT / "gostop_service" / "web" / "page" / "deck"


def generate() -> Outputs:
    return {FOLDER / f"{code}.svg": picture for code, picture in all_cards().items()}


if __name__ == "__main__":
    write_or_check(__doc__, generate, remedy="python scripts/draw_deck.py")
