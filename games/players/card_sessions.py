"""A pupil's session. It shares nothing with that of whoever has the browser before or after."""

from datetime import datetime, timedelta

from django.contrib.sessions.backends.base import SessionBase

from games.models import Player
from games.models.player import CARD_KEY, CardSession

#: A school day, so that a forgotten tablet is nobody's by the next.
LASTS = timedelta(hours=12)


def begin(session: SessionBase, pupil: Player, now: datetime) -> None:
    """A guest has no other way back to their games, so their session is set aside meanwhile."""
    end(session)
    set_aside = dict(session.items())
    session.flush()
    session[CARD_KEY] = CardSession(
        player=pupil.pk,
        sign_outs=pupil.sign_outs,
        until=(now + LASTS).timestamp(),
        set_aside=set_aside,
    )


def end(session: SessionBase) -> None:
    if card := session.get(CARD_KEY):
        session.clear()
        session.update(card["set_aside"])


def find_pupil(session: SessionBase, now: datetime) -> Player | None:
    """It ends a session that has run out, or whose card has been stopped."""
    card: CardSession | None = session.get(CARD_KEY)
    pupil = Player.objects.filter(pk=card["player"]).first() if card else None
    if card and pupil and pupil.is_signed_in_by(card, now):
        return pupil
    end(session)
    return None
