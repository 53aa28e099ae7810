"""Plain names for a game's first two moves. They stay the same however the board is turned."""

from collections.abc import Sequence

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.base.translation import fill
from games.engine import Move
from games.engine.symmetry import canonical_line

#: By the first of a move's images: where it is played, where it sends, and its name as a reply.
_NAMES = {
    # Translators: Names of openings. X plays in the first board named, and sends O to the other.
    "e5": (_("Centre opening"), _("Same-board reply")),
    "e1": (_("Centre to corner"), _("Corner reply")),
    "e2": (_("Centre to edge"), _("Edge reply")),
    "a1": (_("Corner opening"), _("Same-board reply")),
    "a2": (_("Corner to near edge"), _("Near-edge reply")),
    "a3": (_("Corner to next corner"), _("Next-corner reply")),
    "a5": (_("Corner to centre"), _("Centre reply")),
    "a6": (_("Corner to far edge"), _("Far-edge reply")),
    "a9": (_("Corner to opposite corner"), _("Opposite-corner reply")),
    "b1": (_("Edge to near corner"), _("Near-corner reply")),
    "b2": (_("Edge opening"), _("Same-board reply")),
    "b4": (_("Edge to next edge"), _("Next-edge reply")),
    "b5": (_("Edge to centre"), _("Centre reply")),
    "b7": (_("Edge to far corner"), _("Far-corner reply")),
    "b8": (_("Edge to opposite edge"), _("Opposite-edge reply")),
}


def name_of_last(moves: Sequence[Move]) -> StrOrPromise | None:
    """Of the last move alone. Only an opening and its reply have one."""
    if len(moves) not in (1, 2):
        return None
    if len(moves) == 2 and moves[1].cell == moves[0].board:
        # Translators: O sends X back to the board in which X began.
        return _("Return reply")
    return _NAMES[canonical_line(str(moves[-1]))][len(moves) - 1]


def name_of_line(moves: Sequence[Move]) -> StrOrPromise | None:
    opening = name_of_last(moves[:1])
    if len(moves) < 2:
        return opening
    return fill(_("%(opening)s: %(reply)s"), opening=opening, reply=name_of_last(moves[:2]))
