from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from games.admin.read_only import ReadOnlyAdmin
from lobby.models import Schedule, Tournament
from lobby.tournaments.actions import hosting, schedules


@admin.register(Schedule)
class ScheduleAdmin(admin.ModelAdmin[Schedule]):
    list_display = ["__str__", "weekday", "time", "time_zone", "minutes", "clock"]
    empty_value_display = "Every day"

    def save_model(self, request: HttpRequest, obj: Schedule, form: Any, change: bool) -> None:
        obj.save()
        schedules.plan_next(obj, timezone.now())

    def delete_model(self, request: HttpRequest, obj: Schedule) -> None:
        schedules.drop_schedule(obj, timezone.now())

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Schedule]) -> None:
        for schedule in queryset:
            self.delete_model(request, schedule)


@admin.register(Tournament)
class TournamentAdmin(ReadOnlyAdmin[Tournament]):
    list_display = ["__str__", "host", "public", "starts_at", "ends_at"]
    list_filter = ["public"]
    list_select_related = ["host"]
    ordering = ["-created_at"]
    search_fields = ["name", "=id", "=code"]
    actions = ["close"]

    def has_close_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("lobby.change_tournament")

    @admin.action(description="End or cancel, and remove the name", permissions=["close"])
    def close(self, request: HttpRequest, tournaments: QuerySet[Tournament]) -> None:
        for tournament in tournaments:
            self.log_change(request, tournament, "Closed, and removed its name.")
            hosting.close_as_moderator(tournament.pk, timezone.now())
