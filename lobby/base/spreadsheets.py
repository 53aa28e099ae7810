"""Standings as a CSV file."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from django.http import HttpRequest, HttpResponse
from django.utils.translation import get_language, pgettext
from django.utils.translation import gettext as _

_COMMAS, _SEMICOLONS, _TABS = (",", "utf-8"), (";", "utf-8"), ("\t", "utf-16le")
#: In Arabic, and in American Spanish, the separator differs from country to country.
_BY_LANGUAGE = {
    "en": _COMMAS,
    "zh-hans": _COMMAS,
    "de": _SEMICOLONS,
    "es": _SEMICOLONS,
    "pt-br": _SEMICOLONS,
}
_SPANISH_OUTSIDE_SPAIN = re.compile(r"\bes-(?!es)", re.IGNORECASE)


def standings_file(
    request: HttpRequest, name: str, rows: Iterable[Sequence[int | str]], *more_headings: str
) -> HttpResponse:
    """Commas and UTF-8, unless it is asked `?for=excel`, as the pages' links do."""
    text = io.StringIO()
    delimiter, encoding = _excel_format(request) if request.GET.get("for") == "excel" else _COMMAS
    text.write("\ufeff")  # or Excel reads it in the machine's own encoding
    writer = csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC)
    place = pgettext("in the standings", "Place")
    won, drawn = pgettext("number of games", "Won"), pgettext("number of games", "Drawn")
    lost = pgettext("number of games", "Lost")
    writer.writerow([place, _("Player"), _("Points"), won, drawn, lost, *more_headings])
    for row in rows:
        writer.writerow([_as_text(cell) if isinstance(cell, str) else cell for cell in row])
    return HttpResponse(
        text.getvalue().encode(encoding),
        content_type=f"text/csv; charset={encoding}",
        headers={"Content-Disposition": f'attachment; filename="{name}.csv"'},
    )


def _excel_format(request: HttpRequest) -> tuple[str, str]:
    """Excel splits UTF-8 at its region's list separator, and UTF-16 at tabs in every region."""
    language = get_language() or ""
    if language == "es" and _SPANISH_OUTSIDE_SPAIN.search(
        request.headers.get("Accept-Language", "")
    ):
        return _TABS
    return _BY_LANGUAGE.get(language, _TABS)


def _as_text(name: str) -> str:
    """A spreadsheet would read "=1+1" as a formula and "007" as a number, even in quotes."""
    return name if name[0].isalpha() else f"'{name}"
