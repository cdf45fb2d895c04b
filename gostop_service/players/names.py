"""Display names: any script, and nothing that could disturb the screen that shows them."""

import unicodedata

import regex

from gostop_service.errors import invalid_field

# The longest emoji has ten code points; more on one character is a tower of accents.
_MAX_CODE_POINTS_A_CHARACTER = 10
# Keyboards and clipboards add these unseen: a BOM, a zero-width space and direction marks.
_STRAYS = regex.compile("[\ufeff\u200b\u200e\u200f\u061c]")
# Controls and direction overrides. Joiners and tags stay: Persian, Hindi and emoji need them.
_FORBIDDEN = regex.compile(r"(?![\u200c\u200d\U000e0020-\U000e007f])[\p{Cc}\p{Cf}\p{Co}]")
_VISIBLE = regex.compile(r"(?![\p{Default_Ignorable_Code_Point}\u2800])[\p{L}\p{N}\p{P}\p{S}]")


def normalize(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", _STRAYS.sub("", text)).split())


def clean_name(text: str, max_length: int) -> str:
    """Return a name in its stored form, or refuse it. Length counts characters as people do."""
    name = normalize(text)
    if forbidden := _FORBIDDEN.search(name):
        code = ord(forbidden[0])
        raise invalid_field("display_name", f"has the unprintable character U+{code:04X}")
    if not _VISIBLE.search(name):
        raise invalid_field("display_name", "has no visible character")
    characters = regex.findall(r"\X", name)
    if len(characters) > max_length:
        raise invalid_field("display_name", f"is longer than {max_length} characters")
    if max(map(len, characters)) > _MAX_CODE_POINTS_A_CHARACTER:
        raise invalid_field("display_name", "has too many marks on one character")
    return name
