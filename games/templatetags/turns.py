from django import template
from django.utils import timezone

from games.models import Player
from games.play import turns

register = template.Library()


@register.simple_tag
def count_turns_of(me: Player | None) -> int | None:
    """The turns that await a player, or None if they have never had a days game."""
    return turns.count_turns(me.pk) if me and me.plays_by_days else None


@register.simple_tag
def turns_of(me: Player | None) -> turns.Turns:
    return turns.turns_of(me, timezone.now())
