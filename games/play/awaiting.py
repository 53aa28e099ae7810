"""What awaits a player: the one list behind the home page, the count and the notifications."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.timesince import timeuntil
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.base.translation import fill
from games.engine import Mark
from games.models import Block, Game, Offer, PaceName, Player, Result
from games.models.game_indexes import pending_for
from games.play import timing
from games.play.signals import listing_what_awaits
from games.players.meeting import may_meet

HOUR = timedelta(hours=1)


class Kind(StrEnum):
    MOVE = "move"
    #: Of a draw or a takeback. It may be the player's move as well.
    OFFER = "offer"
    REMATCH = "rematch"
    CHALLENGE = "challenge"
    RESULT = "result"
    #: Their own challenge, or offer of a rematch, has come to nothing.
    REFUSAL = "refusal"
    #: It is the opponent's move. Nothing is asked of the player, so it is not counted.
    OPPONENT = "opponent"
    #: The live game of their invitation waits for them. The lobby's card calls them to it.
    LIVE_GAME = "live-game"
    #: An open report, for a moderator who has asked to be told. Only notifications show it.
    REPORT = "report"


_NEWS = (Kind.RESULT, Kind.REFUSAL)
_OFFERS: dict[str, StrOrPromise] = {
    Offer.DRAW: _("%(name)s asks for a draw"),
    Offer.TAKEBACK: _("%(name)s asks for a takeback"),
    Offer.REMATCH: _("%(name)s asks for a rematch"),
}


@dataclass(frozen=True)
class Item:
    kind: Kind
    #: That of its game, challenge or report.
    id: str
    url: str
    #: A notification takes the place of an earlier one with the same tag.
    tag: str
    #: The other player's.
    name: StrOrPromise
    #: Its headline, which may ask for `%(name)s`.
    message: StrOrPromise = "%(name)s"
    detail: StrOrPromise = ""
    #: When it is too late.
    due_at: datetime | None = None
    is_nearly_due: bool = False
    #: Where to POST an `answer`: `accept` or `decline` for a challenge, and `dismiss` for news.
    answer_url: str = ""
    game: Game | None = None
    side: Mark = Mark.X

    @property
    def is_own_turn(self) -> bool:
        return bool(self.game and not self.game.is_over and self.game.turn is self.side)

    @property
    def is_counted(self) -> bool:
        return self.kind not in (Kind.OPPONENT, Kind.LIVE_GAME, Kind.REPORT)

    @property
    def is_news(self) -> bool:
        return self.kind in _NEWS

    @property
    def headline(self) -> StrOrPromise:
        return fill(self.message, name=self.name)

    @property
    def headline_html(self) -> SafeString:
        return mark_safe(escape(self.message) % {"name": format_html("<bdi>{}</bdi>", self.name)})

    @property
    def time_left(self) -> str:
        """Empty unless it matters."""
        is_told = self.is_nearly_due or self.is_own_turn or self.kind is Kind.OPPONENT
        return time_until(self.due_at, timezone.now()) if self.due_at and is_told else ""


@dataclass(frozen=True)
class Awaiting:
    #: The most urgent first.
    items: list[Item]

    @property
    def count(self) -> int:
        return sum(item.is_counted for item in self.items)

    @property
    def tags(self) -> list[str]:
        """Those of the notifications that are still true."""
        tags = (
            item.tag
            for item in self.items
            # "They move first" holds until they have.
            if item.kind is not Kind.OPPONENT or (item.game and not item.game.moves)
        )
        return list(dict.fromkeys(tags))

    @property
    def games_to_answer(self) -> list[str]:
        return [one.id for one in self.items if one.game and one.is_counted and not one.is_news]

    @property
    def sections(self) -> list[tuple[StrOrPromise, list[Item]]]:
        """The counted items under their headings, each heading where its first item would be."""
        sections = defaultdict(list)
        for item in self.items:
            if item.is_counted:
                asks = _("Your turn") if item.is_own_turn else _("Waiting for your answer")
                sections[_("While you were away") if item.is_news else asks].append(item)
        return list(sections.items())

    @property
    def with_opponents(self) -> list[Item]:
        return [item for item in self.items if item.kind is Kind.OPPONENT]

    @property
    def has_game_in_progress(self) -> bool:
        return any(item.is_own_turn for item in self.items) or bool(self.with_opponents)

    def find(self, item_id: str) -> Item | None:
        return next((item for item in self.items if item.id == item_id), None)


def awaiting(player: Player | None, now: datetime) -> Awaiting:
    if not player:
        return Awaiting([])
    items = _of_days_games(player.pk) if player.plays_by_days else []
    listing_what_awaits.send(Player, player=player, items=items, now=now)
    items.sort(key=lambda item: (item.is_news, not item.due_at, item.due_at or now))
    return Awaiting(items)


def item_of(game: Game, side: Mark) -> Item | None:
    """What a days game holds for one of its players."""
    is_asked, message = game.offer_by == side.other, _OFFERS.get(game.offer, "")
    name, detail = game.name_of(side.other), game.clock_name if game.is_over else ""
    if not game.is_over:
        kind = Kind.OFFER if is_asked else Kind.MOVE if game.turn is side else Kind.OPPONENT
        message = message if is_asked else Item.message
    elif is_asked:
        kind = Kind.REMATCH
        if game.has_news(side):  # it stands in the place of a result that they have not seen
            detail = fill(result_for(game, side), name=name)
    elif not game.has_news(side):
        return None
    elif game.offer_declined_by == side.other and game.past_offers[-1][0] == Offer.REMATCH:
        kind, message = Kind.REFUSAL, _("%(name)s declined the rematch")
    else:
        kind, message = Kind.RESULT, result_for(game, side)
    return Item(
        kind,
        game.pk,
        game.get_absolute_url(),
        tag=game.pk,
        name=name,
        message=message,
        detail=detail,
        due_at=timing.move_due_at(game),
        is_nearly_due=game.reminded and game.turn is side,
        answer_url=reverse("dismiss-news", args=[game.pk]) if kind in _NEWS else "",
        game=game,
        side=side,
    )


def result_for(game: Game, side: Mark) -> StrOrPromise:
    messages: dict[str, StrOrPromise] = {
        side: _("You won against %(name)s"),
        side.other: _("You lost against %(name)s"),
        Result.DRAW: _("You drew with %(name)s"),
        "": _("Your game with %(name)s was called off"),
    }
    return messages[game.result]


def time_until(due_at: datetime, now: datetime) -> str:
    """From a day up it is to the nearest hour, or a fresh turn would seem to have lost a day."""
    rounded = due_at + HOUR / 2
    if rounded - now < 24 * HOUR:
        return timeuntil(due_at, now, depth=1)
    return timeuntil(now + (rounded - now) // HOUR * HOUR, now)


def _of_days_games(player_id: int) -> list[Item]:
    as_x, as_o = (Q(**{f"{side}__among": [player_id]}) & pending_for(side) for side in Mark)
    games = Game.objects.filter(as_x | as_o, pace=PaceName.DAYS)
    items = []
    for game in games.with_players().order_by("-finished_at"):
        # A merge can put one player in both seats.
        side = game.turn if game.player_id(game.turn) == player_id else game.turn.other
        if game.offer == Offer.REMATCH and not _may_play(player_id, game.player(side.other)):
            game.offer = game.offer_by = ""
        items.append(item_of(game, side))
    return [item for item in items if item]


def _may_play(player_id: int, opponent: Player | None) -> bool:
    if not opponent or opponent.banned or opponent.pk == player_id:
        return False
    is_blocked = Block.objects.between(player_id, opponent.pk).exists()
    return not is_blocked and may_meet(player_id, opponent.pk)
