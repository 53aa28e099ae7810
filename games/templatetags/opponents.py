"""The named opponents, for pages whose views know nothing of them."""

from django import template
from django.utils.html import json_script
from django.utils.safestring import SafeString

from games.engine import Variant
from games.models import Player
from games.models.creatures import CREATURES, Creature
from games.results.queries.solo import even_opponent

register = template.Library()


@register.simple_tag
def opponents_data() -> SafeString:
    """For `games/static/play/names.js`."""
    data = [
        {
            "choice": creature.choice,
            "level": creature.level_reached,
            "name": creature.name,
            "seat": creature.seat_name,
            "rank": creature.level_name,
        }
        for creature in CREATURES
    ]
    return json_script(data, "opponents")


@register.simple_tag
def opponent_to_suit(player: Player, variant: str) -> Creature:
    return even_opponent(player, Variant(variant))
