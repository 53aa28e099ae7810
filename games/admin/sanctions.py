"""Banning and muting from any page of the admin, and the log of it."""

from collections.abc import Callable, Iterable
from datetime import datetime, timedelta

from django import forms
from django.contrib import messages
from django.contrib.admin.helpers import ActionForm
from django.contrib.admin.models import CHANGE, LogEntry
from django.db.models import Q
from django.http import HttpRequest
from django.utils import timezone
from django.utils.timesince import timeuntil

from games.models import Player
from games.models.player import LONGEST_REASON
from games.players.actions.sanctions import ban, mute

LENGTHS = {"": "good", "1": "1 hour", "24": "1 day", "168": "7 days", "720": "30 days"}
_DONE: dict[object, str] = {ban: "banned", mute: "muted"}


class SanctionForm(forms.Form):
    hours = forms.ChoiceField(label="Ban or mute for", choices=LENGTHS, required=False)
    why = forms.CharField(label="Reason, which they see", max_length=LONGEST_REASON, required=False)


class SanctionActionForm(SanctionForm, ActionForm):
    """Beside a list's menu of actions."""


def impose(
    request: HttpRequest,
    sanction: Callable[[Player, str, datetime | None], None],
    players: Iterable[Player],
    terms: SanctionForm | None = None,
) -> list[Player]:
    """Ban or mute on these terms, or a list's, and return whom. The moderator is told the rest."""
    form, players = terms or SanctionForm(request.POST), list(players)
    if not form.is_valid():
        messages.error(request, f"Nobody was {_DONE[sanction]}. {form.errors.as_text()}")
        return []
    if sanction is mute and (bots := [player for player in players if player.is_bot]):
        names = ", ".join(map(str, bots))
        messages.warning(request, f"Bots cannot chat, so these were not muted: {names}.")
        players = [player for player in players if not player.is_bot]
        if not players:
            return []
    hours, reason = form.cleaned_data["hours"], form.cleaned_data["why"]
    until = timezone.now() + timedelta(hours=int(hours)) if hours else None
    for player in players:
        sanction(player, reason, until)
    others = sharing_bans(players) if sanction is ban else []
    what = f"{_DONE[sanction].title()} for {LENGTHS[hours]}. {reason}".strip()
    log(request, players + others, what)
    messages.info(request, f"Players {_DONE[sanction]}: {len(players)}.")
    tell_of_shared_bans(request, others)
    return players


def in_force(player: Player) -> str | None:
    """In words, since the admin's red cross for "no" reads as a ban."""
    ends = {"Banned": player.banned_until} if player.banned else {}
    ends |= {"Muted": player.muted_until} if player.muted else {}
    spans = (f"{what} for {timeuntil(end) if end else 'good'}" for what, end in ends.items())
    return ". ".join(spans) or None


def sharing_bans(players: list[Player]) -> list[Player]:
    """The owners and bots whom a ban of these players takes too."""
    people = {player.owner_id or player.pk for player in players}
    everyone = Player.objects.filter(Q(pk__among=people) | Q(owner__among=people))
    return [one for one in everyone.order_by("pk") if one not in players]


def tell_of_shared_bans(request: HttpRequest, others: list[Player]) -> None:
    if others:
        names = ", ".join(map(str, others))
        messages.warning(request, f"Owners and their bots share a ban, so this includes: {names}.")


def log(request: HttpRequest, players: list[Player], what: str) -> None:
    assert request.user.pk
    LogEntry.objects.log_actions(request.user.pk, players, CHANGE, what)
