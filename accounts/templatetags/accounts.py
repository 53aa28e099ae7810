from django import template
from django.forms import BoundField
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import urlencode
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from accounts import wording
from games.players import sign_in_methods
from games.players.identity import current_player

register = template.Library()

register.simple_tag(sign_in_methods.has_google)
register.simple_tag(sign_in_methods.has_passwords)
register.simple_tag(wording.outcome)


@register.simple_tag(takes_context=True)
def sign_in_url(context: template.Context) -> str:
    """The way to sign in and come back to this page. Empty if there is none to offer."""
    request: HttpRequest | None = context.get("request")
    if not (request and (sign_in_methods.has_google() or sign_in_methods.has_passwords())):
        return ""
    if (player := current_player(request)) and player.is_pupil:  # a child is asked for no account
        return ""
    back = request.get_full_path()
    # The pages on the way to signing in are nowhere to come back to.
    if request.path.startswith(reverse("account")):
        back = context.get("next") or context.get("redirect_field_value") or ""
    return reverse("account_login") + (f"?{urlencode({'next': back})}" if back else "")


@register.inclusion_tag("accounts/_filter.html", takes_context=True)
def filter_chips(
    context: template.Context, field: BoundField, anchor: str = ""
) -> dict[str, object]:
    """A link for each choice, to its first page. An optional filter's own link lifts it."""
    request: HttpRequest = context["request"]
    chosen = {other.name: other.value() for other in field.form if hasattr(other.field, "choices")}
    chips = []
    for option in field.subwidgets:
        value, is_on = option.data["value"], option.data["selected"]
        wanted = chosen | {field.name: "" if is_on and not field.field.required else value}
        query = urlencode({name: value for name, value in wanted.items() if value})
        chips.append((option.choice_label, f"{request.path}?{query}{anchor}", is_on))
    return {"label": field.label, "chips": chips}


@register.filter
def played_as(side: str) -> SafeString:
    mark = format_html('<span class="glow {}">{}</span>', side, side.upper())
    # Translators: the side, X or O, that the player had in a game. It follows the game's result.
    return mark_safe(_("as %(side)s") % {"side": mark})


@register.filter
def as_input(field: BoundField) -> SafeString:
    """A field's widget in the site's style. Its label says what allauth's placeholder would."""
    return field.as_widget(attrs={"class": "field", "placeholder": False, "autocapitalize": "none"})
