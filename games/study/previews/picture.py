"""The picture of a board that a link shows in a chat or a feed."""

import io
import textwrap
from functools import lru_cache

import regex
from django.contrib.staticfiles import finders
from PIL import Image, ImageChops, ImageColor, ImageDraw, ImageFilter, ImageFont

from games.engine import MOVES, Mark, Move, Position
from games.engine.geometry import BOARD, CELL, GAP, Point, board_centre, cell_centre
from games.engine.position import OPEN, TIED

SIZE = 1200, 630
BOARD_PIXELS, MARGIN = 550, 40
TEXT_LEFT, CAPTION_LETTERS = BOARD_PIXELS + 2.5 * MARGIN, 28
TITLE_LINE = 90

PAGE, CARD, EDGE, LINE = "#0b0d1a", "#14172b", "#272c4f", "#6670a8"
TEXT, MUTED = "#eef0ff", "#a3aad0"
COLOURS = {Mark.X.value: "#22e6ff", Mark.O.value: "#ff4fd8", TIED: MUTED}

_UNITS = 3 * BOARD + 2 * GAP
_SCALE = 2 * BOARD_PIXELS / _UNITS  # Pillow does not smooth edges, so draw large and shrink


@lru_cache(maxsize=64)
def draw_picture(
    position: Position, last_move: str, title: str, caption: str, site_name: str
) -> bytes:
    """A PNG. It holds no names, and no words in a script that the site's typeface lacks."""
    picture = Image.new("RGB", SIZE, PAGE)
    if _can_write(title + caption):
        picture.paste(_board(position, last_move), (MARGIN, MARGIN))
        pen = ImageDraw.Draw(picture)
        spare = 0 if "\n" in title else TITLE_LINE // 2
        if _can_write(site_name):
            _write(pen, 150 + spare, site_name, COLOURS[Mark.X], size=36, weight=600)
        _write(pen, 205 + spare, title, TEXT, size=80, weight=700)
        lines = textwrap.fill(caption, CAPTION_LETTERS)
        _write(pen, 410 - spare, lines, MUTED, size=40, weight=400)
    else:
        picture.paste(_board(position, last_move), ((SIZE[0] - BOARD_PIXELS) // 2, MARGIN))
    file = io.BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


def _board(position: Position, last_move: str) -> Image.Image:
    image = Image.new("RGB", (2 * BOARD_PIXELS,) * 2, PAGE)
    pen = ImageDraw.Draw(image)
    for board in range(9):
        _plate(pen, position, board)
    for move in MOVES:
        if mark := position[move]:
            colour = COLOURS[mark] if position.boards[move.board] == OPEN else _faded(mark, 0.25)
            _mark(pen, mark, cell_centre(move), 8, 3, colour)
    for board, state in enumerate(position.boards):
        if state != OPEN:
            _mark(pen, state, board_centre(board), 26, 8, COLOURS[state])
    if position.outcome and (line := position.outcome.line):
        _stroke(pen, board_centre(line[0]), board_centre(line[2]), 5, TEXT)
    elif last_move:
        box = _square(cell_centre(Move.parse(last_move)), 13)
        pen.rounded_rectangle(box, 6 * _SCALE, outline=TEXT, width=4)
    image = image.reduce(2)
    glow = image.point(lambda level: max(0, level - 128)).filter(ImageFilter.BoxBlur(6))
    return ImageChops.screen(image, glow.filter(ImageFilter.BoxBlur(6)))


def _plate(pen: ImageDraw.ImageDraw, position: Position, board: int) -> None:
    state, (x, y) = position.boards[board], board_centre(board)
    fill = CARD if state in (OPEN, TIED) else _faded(state, 0.08)
    is_playable = any(move.board == board for move in position.legal_moves)
    outline = COLOURS[position.turn] if is_playable else None
    pen.rounded_rectangle(_square((x, y), BOARD / 2), 8 * _SCALE, fill, outline, width=5)
    colour, reach = LINE if state == OPEN else EDGE, 1.5 * CELL
    for step in (-CELL / 2, CELL / 2):
        down, across = (
            (x + step, y - reach, x + step, y + reach),
            (x - reach, y + step, x + reach, y + step),
        )
        for line in down, across:
            pen.line([value * _SCALE for value in line], colour, width=3)


def _mark(
    pen: ImageDraw.ImageDraw, mark: str, centre: Point, reach: float, width: float, colour: str
) -> None:
    x, y = centre
    if mark == Mark.O:
        box = _square(centre, reach + 1 + width / 2)
        pen.ellipse(box, outline=colour, width=round(width * _SCALE))
        return
    for rise in (-reach, reach):
        left, right = (y - rise, y + rise) if mark == Mark.X else (y + 0.4 * rise,) * 2
        _stroke(pen, (x - reach, left), (x + reach, right), width, colour)


def _stroke(pen: ImageDraw.ImageDraw, start: Point, end: Point, width: float, colour: str) -> None:
    pen.line([value * _SCALE for value in (*start, *end)], colour, round(width * _SCALE))
    for point in start, end:
        pen.ellipse(_square(point, width / 2), colour)


def _square(centre: Point, reach: float) -> list[float]:
    return [(value + offset) * _SCALE for offset in (-reach, reach) for value in centre]


def _faded(mark: str, share: float) -> str:
    channels = zip(ImageColor.getrgb(COLOURS[mark]), ImageColor.getrgb(CARD), strict=True)
    return "#" + "".join(f"{round(share * a + (1 - share) * b):02x}" for a, b in channels)


def _can_write(text: str) -> bool:
    return bool(regex.fullmatch(r"[\p{ASCII}\p{Latin_1_Supplement}‘’“”„–…]*", text))


def _write(
    pen: ImageDraw.ImageDraw, top: int, text: str, colour: str, *, size: int, weight: int
) -> None:
    """Write a text, smaller than asked if it would not fit."""
    width = pen.textbbox((0, 0), text, _font(size, weight))[2]
    fitting = min(size, int(size * (SIZE[0] - MARGIN - TEXT_LEFT) / max(width, 1)))
    pen.text((TEXT_LEFT, top), text, colour, _font(fitting, weight))


def _font(size: int, weight: int) -> ImageFont.FreeTypeFont:
    font = ImageFont.truetype(str(finders.find("cave/fonts/outfit.woff2")), size)
    font.set_variation_by_axes([weight])
    return font
