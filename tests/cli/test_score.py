import json
import shlex

import pytest
from click.testing import CliRunner

from gostop_service.cli.main import main

THREE_PLAYERS = (
    "--rules gostop 1b 3b 8b 9a 1j 1k 2j 2k 3j 3k 4j 4k --against '5j 5k' --against '11b 6j'"
    " --gos 3 --loser-go 2 --shaken 3 --carry 2"
)


def score(arguments):
    return CliRunner().invoke(main, ["score", *shlex.split(arguments)])


@pytest.mark.parametrize(
    ("arguments", "points"),
    [
        ("01B 03B 12B", 2),
        ("--rules quick 01B 03B 12B", 3),
        ("--rules ' QUICK ' 1b,3B, ' 12b'", 3),
        ("""--rules '{"preset": "matgo", "rain_three": 1}' 01B 03B 12B""", 1),
        ("01J", 0),
    ],
)
def test_a_pile_is_scored_under_the_rules_given(arguments, points):
    assert json.loads(score(f"--json {arguments}").stdout)["score"] == points


def test_a_settlement_is_explained_line_by_line():
    assert [" ".join(line.split()) for line in score(THREE_PLAYERS).stdout.splitlines()] == [
        "brights (3) 3",
        "junk (10) 1",
        "the cup counts as two junk",
        "Score 4",
        "go +3",
        "go x2",
        "carry x2",
        "shake (month 3) x2",
        "Loser 1",
        "pi-bak x2",
        "gwang-bak x2",
        "paid by loser 2 224",
        "Loser 2",
        "pi-bak x2",
        "pays 112",
        "The winner collects 336",
    ]


def test_a_settlement_in_json():
    arguments = "--json --rules matgo_online 2a 4a 8a 1r 2r 3r --against '' --bombed 02,4"
    assert json.loads(score(f"{arguments} --loser-go 1").stdout) == {
        "score": 8,
        "lines": [
            {"kind": "godori", "count": 3, "points": 5},
            {"kind": "hongdan", "count": 3, "points": 3},
        ],
        "junk_worth": 0,
        "cup_as_junk": False,
        "go_points": 0,
        "multipliers": [
            {"kind": "bomb", "factor": 2, "month": 2},
            {"kind": "bomb", "factor": 2, "month": 4},
        ],
        "debts": [
            {"loser": 1, "multipliers": [{"kind": "go_bak", "factor": 2}], "points": 64, "payer": 1}
        ],
        "total": 64,
    }


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("05B", "unknown card '05B'"),
        ("1b 01B", "01B is listed twice"),
        ("X3", "X3 is not in the deck"),
        ("""--rules '{"preset": "matgo", "target": 0}' 01B""", "target"),
        ("01B --gos 1", "--against"),
        ("01B 03B 08B --against 01J", "under the target of 7"),
        ("--rules gostop 01B 03B 08B --against 01J", "played by 3, not 2"),
        ("--rules quick 01B 03B 08B --against 01J --loser-go 2", "gos"),
        ("01B --against 01J --shaken may", "--shaken"),
    ],
)
def test_bad_input_is_refused_with_its_cause(arguments, cause):
    result = score(arguments)
    assert result.exit_code != 0
    assert result.stdout == ""
    assert cause in result.stderr
