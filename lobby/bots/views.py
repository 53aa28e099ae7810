"""The page of bots: the ladders for everyone, and an account's own bots."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.base.refusals import Refusal, RefusalError
from games.base.responses import render_with_refusal
from games.models import Player
from games.models.game_choices import VARIANT_NAMES
from games.players.identity import current_player
from games.results.queries.ladder import ladder_standings
from lobby.bots import actions, limits
from lobby.bots.queries import own_bots


class ChangeForm(forms.Form):
    do = forms.ChoiceField(choices={one: one for one in ("token", "revoke", "delete")})
    bot = forms.IntegerField(min_value=1, max_value=2**63 - 1)
    version = forms.CharField(required=False)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def bots(request: HttpRequest) -> HttpResponse:
    """A new token is in the answer to its POST, since a redirect would need it stored."""
    player = current_player(request)
    owner = player if player and player.has_account else None
    issued, refusal = None, None
    if request.method == "POST":
        try:
            if not (issued := _act(request, owner)):
                return redirect("bots")
        except RefusalError as error:
            refusal = error
    own, now = own_bots(owner) if owner else [], timezone.now()
    ladders = {variant: ladder_standings(variant, now) for variant in VARIANT_NAMES}
    context = {
        "issued": issued,
        "owner": owner,
        "own_bots": own,
        "may_make_more": len(own) < limits.BOTS.most,
        "ladders": [
            (variant, VARIANT_NAMES[variant], rows, any(row.bot for row in rows))
            for variant, rows in ladders.items()
        ],
    }
    return render_with_refusal(request, "bots/bots.html", context, refusal)


def _act(request: HttpRequest, owner: Player | None) -> actions.IssuedToken | None:
    if not owner:
        raise RefusalError(Refusal.NOT_ALLOWED, _("Only an account can have bots."))
    if "do" not in request.POST:
        return actions.make_bot(owner.pk, request.POST.get("name", ""))
    form = ChangeForm(request.POST)
    if not form.is_valid():
        raise RefusalError(Refusal.BAD_OPTIONS, _("That request could not be read. Try again."))
    asked = form.cleaned_data
    if asked["do"] == "token":
        return actions.replace_token(owner.pk, asked["bot"], asked["version"])
    if asked["do"] == "revoke":
        actions.revoke_token(owner.pk, asked["bot"])
        messages.success(request, _("The token no longer works."))
    else:
        actions.delete_bot(owner.pk, asked["bot"], timezone.now())
        messages.success(request, _("The bot was deleted."))
    return None
