from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from games.admin.sanctions import SanctionActionForm, SanctionForm, impose, in_force
from games.models import Player
from games.players.actions.sanctions import ban, mute
from lobby.models import Report


class ReportForm(forms.ModelForm[Report]):
    """A ban and a mute each have their own fields, so that Enter or Save knows which is meant."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        data = self.data if self.is_bound else None
        self.terms = {"ban": SanctionForm(data), "mute": SanctionForm(data, prefix="mute")}

    def asked_for(self) -> dict[str, SanctionForm]:
        """The sanction whose button was pressed, or else those that were filled in."""
        filled = {name: terms for name, terms in self.terms.items() if terms.has_changed()}
        for name, terms in self.terms.items():
            if f"_{name}" in self.data:
                return {name: filled.get(name) or next(iter(filled.values()), terms)}
        return filled

    def clean(self) -> dict[str, Any]:
        if not all(terms.is_valid() for terms in self.asked_for().values()):
            raise forms.ValidationError("Nobody was banned or muted.")
        return self.cleaned_data


@admin.register(Report)
class ReportAdmin(admin.ModelAdmin[Report]):
    form = ReportForm
    list_display = ["name_then", "reason", "reporter", "created_at", "sanctions", "handled"]
    list_filter = ["handled", "reason"]
    list_select_related = ["reporter", "reported"]
    search_fields = ["reported_name", "reported__name", "reporter__name"]
    readonly_fields = [
        "reported",
        "name_then",
        "sanctions",
        "reporter",
        "reason",
        "note",
        "created_at",
        "conversation",
    ]
    fields = [*readonly_fields, "handled"]
    actions = ["ban_reported", "mute_reported", "dismiss"]
    action_form = SanctionActionForm

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_ban_permission(self, request: HttpRequest) -> bool:
        return self.has_change_permission(request) and request.user.has_perm("games.change_player")

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        reported = context["original"].reported
        context["can_ban"] = reported and not reported.banned and self.has_ban_permission(request)
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Report, form: Any, change: bool) -> None:
        for name, terms in form.asked_for().items():
            if not self.has_ban_permission(request):
                raise PermissionDenied
            reported = Player.objects.filter(pk=obj.reported_id or 0)
            obj.handled = bool(impose(request, ban if name == "ban" else mute, reported, terms))
        obj.save(update_fields=["handled"])

    def construct_change_message(self, request: HttpRequest, form: Any, *args: Any) -> Any:
        if form.asked_for():
            return "Marked as handled."
        return super().construct_change_message(request, form, *args)

    @admin.display(description="Name at the time", ordering="reported_name")
    def name_then(self, report: Report) -> str:
        return report.shown_name

    @admin.display(description="Sanction")
    def sanctions(self, report: Report) -> str | None:
        return in_force(report.reported) if report.reported else None

    @admin.display
    def conversation(self, report: Report) -> str:
        return render_to_string("lobby/_report_messages.html", {"lines": report.messages})

    @admin.action(description="Ban the reported players", permissions=["ban"])
    def ban_reported(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        done = impose(request, ban, Player.objects.filter(pk__in=reports.values("reported")))
        self.dismiss(request, reports.filter(reported__in=done))

    @admin.action(description="Mute the reported players", permissions=["ban"])
    def mute_reported(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        done = impose(request, mute, Player.objects.filter(pk__in=reports.values("reported")))
        self.dismiss(request, reports.filter(reported__in=done))

    @admin.action(description="Mark as handled, with no ban", permissions=["change"])
    def dismiss(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        for report in reports:
            self.log_change(request, report, "Marked as handled.")
        reports.update(handled=True)
