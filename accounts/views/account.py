"""A player's say over their name and their data. Guests have it too."""

from django.contrib import auth, messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from accounts.forms import DeleteForm, NameForm
from accounts.reauthentication import ask_then_open, can_give_proof, has_proof_or_just_signed_in
from games.base.refusals import Refusal, RefusalError
from games.base.slow_work import slow_work
from games.base.translation import fill
from games.play import pace
from games.play.actions.delete import delete_imported_games
from games.players.actions.erase import erase_player
from games.players.actions.naming import rename
from games.players.identity import current_player, ensure_player
from games.players.meeting import hidden_from


@require_http_methods(["GET", "HEAD", "POST"])
def overview(request: HttpRequest) -> HttpResponse:
    if not (player := current_player(request)):
        return render(request, "accounts/overview.html")
    form = NameForm(request.POST or None, initial={"name": player.name})
    if form.is_valid():
        try:
            rename(ensure_player(request), form.cleaned_data["name"])
        except RefusalError as refusal:
            form.add_error("name", str(refusal))
        else:
            messages.success(request, fill(_("You are now %(name)s."), name=player.name))
            return redirect("account")
    context = {"form": form, "is_hidden": bool(hidden_from(None, [player.pk]))}
    return render(request, "accounts/overview.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: HttpRequest) -> HttpResponse:
    if not (player := current_player(request)):
        return redirect_to_login(request.path)
    if player.is_pupil:
        raise RefusalError(Refusal.NOT_ALLOWED, _("Ask your teacher to delete your data."))
    # With no way in left, this session is all that its owner has, as a guest's is.
    if player.user and can_give_proof(player.user) and not has_proof_or_just_signed_in(request):
        return ask_then_open(request.path)
    form = DeleteForm(player, request.POST or None)
    if form.is_valid():
        with slow_work(request):
            delete_imported_games(player)
        erase_player(player, timezone.now())
        auth.logout(request)
        messages.success(
            request,
            _("Your data has been deleted.")
            if player.banned
            else _("Your data has been deleted. You are welcome back any time."),
        )
        return redirect("home")
    context = {"form": form, "playing": pace.in_progress().of(player.pk).count()}
    return render(request, "accounts/delete.html", context)
