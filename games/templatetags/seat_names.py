from django import template

from games.models.game_choices import MARK_NAMES
from games.models.player import LONGEST_NAME, SHORTEST_NAME

register = template.Library()


@register.inclusion_tag("play/_names_dialog.html")
def names_dialog() -> dict[str, object]:
    """Its fields know a name's limits, since with no connection nothing else can check them."""
    return {"sides": MARK_NAMES, "shortest": SHORTEST_NAME, "longest": LONGEST_NAME}
