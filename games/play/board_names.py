"""The names of boards and cells, for sentences."""

from django.utils.translation import pgettext_lazy

#: By their place in reading order. Some languages name a board and a cell differently.
BOARD_NAMES = (
    pgettext_lazy("board", "top-left"),
    pgettext_lazy("board", "top"),
    pgettext_lazy("board", "top-right"),
    pgettext_lazy("board", "left"),
    pgettext_lazy("board", "centre"),
    pgettext_lazy("board", "right"),
    pgettext_lazy("board", "bottom-left"),
    pgettext_lazy("board", "bottom"),
    pgettext_lazy("board", "bottom-right"),
)
CELL_NAMES = (
    pgettext_lazy("cell", "top-left"),
    pgettext_lazy("cell", "top"),
    pgettext_lazy("cell", "top-right"),
    pgettext_lazy("cell", "left"),
    pgettext_lazy("cell", "centre"),
    pgettext_lazy("cell", "right"),
    pgettext_lazy("cell", "bottom-left"),
    pgettext_lazy("cell", "bottom"),
    pgettext_lazy("cell", "bottom-right"),
)
