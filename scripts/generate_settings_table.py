"""Write the table in docs/settings.md from the settings, or with --check fail if it is stale."""

import argparse
import sys
from pathlib import Path

from gostop_service.cli.setting_flags import default_of, flag_of
from gostop_service.settings import Settings

PAGE = Path(__file__).resolve().parent.parent / "docs" / "settings.md"
HEADER = "| Flag | Default | Meaning |\n|---|---|---|\n"
# The first setting of each group.
GROUPS = {
    "listen": "Running",
    "workers": "Clusters",
    "tls_cert": "Security",
    "move_timeout_seconds": "Clocks",
    "max_message_bytes": "Limits",
}


def table() -> str:
    rows = []
    for setting, field in Settings.model_fields.items():
        if setting in GROUPS:
            rows.append(f"| **{GROUPS[setting]}** | | |\n")
        unit = " s" if setting.endswith("_seconds") else ""
        rows.append(f"| `{flag_of(setting)}` | {default_of(field)}{unit} | {field.description} |\n")
    return HEADER + "".join(rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    check = parser.parse_args().check
    found = PAGE.read_text()
    before, _, rest = found.partition(HEADER)
    wanted = before + table() + rest[rest.index("\n## ") :]
    if check and found != wanted:
        sys.exit(f"{PAGE.name} is stale; run `make generate`")
    PAGE.write_text(wanted)


if __name__ == "__main__":
    main()
