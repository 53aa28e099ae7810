"""Who may open the pages of a class."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Concatenate, ParamSpec

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from games.base.refusals import Refusal, RefusalError
from games.players.identity import current_player
from lobby.classes.queries.classes import classes_of
from lobby.models import Room

P = ParamSpec("P")


def class_view(
    *, teacher_only: bool
) -> Callable[
    [Callable[Concatenate[HttpRequest, Room, P], HttpResponse]], Callable[..., HttpResponse]
]:
    """Hand a view the class in its address. To anyone outside the class, it does not exist."""

    def decorate(
        view: Callable[Concatenate[HttpRequest, Room, P], HttpResponse],
    ) -> Callable[..., HttpResponse]:
        @wraps(view)
        def guarded(
            request: HttpRequest, code: str, *args: P.args, **kwargs: P.kwargs
        ) -> HttpResponse:
            player = current_player(request)
            room = classes_of(player).filter(pk=code).first()
            if not (player and room):
                return render(request, "classes/not_yours.html", status=HTTPStatus.NOT_FOUND)
            if player.banned and room.host_id == player.pk:
                raise player.ban_refusal()
            if teacher_only and room.host_id != player.pk:
                raise RefusalError(Refusal.NOT_ALLOWED, _("Only the class’s teacher can do that."))
            return view(request, room, *args, **kwargs)

        return never_cache(guarded)  # a shared tablet must keep no copy

    return decorate
