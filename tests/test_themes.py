"""Every colour comes from a theme, and each theme can be read."""

import re
from itertools import product

import pytest
from PIL import ImageColor

from tests.colours import LARGE_OR_GRAPHIC, TEXT, contrast
from tests.server import PROJECT
from tests.test_styles import STYLESHEETS, declarations, found

SITE_CSS = PROJECT / "cave/static/cave/site.css"
LIGHT, DARK = (
    dict(declarations(block))
    for block in re.findall(r"::backdrop (\{.*?\})", SITE_CSS.read_text(), flags=re.DOTALL)
)
THEMES = {"light": LIGHT, "dark": DARK}

NAMED = "|".join(ImageColor.colormap)
NUMERIC = r"#(?:[\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})\b|\b(?:rgba?|hsla?|hwb|(?:ok)?l(?:ab|ch))\("
IN_A_VALUE = re.compile(rf"{NUMERIC}|(?<![\w-])(?:{NAMED})(?![\w(-])", re.IGNORECASE)
IN_A_SCRIPT_OR_PAGE = re.compile(
    rf"""["'`](?:{NUMERIC})|(?:fill|stroke|color|background)\w*\W{{1,5}}(?:{NAMED})["'`]""",
    re.IGNORECASE,
)

INKS = "text", "muted", "x", "o", "warning", "good"
#: Each from the bottom up. The hazes are the ends of the page's gradients.
GROUNDS = [
    *(["page"], ["card"], ["raised"], ["current"], ["x-haze"], ["o-haze"]),
    *(["page", "x-wash"], ["card", "x-wash"]),
]


def has_a_literal_colour(name, value):
    # Google's button is the same in both themes.
    return name not in DARK and not name.startswith("--google-") and IN_A_VALUE.search(value)


def painted(theme, *layers):
    colour = (0, 0, 0)
    for name in layers:
        value = theme[f"--{name}"]
        if other := re.fullmatch(r"var\((.+)\)", value):
            value = theme[other[1]]
        *over, alpha = ImageColor.getcolor(value.replace("transparent", "#0000"), "RGBA")
        colour = [old + (new - old) * alpha / 255 for old, new in zip(colour, over, strict=True)]
    return colour


def test_the_themes_define_the_same_properties_and_nothing_else_does():
    assert LIGHT.keys() == DARK.keys()
    for path in set(STYLESHEETS) - {SITE_CSS}:
        assert found(lambda name, _: name in DARK, path.read_text()) == [], path.name


def test_no_stylesheet_has_a_colour_of_its_own():
    faults = {path.name: found(has_a_literal_colour, path.read_text()) for path in STYLESHEETS}
    assert {name: lines for name, lines in faults.items() if lines} == {}


def test_no_script_or_template_has_a_colour_of_its_own():
    sources = [*PROJECT.glob("*/static/**/*.js"), *PROJECT.glob("templates/**/*.html")]
    assert sources
    assert [path.name for path in sources if IN_A_SCRIPT_OR_PAGE.search(path.read_text())] == []


@pytest.mark.parametrize("wrong", ["#000", "#22E6FF14", "rgb(0 0 0 / 50%)", "0 0 1px white"])
def test_a_literal_colour_is_told_from_a_property(wrong):
    css = f"a {{ white-space: nowrap; color: var(--red); fill: CanvasText; --own: {wrong}; }}"
    assert found(has_a_literal_colour, css) == [f"--own: {wrong}"]


@pytest.mark.parametrize("wrong", ['pen.fillStyle = "red"', 'stroke="#fff"', "`hsl(${hue} 9% 9%)`"])
def test_a_literal_colour_is_told_from_a_private_name_and_a_word(wrong):
    assert IN_A_SCRIPT_OR_PAGE.search(wrong)
    assert not IN_A_SCRIPT_OR_PAGE.search('this.#add(gettext("green cell"), "#faq")')


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize(
    ("inks", "grounds", "least"),
    [
        (INKS, GROUNDS, TEXT),
        (["page"], [[ink] for ink in INKS], TEXT),  # filled buttons, counts and clocks
        (["line", "pointer"], [["page"], ["card"], ["raised"]], LARGE_OR_GRAPHIC),
        (["x", "o", "pointer"], [["card", "fault-wash"]], LARGE_OR_GRAPHIC),
        (["x", "o", "good"], [["card", "good-wash"]], LARGE_OR_GRAPHIC),
    ],
)
def test_each_colour_stands_out_from_what_it_is_drawn_on(theme, inks, grounds, least):
    colours = THEMES[theme]
    ratios = {
        f"{ink} on {ground}": contrast(painted(colours, ink), painted(colours, *ground))
        for ink, ground in product(inks, grounds)
    }
    assert {pair: ratio for pair, ratio in ratios.items() if ratio < least} == {}
