import hashlib
import json

import pytest
from click.testing import CliRunner

from gostop_service import _core
from gostop_service.cli.main import main

SEED = b"a seed of exactly thirty-two b.."
COMMITMENT = hashlib.sha256(SEED).hexdigest()


@pytest.fixture
def record():
    rules = _core.Rules.parse("gostop")
    game = _core.Round.deal(rules, seats=range(4), dealer=None, carry=1, seed=SEED, cuts={2: b"hi"})
    while game.phase != "over":
        game = game.apply(game.greedy())
    return game.record_json()


def verify(data, *options):
    return CliRunner().invoke(main, ["verify", "-", *options], input=data)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_sound_record_passes_however_it_was_saved(record, encoding):
    result = verify(record.replace("\n", "\r\n").encode(encoding))
    assert result.exit_code == 0
    assert result.stdout.startswith("The record is sound")
    assert COMMITMENT in result.stdout
    assert "seat 2 6869" in result.stdout


def test_the_published_commitment_is_compared(record):
    assert "as published" in verify(record, "--commitment", f" {COMMITMENT.upper()} ").stdout
    other = verify(record, "--commitment", "ab" * 32)
    assert other.exit_code == 1
    assert "not the published abab" in other.stderr
    assert "64 hex digits" in verify(record, "--commitment", "abc").stderr


def test_a_tampered_record_fails_with_the_cause(record):
    result = verify(json.dumps(json.loads(record) | {"cuts": {"2": "6868"}}))
    assert (result.exit_code, result.stdout) == (1, "")
    assert "the deal is wrong" in result.stderr


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "not JSON"), (b"\x89PNG", "not UTF-8"), (b" " * 10**6, "limit")],
    ids=["empty", "binary", "huge"],
)
def test_a_file_that_is_no_record_fails_with_the_cause(data, cause):
    result = verify(data)
    assert result.exit_code == 1
    assert cause in result.stderr
