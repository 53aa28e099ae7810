from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from games.admin.sanctions import (
    SanctionActionForm,
    impose,
    in_force,
    log,
    sharing_bans,
    tell_of_shared_bans,
)
from games.base.refusals import RefusalError
from games.base.text import name_key
from games.models import Player
from games.players.actions.erase import erase_player
from games.players.actions.naming import reset_name
from games.players.actions.sanctions import ban, lift_ban, lift_mute, mute


class RenameForm(forms.ModelForm[Player]):
    # Not the model's field, whose limit would count debris that the action removes.
    name = forms.CharField(
        help_text="Saving also puts it in place of their names in rooms, tournaments and results."
    )

    def clean_name(self) -> str:
        """The action decides, so it is called here, where a refusal can still be shown."""
        try:
            reset_name(self.instance, self.cleaned_data["name"])
        except RefusalError as refusal:
            raise forms.ValidationError(str(refusal)) from None
        return self.instance.name


@admin.register(Player)
class PlayerAdmin(admin.ModelAdmin[Player]):
    form = RenameForm
    list_display = ["shown_name", "user", "owner", "sanctions", "last_visit"]
    list_filter = ["banned", "muted"]
    list_select_related = ["user", "owner"]
    show_full_result_count = False  # a second count of every player
    search_fields = ["name_key__contains"]
    readonly_fields = ["user", "owner", "is_pupil", "created_at", "last_visit"]
    readonly_fields += ["sanctions", "ban_reason", "mute_reason"]
    fields = ["name", *readonly_fields]
    actions = ["ban_players", "lift_bans", "mute_players", "lift_mutes"]
    action_form = SanctionActionForm

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        """A guest who has signed in is now that account."""
        # For `merged_into=None`, SQLite would reach every row through an index, at thrice the cost.
        return super().get_queryset(request).exclude(merged_into__isnull=False)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Player], search_term: str
    ) -> tuple[QuerySet[Player], bool]:
        return super().get_search_results(request, queryset, name_key(search_term))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        """The form has stored the name. Saving the whole row could undo a ban or a sign-in."""

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """An account's user goes too, so it is listed, and needs its own permission."""
        listed, counts, lacking, protected = super().get_deleted_objects(objs, request)
        if users := [f"User: {player.user}" for player in objs if player.user]:
            listed, counts = [*listed, *users], {**counts, "users": len(users)}
            if not request.user.has_perm("auth.delete_user"):
                lacking.add("user")
        if pupils := [f"Pupil, with their class: {one}" for one in Player.objects.pupils_of(objs)]:
            listed, counts = [*listed, *pupils], {**counts, "pupils": len(pupils)}
        return listed, counts, lacking, protected

    def delete_model(self, request: HttpRequest, obj: Player) -> None:
        erase_player(obj, timezone.now())

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        for player in queryset:
            self.delete_model(request, player)

    @admin.display(description="Name", ordering="name")
    def shown_name(self, player: Player) -> str:
        return str(player)

    @admin.display(description="Sanction")
    def sanctions(self, player: Player) -> str | None:
        return in_force(player)

    @admin.action(description="Ban the selected players", permissions=["change"])
    def ban_players(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        impose(request, ban, players)

    @admin.action(description="Lift the selected players' bans", permissions=["change"])
    def lift_bans(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        banned = list(players.filter(banned=True))
        for player in banned:
            lift_ban(player)
        others = sharing_bans(banned)
        log(request, banned + others, "Lifted the ban.")
        tell_of_shared_bans(request, others)

    @admin.action(description="Mute the selected players", permissions=["change"])
    def mute_players(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        impose(request, mute, players)

    @admin.action(description="Lift the selected players' mutes", permissions=["change"])
    def lift_mutes(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        muted = list(players.filter(muted=True))
        for player in muted:
            lift_mute(player)
        log(request, muted, "Lifted the mute.")
