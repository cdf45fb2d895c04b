import pytest

from gostop_service.errors import RefusedError
from gostop_service.players.names import clean_name


@pytest.mark.parametrize(
    "name",
    ["김민준", "ليلى", "می\u200cخواهم", "क्षत्रिय", "Zoë O'Neil", "<b>&[red]", "👩‍👩‍👧‍👦" * 20, "7"],
)
def test_a_name_in_any_script_is_kept(name):
    assert clean_name(name, 20) == name


@pytest.mark.parametrize(
    ("typed", "name"),
    [("\ufeff  Min \t Jun\r\n", "Min Jun"), ("\u1100\u1161", "가"), ("\u200fليلى\u200e", "ليلى")],
)
def test_what_keyboards_add_is_taken_off(typed, name):
    assert clean_name(typed, 20) == name


@pytest.mark.parametrize(
    ("name", "problem"),
    [
        ("a\x1b[2J", "U\\+001B"),
        ("a\x00", "U\\+0000"),
        ("\u202egnp.exe", "U\\+202E"),
        ("\u3164\u2800", "no visible"),
        ("\u200b", "no visible"),
        ("가" * 21, "longer than 20"),
        ("a" + "\u0301" * 30, "too many marks"),
    ],
)
def test_a_name_that_would_disturb_a_screen_is_refused(name, problem):
    with pytest.raises(RefusedError, match=problem):
        clean_name(name, 20)
