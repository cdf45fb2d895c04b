import json

import pytest
from click.testing import CliRunner

from gostop_service import _core
from gostop_service.cli.main import main


@pytest.mark.parametrize("preset", _core.PRESETS)
def test_it_prints_one_json_line_about_whole_rounds(preset):
    result = CliRunner().invoke(main, ["bench", "--rules", preset, "--seconds", "0"])
    (line,) = result.stdout.splitlines()
    figures = json.loads(line)
    assert figures["rules"] == preset
    assert figures["actions_per_round"] > 10
    rate = figures["rounds"] / figures["seconds"]
    assert figures["rounds_per_second"] == pytest.approx(rate, rel=0.01)


def test_an_unknown_preset_is_refused_with_the_known_ones():
    result = CliRunner().invoke(main, ["bench", "--rules", "poker"])
    assert result.exit_code == 2
    assert "matgo_online" in result.stderr
