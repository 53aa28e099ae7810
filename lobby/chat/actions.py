from datetime import datetime, timedelta

from django.db import transaction
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop, ngettext_lazy

from games.base.refusals import Refusal, RefusalError
from games.base.text import clean_text
from games.models import Game, Mode, Player
from games.players.actions.players import lock_actor
from games.players.word_filter import require_allowed_words
from lobby.base.events import LineEvent, publish_line
from lobby.chat import limits
from lobby.chat.queries import author_in_game
from lobby.models import ChatLine, ChatMode, Membership, PastLine, PastMembership, Room
from lobby.names.queries import MEMBER_NAME
from lobby.presence.names import with_distinct_names
from lobby.presence.queries.relations import are_friends, game_chat_mode
from lobby.protocol import ChatLineView, Person
from lobby.rooms.actions.archive import archive_lines
from lobby.rooms.actions.rooms import lock_room

#: Long enough to report a chat that has ended.
KEPT_FOR = timedelta(days=7)

#: All that strangers can say to each other. They travel in English.
PRESETS = (
    gettext_noop("Good luck!"),
    gettext_noop("Nice move"),
    gettext_noop("Oops"),
    gettext_noop("Good game"),
)


@transaction.atomic
def say(player_id: int, chat: str, text: str, now: datetime) -> LineEvent:
    """Add a line to a chat, which is named by a room's code or a game's id."""
    text = clean_text(
        text,
        1,
        limits.CHAT_CHARACTERS.most,
        unprintable=_("A message cannot hold control or direction-changing characters."),
        wrong_length=ngettext_lazy(
            "A message must be %(shortest)d to %(longest)d character long.",
            "A message must be %(shortest)d to %(longest)d characters long.",
            "longest",
        ),
    )
    if game := Game.objects.filter(pk=chat, mode=Mode.ONLINE).of(player_id).first():
        if game.with_bot:
            raise RefusalError(Refusal.NOT_ALLOWED, _("There is no chat in a game against a bot."))
        readers = list(game.player_ids)
        author = lock_actor(player_id, *readers)
        _require_allowed_in_game(text, readers)
        return _post(ChatLine(game=game, author=author, text=text, sent_at=now), readers)

    author, room = lock_actor(player_id), lock_room(chat)
    readers = room.member_ids() if room else []
    if not room or player_id not in readers:
        raise RefusalError(Refusal.NOT_FOUND, _("You are not in that chat."))
    _require_allowed(text, ChatMode.FREE if room.host_id == player_id else room.chat, [room])
    return _post(ChatLine(room=room, author=author, text=text, sent_at=now), readers)


def move_lines(guest: Player, account: Player) -> None:
    guest.lines.update(author=account)
    guest.past_lines.update(author=account)


def delete_old_chats(now: datetime) -> None:
    # A days game's players may go on talking long after it has ended.
    ChatLine.objects.filter(
        game__finished_at__lt=now - KEPT_FOR, sent_at__lt=now - KEPT_FOR
    ).delete()
    PastLine.objects.filter(removed_at__lt=now - KEPT_FOR).delete()
    PastMembership.objects.filter(left_at__lt=now - KEPT_FOR).delete()


def _require_allowed_in_game(text: str, players: list[int]) -> None:
    rooms, is_friend = [], False
    if len(players) == 2:
        rooms = [one.room for one in Membership.objects.shared_by(*players).select_related("room")]
        is_friend = are_friends(*players)
        if not rooms and Player.objects.filter(pk__in=players, is_pupil=True).exists():
            raise RefusalError(
                Refusal.NOT_ALLOWED, _("One of you has left the class, so this chat is closed.")
            )
    mode = game_chat_mode([room.chat for room in rooms], are_friends=is_friend)
    if not rooms and mode == ChatMode.PRESETS and text not in PRESETS:
        raise RefusalError(
            Refusal.PRESETS_ONLY,
            _("You can type freely only to a friend, or a player who shares a room with you."),
        )
    _require_allowed(text, mode, rooms)


def _require_allowed(text: str, mode: str, rooms: list[Room]) -> None:
    """Refuse a text that the chat's mode, or the filter of one of `rooms`, forbids."""
    if mode == ChatMode.OFF:
        raise RefusalError(Refusal.NOT_ALLOWED, _("The room’s host has turned chat off."))
    if text in PRESETS:
        return
    if mode == ChatMode.PRESETS:
        raise RefusalError(Refusal.PRESETS_ONLY, _("The room’s host allows only the set phrases."))
    if not rooms or any(room.filtered for room in rooms):
        require_allowed_words(text, _("That message has a word that is not allowed here."))


def _post(line: ChatLine, readers: list[int]) -> LineEvent:
    if line.author.muted:
        raise line.author.mute_refusal()
    limits.CHAT_MESSAGES.spend(line.author_id)
    chat = ChatLine.objects.filter(room=line.room, game=line.game)
    earlier = list(chat.order_by("-pk").values_list("pk", flat=True))
    line.sent_as = line.author.name
    line.save()
    if too_old := earlier[limits.ROOM_MESSAGES.most - 1 :]:
        archive_lines(chat.filter(pk__in=too_old), line.sent_at)
    event = LineEvent(
        chat=line.chat,
        id=line.pk,
        previous=earlier[0] if earlier else 0,
        author=line.author_id,
        encoded=ChatLineView.of(line, _author_as_shown(line)).encode(),
    )
    publish_line(readers, event)
    return event


def _author_as_shown(line: ChatLine) -> Person:
    if line.game:
        return author_in_game(line)
    members = Membership.objects.filter(room=line.room_id).order_by("pk")
    people = (Person(*row) for row in members.values_list("player", MEMBER_NAME))
    return with_distinct_names(people)[line.author_id]
