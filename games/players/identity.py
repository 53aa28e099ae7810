"""Which Player a request or a socket is."""

import logging
from collections.abc import Callable
from copy import copy

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.models import AbstractBaseUser, AnonymousUser, User
from django.contrib.sessions.backends.base import SessionBase, UpdateError
from django.db import OperationalError
from django.http import HttpRequest, HttpResponseBase
from django.middleware.csrf import rotate_token
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.base.database import cause_of
from games.base.ip_addresses import address_of
from games.base.limits import CLASSROOM, Rate
from games.models import Player
from games.models.player import CARD_KEY, GUEST_KEY
from games.players import banned_browsers, card_sessions, limits
from games.players.actions.merge import sign_in
from games.players.actions.players import create_guest, note_visit
from games.sockets.actions.connections import disconnect

logger = logging.getLogger(__name__)

_VISIT_KEY = "visited"

View = Callable[[HttpRequest], HttpResponseBase]


def find_player(session: SessionBase, user: AbstractBaseUser | AnonymousUser) -> Player | None:
    if user.is_authenticated:
        return Player.objects.filter(user=user.pk).first()
    return card_sessions.find_pupil(session, timezone.now()) or find_guest(session)


def find_guest(session: SessionBase) -> Player | None:
    guest_id = session.get(GUEST_KEY)
    return Player.objects.guests().filter(pk=guest_id).first() if guest_id else None


def current_player(request: HttpRequest) -> Player | None:
    """The visitor's Player if they have one yet. Reading a page creates none."""
    if "player" not in vars(request):
        vars(request)["player"] = find_player(request.session, request.user) or _lost_guest(request)
        # An administrator can delete a Player and leave its user signed in.
        if vars(request)["player"] is None and request.user.is_authenticated:
            adopt_guest(request, request.user)
    player: Player | None = vars(request)["player"]
    return player


def _lost_guest(request: HttpRequest) -> Player | None:
    """The guest whom this browser was made, in an answer that never reached it."""
    key = None if request.user.is_authenticated else _arrival_key(request)
    guest = Player.objects.guests().filter(arrival_key=key).first() if key else None
    if guest:
        request.session[GUEST_KEY] = guest.pk
    return guest


def _arrival_key(request: HttpRequest) -> str | None:
    """From the CSRF cookie, the one secret that a browser has before its first POST."""
    secret = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    if not secret or secret != request.META.get("CSRF_COOKIE"):  # Django has replaced a bad one
        return None
    return salted_hmac("games.players.arrival", secret, algorithm="sha256").hexdigest()


def ensure_player(request: HttpRequest) -> Player:
    """The visitor's Player, who becomes a guest now if need be. Refuses a banned player."""
    player = current_player(request)
    if player is None:
        banned_browsers.require_no_ban(request)
        limits.NEW_GUESTS.spend(address_of(request))
        player = vars(request)["player"] = create_guest(_arrival_key(request))
        request.session[GUEST_KEY] = player.pk
    if player.banned:
        raise player.ban_refusal()
    return player


def adopt_guest(request: HttpRequest, user: User) -> None:
    """Make the visitor the user's Player, who takes over all that they had as a guest."""
    # Django has already put the user in the session, so `card_sessions.end` would sign them out.
    if card := request.session.pop(CARD_KEY, None):
        request.session[GUEST_KEY] = card["set_aside"].get(GUEST_KEY)
        disconnect(card["player"])
    vars(request)["player"] = sign_in(user, find_guest(request.session))
    request.session.pop(GUEST_KEY, None)


def sign_in_pupil(request: HttpRequest, pupil: Player) -> None:
    """Nothing of the visitor's passes to the pupil. An account is signed out."""
    before = current_player(request)
    if request.user.is_authenticated:
        auth.logout(request)
    card_sessions.begin(request.session, pupil, timezone.now())
    _change_hands(request, before)


def sign_out_pupil(request: HttpRequest) -> None:
    if (pupil := current_player(request)) and pupil.is_pupil:
        card_sessions.end(request.session)
        request.session.cycle_key()  # or a request on its way could store the pupil again
        _change_hands(request, pupil)


def _change_hands(request: HttpRequest, before: Player | None) -> None:
    vars(request)["player"] = find_player(request.session, request.user)
    rotate_token(request)
    if before:
        disconnect(before.pk)


def forget_player(request: HttpRequest) -> None:
    """End the session, so that the rest of this request is nobody's."""
    request.session.flush()
    vars(request)["player"] = None


def remember_visits(get_response: View) -> View:
    """Middleware that makes a session last a year from the last visit, by a daily renewal."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        today = timezone.localdate()
        is_new_day = request.session.session_key and request.session.get(_VISIT_KEY) != str(today)
        if is_new_day and (player := current_player(request)):
            try:
                note_visit(player, today)
                request.session[_VISIT_KEY] = str(today)
                request.session.save()
            except (OperationalError, UpdateError) as error:  # pages can be read on a full disk
                logger.warning("A visit could not be stored: %s", cause_of(error))
                request.session.modified = False
        return get_response(request)

    return middleware


def remember_bans(get_response: View) -> View:
    """Middleware that marks a banned player's browser. Every way to shed a player is a POST."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.method != "POST":
            return get_response(request)
        player = current_player(request)
        # A pupil's browser is the whole class's.
        is_marked = player and player.banned and not player.is_pupil
        banned = copy(player) if is_marked else None  # deleting takes its id
        response = get_response(request)
        banned_browsers.update_mark(request, response, banned)
        return response

    return middleware


def asker_of(request: HttpRequest) -> str | int:
    """Whom limits and the search queue count a request against, with no need for a Player."""
    if player := current_player(request):
        return player.pk
    # A whole classroom shares an address, so that is only for a program that keeps no cookies.
    return request.META.get("CSRF_COOKIE") or f"cookieless:{address_of(request)}"


def count_request(request: HttpRequest, rate: Rate) -> None:
    """Count a request against its asker, and its address, since cookies are free to take."""
    rate.spend(asker_of(request))
    rate.spend(address_of(request), people=CLASSROOM)
