import json
import os
import pty
import random
import signal
import statistics
import subprocess
import sys

import pytest
from click.testing import CliRunner

from gostop_service import _core
from gostop_service.cli.arena_totals import Ratio
from gostop_service.cli.main import main


def run(*args):
    return CliRunner().invoke(main, ["arena", *map(str, args)])


def report(*args):
    result = run(*args, "--json")
    assert (result.exit_code, result.stderr) == (0, "")
    return json.loads(result.stdout)


def outcome(*args):
    return {key: value for key, value in report(*args).items() if "cpu" not in key}


@pytest.mark.parametrize("preset", _core.PRESETS)
def test_greedy_beats_random(preset):
    result = report("greedy", "random", "--rules", preset, "--rounds", 1200)
    assert result["points_per_round_interval"][0] > 0
    assert result["win_share_interval"][0] > 1 / result["seats"]


@pytest.mark.parametrize("seats", [3, 4, 5, 6])
def test_a_bot_is_exactly_even_with_itself(seats):
    result = report("random", "random", "--rules", "gostop", "--seats", seats, "--rounds", 240)
    assert result["points_per_round_interval"] == [0, 0]
    assert result["win_share"] == 1 / seats


def test_with_two_seats_swapping_the_bots_mirrors_the_result():
    one, other = (
        report(*bots, "--rounds", 60) for bots in [("easy", "greedy"), ("greedy", "easy")]
    )
    assert one["points_per_round"] == -other["points_per_round"] != 0
    assert one["win_share"] == pytest.approx(1 - other["win_share"])
    assert one["a_cpu_ms_per_decision"] > 0


def test_the_result_depends_on_the_seed_and_not_on_the_threads():
    match = ("easy", "random", "--rounds", 60)
    alone = outcome(*match, "--threads", 1)
    assert alone == outcome(*match, "--threads", 5)
    assert alone["points_per_round"] != outcome(*match, "--seed", 1)["points_per_round"]


def test_the_interval_counts_deals_and_not_rounds():
    rules = _core.Rules.parse("matgo")
    means = [
        _core.play_arena_deal(rules, "greedy", "random", seats=2, seed=0, number=number)[0] / 2
        for number in range(100)
    ]
    mean, margin = statistics.mean(means), 1.959964 * statistics.stdev(means) / 10
    result = report("greedy", "random", "--rounds", 200)
    assert result["points_per_round"] == pytest.approx(mean)
    assert result["points_per_round_interval"] == pytest.approx([mean - margin, mean + margin])


def test_a_win_shares_interval_holds_the_truth_95_times_in_100():
    rng, held = random.Random(1), 0
    for _ in range(1000):
        share = Ratio()
        for _ in range(200):
            # A deal's rounds all go the same way, so that counting rounds would be too bold.
            decided = rng.randrange(4)
            share.add(decided * (rng.random() < 0.6), decided)
        least, most = share.interval()
        held += least <= 0.6 <= most
    assert 930 <= held <= 970


def test_rounds_are_rounded_up_to_whole_deals_and_a_few_get_no_interval():
    result = report("greedy", "random", "--rules", "gostop", "--rounds", 10)
    assert (result["rounds"], result["deals"]) == (12, 4)
    assert result["points_per_round_interval"] is None


def test_house_rules_that_nobody_can_win_have_no_win_share():
    rules = '{"preset": "matgo", "target": 100, "four_in_hand": "none"}'
    assert report("greedy", "random", "--rules", rules, "--rounds", 60)["win_share"] is None
    assert "no round had a winner" in run("greedy", "random", "--rules", rules).stdout


def test_the_summary_has_the_figures_of_the_json():
    result, text = report("greedy", "random"), run("Greedy", "RANDOM").stdout
    assert "greedy against random: matgo, 2 seats, 1,000 rounds, seed 0" in text
    assert f"{result['points_per_round']:+.2f} (95%: " in text
    assert f"{result['win_share']:.1%} (95%: " in text


@pytest.mark.parametrize(
    ("args", "complaint"),
    [
        (["master", "greedy"], "'expert'"),
        (["easy", "greedy", "--seats", 3], "matgo deals in 2 seats, not 3"),
        (["easy", "greedy", "--rules", "gostop", "--seats", 0], "3 to 6 seats, not 0"),
        (["easy", "greedy", "--rounds", 0], "--rounds"),
        (["easy", "greedy", "--seed", -1], "--seed"),
    ],
)
def test_bad_arguments_are_refused_with_the_cause(args, complaint):
    result = run(*args)
    assert result.exit_code == 2
    assert complaint in result.stderr


def test_a_terminal_shows_progress_and_ctrl_c_ends_the_match():
    screen, terminal = pty.openpty()
    # A test run in the background inherits SIGINT ignored.
    program = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler);"
        "from gostop_service.cli.main import main; main()"
    )
    with subprocess.Popen(
        [sys.executable, "-c", program, "arena", "easy", "greedy", "--rounds", "1000000"],
        stdout=subprocess.PIPE,
        stderr=terminal,
        env=os.environ | {"TERM": "xterm", "COLUMNS": "120"},
    ) as process:
        os.close(terminal)
        try:
            shown = b""
            while b"/1000000" not in shown:
                shown += os.read(screen, 4096)
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=60)[0] == b""
            assert process.returncode == 1
        finally:
            process.kill()
            os.close(screen)
