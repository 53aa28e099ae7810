import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.base.text import normalize_text

MARKS = "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u2066\u2067\u2068\u2069"
OTHER_DEBRIS = "\ufeff\u200b\u00ad\u2060\u2063\ufffc\U000e0041"
WHOLE = [
    "שלום!",
    "می\u200cروم",
    "ශ්\u200dරී",
    "അവന്\u200d",
    "ᠬᠠᠷ\u180eᠠ",
    "葛\U000e0100城",
    "👩🏽\u200d💻",
    "🏳\ufe0f\u200d🌈",
    "❤\ufe0f",
    "1\ufe0f\u20e3",
    "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
]


@pytest.mark.parametrize("text", WHOLE)
def test_debris_goes_and_what_scripts_and_emoji_need_stays(text):
    assert normalize_text(text) == text
    for debris in MARKS + OTHER_DEBRIS:
        assert normalize_text(f"{debris}{text}{debris} {debris} ok{debris}") == f"{text} ok"


@pytest.mark.parametrize("text", ["\u200d", "\ufe0f \u200c", "\u3164", "\u2800", "\u200f\u200d"])
def test_text_that_shows_nothing_is_empty(text):
    assert normalize_text(text) == ""


@given(st.text("ae\u0301 \nя👩\u200d\ufe0f\u2800" + MARKS + OTHER_DEBRIS, max_size=12))
def test_no_mark_or_stray_space_is_ever_left(text):
    clean = normalize_text(text)
    assert not set(clean) & set(MARKS + OTHER_DEBRIS)
    assert clean == " ".join(clean.split())
