from django.utils.translation import gettext_lazy as _

from games.base.refusals import Refusal, RefusalError
from games.models import Game, Mode, Player
from games.play import pace

UNFINISHED_SHOWN = 3


def load_game(game_id: str) -> Game:
    try:
        return Game.objects.with_players().get(pk=game_id)
    except Game.DoesNotExist:
        raise _no_such_game() from None


def load_games(game_ids: list[str]) -> list[Game | RefusalError]:
    """An answer for each id, in order."""
    found = {game.pk: game for game in Game.objects.with_players().filter(pk__among=game_ids)}
    return [found.get(game_id) or _no_such_game() for game_id in game_ids]


def _no_such_game() -> RefusalError:
    return RefusalError(Refusal.NOT_FOUND, _("There is no such game."))


def deletable_game(player: Player | None, game_id: str) -> Game:
    """One of the player's own that nobody else played in. Raises RefusalError."""
    game = player and Game.objects.of(player.pk).with_players().filter(pk=game_id).first()
    if not game:
        raise RefusalError(Refusal.NOT_FOUND, _("That game is not in your history."))
    if game.mode == Mode.ONLINE:
        raise RefusalError(
            Refusal.NOT_ALLOWED, _("An online game is your opponent’s too, and cannot be deleted.")
        )
    return game


def unfinished_games(player: Player | None) -> list[Game]:
    """The games to offer to continue: a live one first, then the most recently played."""
    if player is None:
        return []
    games = Game.objects.of(player.pk).filter(finished_at=None).with_players()
    begun = games.exclude(mode=Mode.ONLINE).exclude(moves="").order_by("-turn_started_at")
    live = pace.keeping_players_busy().of(player.pk).with_players()
    return [*live, *begun[:UNFINISHED_SHOWN]][:UNFINISHED_SHOWN]


def count_own_games(player_id: int) -> int:
    """Count the games that have no other player in them, and so can be deleted."""
    return Game.objects.alone(player_id).count()
