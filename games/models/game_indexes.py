"""The indexes of games, and the expressions that a query must use to be answered by them."""

from django.db import models
from django.db.models import F, Func, Q
from django.db.models.functions import Coalesce

from games.engine import Mark
from games.models.game_choices import Mode, Offer, PaceName

#: A game's date in every list: that of its end, which can be months after its start.
PLAYED_AT = Coalesce("finished_at", "created_at")
#: Ten moves, which few games share. SQLite passes over an index whose numbers come as parameters.
OPENING_LETTERS = 29
OPENING = Func("moves", template=f"SUBSTR(%(expressions)s, 1, {OPENING_LETTERS})")
HAS_OPENING_KEY = ~Q(opening_key="")


def pending_for(side: Mark) -> Q:
    """The games that may still ask something of that seat's player."""
    return Q(finished_at=None) | Q(offer=Offer.REMATCH) | Q(**{f"{side}_has_news": True})


def _indexes_of_seat(side: Mark) -> list[models.Index]:
    """A player may have tens of thousands of games, so no page may read all their rows."""
    seat, other = side.value, side.other.value
    filters = map(F, ("mode", "variant", "result", other))
    tallied = ["mode", "result", "level", "creature", "matched", "given_plies", "start", other]
    return [
        models.Index(fields=[seat, "-created_at"], name=f"games_as_{seat}"),
        models.Index(F(seat), PLAYED_AT.desc(), *filters, name=f"played_as_{seat}"),
        models.Index(
            fields=[seat, "finished_at"], condition=pending_for(side), name=f"pending_as_{seat}"
        ),
        models.Index(
            fields=[seat, "finished_at", *tallied],
            condition=Q(finished_at__isnull=False),
            name=f"results_as_{seat}",
        ),
        models.Index(
            fields=[seat, "variant", "opening_key", "result", "own_side", other],
            condition=Q(**{f"{seat}__isnull": False}) & HAS_OPENING_KEY,
            name=f"openings_as_{seat}",
        ),
        models.Index(
            fields=[seat, "finished_at"],
            condition=Q(solo_rating__isnull=False),
            name=f"solo_ratings_as_{seat}",
        ),
    ]


INDEXES = [
    *_indexes_of_seat(Mark.X),
    *_indexes_of_seat(Mark.O),
    models.Index(fields=["x", "o", "mode", "result"], name="pairs"),
    models.Index(
        fields=["x", "own_side", "mode"],
        condition=Q(mode=Mode.IMPORTED),
        name="imports",
    ),
    models.Index(OPENING, condition=Q(finished_at__isnull=False), name="openings"),
    models.Index(fields=["created_at", "mode", "is_ladder"], name="games_begun"),
    models.Index(fields=["deadline"], condition=Q(deadline__isnull=False), name="due"),
    # Days games can be very many, so nothing that runs often may walk through them.
    # It has every field that `in_progress` names, or PostgreSQL scans `pairs` for them.
    models.Index(
        fields=["mode", "result", "reason"],
        condition=Q(finished_at=None, pace=PaceName.LIVE),
        name="live",
    ),
    models.Index(fields=["position_key"], condition=Q(position_key__gt=""), name="days_positions"),
]
