from typing import Any

from allauth.account.adapter import get_adapter
from django.contrib import admin
from django.contrib.admin.forms import AdminPasswordChangeForm
from django.contrib.admin.models import LogEntry
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import User
from django.contrib.auth.views import PasswordChangeView
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone

from accounts.browsers import end_sockets_of
from accounts.moderators import STAND_INS
from accounts.reauthentication import ask_then_open, ask_then_resume, has_proof_or_just_signed_in
from games.models import Player
from games.players.actions.erase import erase_player


class LimitedPasswordChangeForm(AdminPasswordChangeForm):
    def clean_old_password(self) -> str:
        password: str = self.cleaned_data["old_password"]
        if not get_adapter().reauthenticate(self.user, password):
            raise ValidationError(self.error_messages["password_incorrect"])
        return password


@admin.site.admin_view
def change_own_password(request: HttpRequest) -> Any:
    """The admin's own page, which has no setting for its form."""
    return PasswordChangeView.as_view(
        form_class=LimitedPasswordChangeForm,
        success_url=reverse("admin:password_change_done"),
        extra_context=admin.site.each_context(request),
    )(request)


class UserAdmin(auth_admin.UserAdmin[User]):
    """Deleting a user or changing their password here does all that it does on the site.

    A new user, password or permission is a way in, so each needs proof.
    """

    list_display = ["username", "player", "is_staff", "last_login"]
    list_select_related = ["player"]
    search_fields = ["username", "player__name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).exclude(STAND_INS)

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not has_proof_or_just_signed_in(request):
            return ask_then_open(request.get_full_path())
        return super().add_view(request, *args, **kwargs)

    def user_change_password(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not has_proof_or_just_signed_in(request):
            return ask_then_open(request.get_full_path())
        return super().user_change_password(request, *args, **kwargs)

    def change_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.method == "POST" and not has_proof_or_just_signed_in(request):
            return ask_then_resume(request)
        return super().change_view(request, *args, **kwargs)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django would list their log entries, which stay."""
        names = [f"User: {user}" for user in objs]
        people = list(Player.objects.filter(user__in=objs))
        players = [f"Player: {one}" for one in [*people, *Player.objects.filter(owner__in=people)]]
        players += [f"Pupil, with their class: {one}" for one in Player.objects.pupils_of(people)]
        lacking = (
            {"player"} if players and not request.user.has_perm("games.delete_player") else set()
        )
        return names + players, {"users": len(names), "players": len(players)}, lacking, []

    def log_change(self, request: HttpRequest, obj: User, message: Any) -> LogEntry:
        """Every edit ends here. Sockets whose session is good come back."""
        end_sockets_of(obj)
        return super().log_change(request, obj, message)

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        if player := Player.objects.filter(user=obj).first():
            erase_player(player, timezone.now())
        else:
            obj.delete()

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset:
            self.delete_model(request, user)


admin.site.unregister(User)
admin.site.register(User, UserAdmin)
