"""What the lobby's parts of other apps' pages need, since those views know nothing of it."""

from django import template
from django.utils import timezone
from django.utils.translation import gettext

from games.models import PaceName, Player
from games.play import pace
from lobby.challenges.actions.challenges import DAYS_LIFETIME
from lobby.chat.actions import PRESETS
from lobby.chat.limits import ROOM_MESSAGES
from lobby.classes.queries.calls import may_be_called
from lobby.friends.links import friend_link
from lobby.models import Challenge, ChatMode, Friendship, HostLink, Report, Tournament
from lobby.models.report import LONGEST_NOTE
from lobby.presence.queries.circles import count_within_reach
from lobby.presence.queries.roster import online_players
from lobby.tournaments.queries.lists import awaiting_games, next_arena

register = template.Library()


@register.simple_tag
def others_online(me: Player | None) -> int:
    people = online_players().people()
    others = people.exclude(pk=me.pk) if me else people
    return count_within_reach(others, me.pk if me else None, timezone.now())


@register.simple_tag
def live_game_ids(me: Player) -> str:
    return " ".join(pace.keeping_players_busy().of(me.pk).values_list("pk", flat=True))


@register.simple_tag
def is_waiting(me: Player | None, shown: Tournament | None = None) -> bool:
    """Every page asks, so it costs no query for the many who have not sought a game lately.

    The page of the tournament that is `shown` calls its players by itself.
    """
    now = timezone.now()
    if me and me.is_pupil:  # their class may call them at any time
        return True
    if not (me and me.sought_game_at and now - me.sought_game_at < DAYS_LIFETIME):
        return False
    # Nobody waits at the screen for a days game, but one who is challenged must see it.
    awaited = Challenge.objects.open(now).of(me.pk).exclude(challenger=me, pace=PaceName.DAYS)
    entries = awaiting_games(me, now)
    if shown:
        entries = entries.exclude(tournament=shown)
    return awaited.exists() or entries.exists() or bool(live_game_ids(me)) or may_be_called(me, now)


@register.inclusion_tag("tournaments/_announcement.html")
def announce_arena() -> dict[str, object]:
    return {"arena": next_arena(timezone.now())}


@register.simple_tag
def friend_requests(me: Player | None) -> int:
    return me.friendships_offered.filter(agreed_at=None, asker__banned=False).count() if me else 0


@register.inclusion_tag("lobby/_friendship.html", takes_context=True)
def friendship_with(context: template.Context, other: Player) -> dict[str, object]:
    me: Player | None = context["me"]
    friendship = Friendship.objects.between(me.pk, other.pk).first() if me else None
    standing = friendship.standing_for(me.pk) if me and friendship else None
    return {"standing": standing, "link": friend_link(other.pk)}


@register.inclusion_tag("lobby/_chat.html", takes_context=True)
def chat_box(context: template.Context, *, beside_game: bool = False) -> dict[str, object]:
    lines_kept = ROOM_MESSAGES.most
    presets = [(phrase, gettext(phrase)) for phrase in PRESETS]
    return {
        "me": context["me"],
        "beside_game": beside_game,
        "presets": presets,
        "lines_kept": lines_kept,
    }


@register.inclusion_tag("lobby/_people_dialogs.html")
def people_dialogs() -> dict[str, object]:
    return {"reasons": Report.Reason.choices, "longest_note": LONGEST_NOTE}


@register.inclusion_tag("lobby/_host_dialogs.html", takes_context=True)
def host_dialogs(context: template.Context) -> dict[str, object]:
    return {"chat_modes": ChatMode.choices, "me": context["me"]}


@register.simple_tag
def host_link_of(me: Player | None) -> HostLink | None:
    return me.host_links.order_by("created_at").last() if me and me.is_guest else None
