"""Muting, blocking and reporting another player."""

from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from games.alerts.actions.queue import queue_report_alerts
from games.base.refusals import Refusal, RefusalError
from games.base.text import clean_text
from games.models import Block, Player
from games.players.actions import players
from games.players.actions.players import lock_actor
from games.players.queries import id_after_merge
from lobby.base.events import refresh_pages
from lobby.challenges.actions.challenges import close_all
from lobby.friends.actions import end_friendship
from lobby.models import Challenge, Closure, Report
from lobby.models.report import LONGEST_NOTE
from lobby.names.queries import aliases_known_to
from lobby.presence.queries.relations import is_hidden_from
from lobby.safety import limits
from lobby.safety.queries import conversation


@transaction.atomic
def set_block(player_id: int, target_id: int, kind: Block.Kind | None, now: datetime) -> None:
    target_id = id_after_merge(target_id)
    player = lock_actor(player_id, target_id)
    is_listed = player.blocks.filter(target=target_id).exists()
    if not is_listed and is_hidden_from(player_id, target_id, now):
        raise RefusalError(Refusal.NOT_FOUND, _("There is no such other player."))
    if kind:
        limits.BLOCKS.enforce(player.blocks.exclude(target=target_id).count() + 1)
    players.set_block(player, target_id, kind)
    if kind == Block.Kind.BLOCK:
        between = Challenge.objects.open(now).of(player_id).of(target_id)
        close_all(between.filter(opponent=player_id), Closure.DECLINED, now)
        close_all(between.filter(challenger=player_id), Closure.CANCELLED, now, by_maker=True)
        end_friendship(player_id, target_id, now)
    refresh_pages([player_id, target_id])


@transaction.atomic
def report(
    player_id: int, reported_id: int, reason: Report.Reason, note: str, now: datetime
) -> Report:
    note = clean_text(
        note,
        0,
        LONGEST_NOTE,
        unprintable=_("A note cannot hold control or direction-changing characters."),
        wrong_length=ngettext_lazy(
            "A note must be %(shortest)d to %(longest)d character long.",
            "A note must be %(shortest)d to %(longest)d characters long.",
            "longest",
        ),
    )
    reporter = lock_actor(player_id)
    reported = Player.objects.filter(pk=id_after_merge(reported_id)).first()
    messages = conversation(player_id, reported.pk) if reported else []
    # Whoever has written to the reporter cannot escape by hiding.
    if not reported or (not messages and is_hidden_from(player_id, reported.pk, now)):
        raise RefusalError(
            Refusal.NOT_FOUND, _("That player is gone, so there is nothing to report.")
        )
    if reported == reporter:
        raise RefusalError(Refusal.NOT_FOUND, _("There is no such other player."))
    limits.REPORTS.spend(player_id)
    aliases = aliases_known_to([player_id], now)[player_id]
    made = Report.objects.create(
        reporter=reporter,
        reported=reported,
        reported_name=aliases.get(reported.pk, reported.name),
        about_bot=reported.is_bot,
        reason=reason,
        note=note,
        messages=messages,
        created_at=now,
    )
    queue_report_alerts(made.pk, now)
    return made


def move_reports(guest: Player, account: Player) -> None:
    guest.reports_made.update(reporter=account)
    guest.reports_against.update(reported=account)


def pass_reports_to_owner(bot: Player) -> None:
    """So that deleting a bot is no way round them."""
    bot.reports_against.update(reported=bot.owner_id)


def delete_reports_of_pupil(pupil: Player) -> None:
    """One about someone with no card stays, or a teacher could delete a report of themselves."""
    pupil.reports_against.all().delete()
    pupil.reports_made.filter(reported__is_pupil=True).delete()
