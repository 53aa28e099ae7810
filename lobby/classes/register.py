"""Finding the first names in a class's list, as it was pasted from a spreadsheet or a register."""

import csv
from collections.abc import Callable
from itertools import zip_longest

import regex

from games.base.text import name_key, normalize_text

#: In order of preference, since "Smith, Ann" may be one cell of a row that tabs divide.
_DELIMITERS = "\t;|,"
_AS_ASCII = str.maketrans("，、،；؛", ",,,;;")
_NO_PART_OF_A_NAME = regex.compile(
    r"^(?:\(?\d+\s*[.):．-]\s*|\d+\s+|[-–•*·]\s*)"  # a number or a bullet
    r"| (?:\(.*|[-–] .*|\d+[./-]\d+[./-]\d+.*|\S*@.*)"  # a note, a date or an address
)
# "Abd" and "Abu" are no names without the word that follows.
_WORD = regex.compile(r"(?:(?:عبد|[أا]بو) )?\S+")
_NO_NAME = regex.compile(r"@|^\P{L}*$|^\d|\d{3}|\d\D+\d")

_FIRST_NAME_HEADING = regex.compile(
    r"(?:(?:pupil|student|child|legal|preferred)(?:['’]?s)? )?(?:(?:first|given) ?|fore)names?"
    r"|preferred name|vornamen?|rufname|nombres?(?: de pila)?|primeiro nome|الاسم الأول|名"
)
_OTHER_HEADING = regex.compile(
    r"(?:(?:pupil|student|child|full|last|family)(?:['’]?s)? ?)?names?|surnames?|pupils?|students?"
    r"|namen|nachname|familienname|schüler(?:\W?in(?:nen)?)?|apellidos?|alumn[oa]s?(?:/as?)?"
    r"|estudiantes?|nombre completo|nomes?(?: completo)?|sobrenome|alun[oa]s?"
    r"|الاسم|الأسماء|(?:اسم )?(?:الطالب|التلميذ)ة?|姓名|名字|学生(?:姓名)?|姓"
)


def read_register(text: str) -> list[list[str]]:
    """Each list of names that the text may mean, the likeliest first.

    They are guesses, for the teacher to check: no rule tells a surname or a heading from a name.
    """
    rows = _rows_of(text)
    if len(rows) == 1:  # a row of names, or one pupil's line of a register
        rows = [[cell] for cell in rows[0]]
    headings, rows = _without_headings(rows)
    columns = list(zip_longest(*rows, fillvalue=""))
    # Headings that are fewer or more than the columns may stand over any of them.
    labelled = zip(headings, columns, strict=True) if len(headings) == len(columns) else ()
    headed = [cells for heading, cells in labelled if _FIRST_NAME_HEADING.fullmatch(heading)]
    lists: list[list[str]] = []
    for cells in headed or filter(_holds_names, columns):
        lists += [one for one in _readings_of(list(filter(_is_name, cells))) if one not in lists]
    return lists


def _rows_of(text: str) -> list[list[str]]:
    if text.count('"') % 2:  # a stray one would swallow the lines that follow
        text = text.replace('"', "")
    lines = [line for line in text.translate(_AS_ASCII).splitlines() if normalize_text(line)]
    dividing = (one for one in _DELIMITERS if 2 * sum(one in line for line in lines) >= len(lines))
    delimiter = next(dividing, "\t")
    rows = csv.reader((f"{line}\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    cells = ([_NO_PART_OF_A_NAME.sub("", normalize_text(cell)) for cell in row] for row in rows)
    return [row for row in cells if any(row)]


def _without_headings(rows: list[list[str]]) -> tuple[list[str], list[list[str]]]:
    """A register's title may stand above its headings."""
    for index, row in enumerate(rows[:5]):
        headings = [name_key(cell).replace("_", " ").rstrip(" :：") for cell in row]
        if any(
            _FIRST_NAME_HEADING.fullmatch(one) or _OTHER_HEADING.fullmatch(one) for one in headings
        ):
            return headings, rows[index + 1 :]
    return [], rows


def _is_name(cell: str) -> bool:
    """As against a number, a date, an address or "5B". "Pupil 12" is one."""
    return not _NO_NAME.search(cell)


def _holds_names(cells: tuple[str, ...]) -> bool:
    names = list(filter(_is_name, cells))
    is_a_category = len(set(names)) <= 2 and len(names) > 4  # such as F and M
    return bool(names) and 2 * len(names) >= len(cells) and not is_a_category


def _readings_of(names: list[str]) -> list[list[str]]:
    def most(is_so: Callable[[str], object]) -> bool:
        return 2 * len(list(filter(is_so, names))) > len(names)

    if most(lambda name: "," in name):
        return [[name.split(",")[part].strip() or name for name in names] for part in (-1, 0)]
    if most(_has_second_name):
        return [*([_WORD.findall(name)[part] for name in names] for part in (0, -1)), names]
    return [names] if names else []


def _has_second_name(name: str) -> bool:
    """As against an initial or a number, as in "Sam B." and "Pupil 12"."""
    _first, *others = _WORD.findall(name)
    return any(len(word.rstrip(".")) > 1 and not word.isdecimal() for word in others)
