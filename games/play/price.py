"""What the computer's help costs a player, who is asked before paying."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import ngettext_lazy
from django_stubs_ext import StrOrPromise

from games.base.translation import fill
from games.models import Player
from games.play.actions.moves import mark_assisted
from games.play.protocol import Question
from games.players.identity import current_player, ensure_player

_GAMES_WARNING = ngettext_lazy(
    "With help here, %(games)d unfinished game of yours against the computer counts as assisted.",
    "With help here, %(games)d unfinished games of yours against the computer count as assisted.",
    "games",
)
_LOSSES_WARNING = ngettext_lazy(
    "Your solo rating takes %(losses)d loss for it.",
    "Your solo rating takes %(losses)d losses for it.",
    "losses",
)


@dataclass(frozen=True)
class Penalty:
    """Something besides a game that is lost by taking help, such as a day of a streak."""

    key: str
    warning: StrOrPromise
    forfeit: Callable[[Player], None]


@dataclass(frozen=True)
class Price:
    game_ids: Sequence[str] = ()  # those that become assisted
    penalties: Sequence[Penalty] = ()
    losses: int = 0  # how many of those games are at stake for the solo rating

    def __bool__(self) -> bool:
        return bool(self.game_ids or self.penalties)

    def question(self, agreed: str | None) -> Question | None:
        """What to ask the player, or None if the help is free or they have agreed to this price."""
        keys = sorted([*self.game_ids, *(penalty.key for penalty in self.penalties)])
        token = hashlib.sha256(" ".join(keys).encode()).hexdigest()[:16]
        if not self or agreed == token:
            return None
        games = [fill(_GAMES_WARNING, games=len(self.game_ids))] if self.game_ids else []
        losses = [fill(_LOSSES_WARNING, losses=self.losses)] if self.losses else []
        return Question([*games, *losses, *(penalty.warning for penalty in self.penalties)], token)

    def pay(self, player: Player, now: datetime) -> None:
        """Take the price, just before the help is handed over."""
        for game_id in self.game_ids:
            mark_assisted(game_id, now)
        for penalty in self.penalties:
            penalty.forfeit(player)


def pay(request: HttpRequest, price: Price) -> bool:
    """Whether a game became assisted. A visitor becomes a guest, so that the loss is remembered."""
    if price:
        price.pay(current_player(request) or ensure_player(request), timezone.now())
    return bool(price.game_ids)
