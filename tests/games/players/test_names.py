import pytest
import regex
from django.utils import translation

from games.base.text import name_key
from games.players.names import clean_name, friendly_name
from tests.factories import refused


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("  Quiet \u00a0 Otter\n", "Quiet Otter"),
        ("\ufeffZoe\u0308", "Zoë"),
        ("小狐", "小狐"),
        ("می\u200cروم", "می\u200cروم"),
        ("<b>Otter</b>", "<b>Otter</b>"),
    ],
)
def test_a_name_as_typed_reads_like_the_clean_form(db, typed, clean):
    assert clean_name(typed) == clean


@pytest.mark.parametrize(
    "name", ["a", "x" * 21, "nul\x00", "\u202egnp", "\ud800x", "\u3164\u3164", "!!", "\x1b[0m"]
)
def test_a_bad_name_is_refused(name):
    with refused("bad-text"):
        clean_name(name)


@pytest.mark.parametrize(
    "name", ["Computer, level 5", "Computer (Moth)", "ANONYMOUS", "ａｄｍｉｎ"]
)
def test_nobody_can_pass_for_the_site(name):
    with refused("name-taken"):
        clean_name(name)


@pytest.mark.parametrize(
    "label", ["(bot)", "[ BOT ]", "(b0t", "（ｂｏｔ）", "(b\u043et)", "(بوت)", "（机器人）"]
)
def test_nobody_can_pass_for_a_bot(label):
    with refused("name-taken"):
        clean_name(f"Ann {label}")


@pytest.mark.parametrize("name", ["Talbot", "Tin Bot", "Ann (botanist)", "Ann (no bot)", "Ann ()"])
def test_a_name_that_only_mentions_a_bot_is_allowed(db, name):
    assert clean_name(name) == name


def test_names_that_look_the_same_share_a_key():
    assert name_key("STRASSE") == name_key("Stra\u200dße") == name_key("ｓｔｒａｓｓｅ")


@pytest.mark.parametrize(
    ("language", "letters"),
    [("en", "[A-Za-z ]"), ("ar", r"[\p{Arabic} ]"), ("zh-hans", r"\p{Han}")]
    + [(language, r"[\p{Latin} ]") for language in ("de", "es", "pt-br")],
)
def test_a_guest_is_given_a_valid_name_in_their_language(db, language, letters):
    in_english = {friendly_name() for _ in range(300)}
    with translation.override(language):
        given = {friendly_name() for _ in range(300)}
        assert all(clean_name(name) == name for name in given)
    assert all(regex.fullmatch(f"{letters}+", name) for name in given)
    assert len(given) > 200
    assert language == "en" or given.isdisjoint(in_english)
