"""What a tournament's host can do. Doing any of it twice is the same as doing it once."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import transaction
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from games.base.refusals import Refusal, RefusalError
from games.models import Ending, Game
from games.play.actions.seats import forfeit
from games.players.actions.players import lock_actor
from lobby.base.events import refresh_pages
from lobby.challenges.actions.challenges import close_with_outsiders
from lobby.codes import new_code
from lobby.models import Entry, HostLink, Phase, Tournament
from lobby.models.tournament import MOST_MINUTES
from lobby.names.actions import correct_result, name_as_host
from lobby.names.queries import Roll
from lobby.presence.actions import impose_circle
from lobby.presence.queries.relations import require_no_pupil
from lobby.tournaments import limits
from lobby.tournaments.actions.locks import lock_for_request, lock_tournament, require_unfinished
from lobby.tournaments.queries.standings import hidden_in

EXTENSION_MINUTES = 10
REPEATED = "name", "variant", "clock", "minutes", "public"


@dataclass(frozen=True)
class Settings:
    name: str
    variant: str
    clock: str
    minutes: int
    public: bool
    starts_at: datetime | None


@transaction.atomic
def host(player_id: int, now: datetime) -> Tournament:
    """A private one, which waits for its host to start it."""
    require_no_pupil(lock_actor(player_id))
    limits.TOURNAMENTS.enforce(
        Tournament.objects.filter(host=player_id).unfinished(now).count() + 1
    )
    limits.NEW_TOURNAMENTS.spend(player_id)
    HostLink.objects.provide(player_id, now)
    return Tournament.objects.create(host_id=player_id, code=unused_code(), created_at=now)


@transaction.atomic
def run_again(host_id: int, tournament_id: str, now: datetime) -> Tournament:
    """Its successor, which waits for its host with the same settings, and is not locked."""
    ended = _hosted(host_id, tournament_id)
    if ended.phase_at(now) is not Phase.OVER:
        raise RefusalError(Refusal.TOO_EARLY, _("The tournament is not over yet."))
    if ended.room_id:
        raise RefusalError(Refusal.NOT_ALLOWED, _("Start a class’s tournament from its page."))
    if not ended.successor or ended.successor.phase_at(now) is Phase.OVER:
        ended.successor = host(host_id, now)
        for setting in REPEATED:
            setattr(ended.successor, setting, getattr(ended, setting))
        ended.successor.save()
        ended.save(update_fields=["successor"])
    return ended.successor


def unused_code() -> str:
    codes = iter(new_code, None)
    return next(code for code in codes if not Tournament.objects.filter(code=code).exists())


@transaction.atomic
def change(host_id: int, tournament_id: str, settings: Settings, now: datetime) -> None:
    entries = Entry.objects.taking_part().filter(tournament=tournament_id, tournament__host=host_id)
    player_ids = [pk for pk in entries.values_list("player", flat=True) if pk]
    tournament = _hosted(host_id, tournament_id, *player_ids)
    _require_unstarted(tournament, now)
    if tournament.public and not settings.public:
        impose_circle(entries, now)
    if settings.public and not tournament.public and entries.exclude(player=host_id).exists():
        raise RefusalError(
            Refusal.NOT_ALLOWED, _("Players have joined it as a private one, so it stays private.")
        )
    for name, value in vars(settings).items():
        setattr(tournament, name, value)
    tournament.set_start(settings.starts_at)
    tournament.save()
    close_with_outsiders(player_ids, now)
    refresh_pages(player_ids)


@transaction.atomic
def start(host_id: int, tournament_id: str, now: datetime) -> None:
    tournament = _hosted(host_id, tournament_id)
    require_unfinished(tournament, now)
    if tournament.phase_at(now) is Phase.WAITING:
        tournament.set_start(now)
        tournament.save()


@transaction.atomic
def extend(host_id: int, tournament_id: str, minutes_seen: int, now: datetime) -> None:
    tournament = _hosted(host_id, tournament_id)
    require_unfinished(tournament, now)
    if minutes_seen != tournament.minutes:
        raise RefusalError(Refusal.STALE, _("Its length has just been changed."))
    if tournament.minutes >= MOST_MINUTES:
        raise RefusalError(
            Refusal.LIMIT,
            ngettext_lazy(
                "A tournament can last %(most)d minute at most.",
                "A tournament can last %(most)d minutes at most.",
                "most",
            ),
            most=MOST_MINUTES,
        )
    added = min(EXTENSION_MINUTES, MOST_MINUTES - tournament.minutes)
    tournament.minutes += added
    if tournament.ends_at:  # an outage may have moved it
        tournament.ends_at += timedelta(minutes=added)
    tournament.save()


@transaction.atomic
def set_locked(host_id: int, tournament_id: str, now: datetime, *, locked: bool) -> None:
    require_unfinished(_hosted(host_id, tournament_id), now)
    Tournament.objects.filter(pk=tournament_id).update(locked=locked)


@transaction.atomic
def rename_entrant(
    host_id: int, tournament_id: str, entry_id: int, text: str, now: datetime
) -> None:
    """During the tournament or after it. With no text, they have their own name back."""
    entries = Entry.objects.filter(pk=entry_id, tournament=tournament_id).exclude(player=None)
    player_ids = list(entries.values_list("player", flat=True))
    tournament = _hosted(host_id, tournament_id, *player_ids)
    entry = entries.filter(player__in=player_ids).select_related("player").first()
    if not (entry and entry.player) or hidden_in(tournament, player_ids, now) & {*player_ids}:
        raise RefusalError(Refusal.NOT_FOUND, _("That player is no longer in the tournament."))
    if tournament.phase_at(now) is Phase.OVER:
        correct_result(entry, text, now)
    else:
        name_as_host(Roll.of(tournament), entry.player, text, now)


@transaction.atomic
def end(host_id: int, tournament_id: str, now: datetime) -> None:
    tournament = _hosted(host_id, tournament_id)
    if tournament.phase_at(now) is Phase.WAITING:
        raise RefusalError(Refusal.TOO_EARLY, _("The tournament has not started."))
    _stop(tournament, now)


@transaction.atomic
def cancel(host_id: int, tournament_id: str, now: datetime) -> None:
    tournament = _hosted(host_id, tournament_id)
    _require_unstarted(tournament, now)
    _stop(tournament, now)


@transaction.atomic
def close_as_moderator(tournament_id: str, now: datetime) -> None:
    """Stop a tournament and remove its name."""
    if tournament := lock_tournament(tournament_id):
        Tournament.objects.filter(pk=tournament_id).update(name="")
        _stop(tournament, now)


@transaction.atomic
def remove(host_id: int, tournament_id: str, entry_id: int, now: datetime) -> None:
    """Remove an entrant, who forfeits their game. Their opponents keep their points."""
    entry = Entry.objects.filter(pk=entry_id, tournament=tournament_id)
    player_ids = [pk for pk in entry.values_list("player", flat=True) if pk]
    playing = Game.objects.of(*player_ids).filter(event=tournament_id, finished_at=None)
    opponents = [seat for game in playing for seat in game.player_ids]
    require_unfinished(_hosted(host_id, tournament_id, *player_ids, *opponents), now)
    for game in playing.all():
        if not game.player_ids <= set(opponents):  # to lock one more now could deadlock
            raise RefusalError(Refusal.TRY_AGAIN, _("They have just begun a game. Try again."))
        forfeit(game.pk, now, player_ids[0], Ending.ABANDONMENT)
    entry.update(state=Entry.State.REMOVED)
    refresh_pages(player_ids)


@transaction.atomic
def readmit(host_id: int, tournament_id: str, entry_id: int, now: datetime) -> None:
    """Give a removed entrant their place back, paused."""
    entry = Entry.objects.filter(pk=entry_id, tournament=tournament_id).exclude(player=None)
    player_ids = list(entry.values_list("player", flat=True))
    tournament = _hosted(host_id, tournament_id, *player_ids)
    require_unfinished(tournament, now)
    removed = entry.readmittable()
    removed.update(precedence=None)
    if not tournament.public:
        impose_circle(removed, now)
    removed.update(state=Entry.State.PAUSED)
    close_with_outsiders(player_ids, now)
    refresh_pages(player_ids)


def _hosted(host_id: int, tournament_id: str, *others: int) -> Tournament:
    tournament = lock_for_request(host_id, tournament_id, *others)
    if tournament.host_id != host_id:
        raise RefusalError(Refusal.NOT_ALLOWED, _("Only the tournament’s host can do that."))
    return tournament


def _require_unstarted(tournament: Tournament, now: datetime) -> None:
    if tournament.phase_at(now) is not Phase.WAITING:
        raise RefusalError(Refusal.STALE, _("The tournament has already started."))


def _stop(tournament: Tournament, now: datetime) -> None:
    match tournament.phase_at(now):
        case Phase.WAITING:
            tournament.delete()
        case Phase.RUNNING:
            Tournament.objects.filter(pk=tournament.pk).update(ends_at=now, was_stopped=True)
            playing = tournament.entries.filter(ready_at=None).exclude(player=None)
            refresh_pages(playing.values_list("player", flat=True))
