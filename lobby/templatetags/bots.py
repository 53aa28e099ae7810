"""A bot's part of other apps' pages, since those views know nothing of the lobby."""

from django import template

from games.engine import Mark
from games.models import Game, Player
from games.players.meeting import hidden_from
from lobby.bots.queries import availability_for

register = template.Library()


@register.inclusion_tag("bots/_about.html", takes_context=True)
def about_bot(context: template.Context, bot: Player) -> dict[str, object]:
    viewer: Player | None = context["me"] or None  # it is lazy, and so never None itself
    assert bot.owner_id
    return {
        "bot": bot,
        "owner": None if hidden_from(viewer, [bot.owner_id]) else bot.owner,
        "is_own": viewer and viewer.pk == bot.owner_id,
        "availability": availability_for(viewer, bot),
        "ratings": bot.ladder_ratings.order_by("-variant"),
    }


@register.inclusion_tag("bots/_beside_game.html")
def links_to_bots(game: Game) -> dict[str, object]:
    return {"bots": [one for one in map(game.player, Mark) if one and one.is_bot]}
