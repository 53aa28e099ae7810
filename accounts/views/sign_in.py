"""The views of each way to sign in, which exist only while it is switched on."""

from collections.abc import Callable

from allauth.account import views as allauth
from allauth.socialaccount.providers.google import views as google
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from accounts import limits
from accounts.views import recovery, ways_in
from accounts.views.ways_in import View
from games.base.ip_addresses import address_of
from games.base.refusals import Refusal, RefusalError
from games.players.identity import current_player
from games.players.sign_in_methods import has_google, has_passwords


def _only_if(is_on: Callable[[], bool], view: View) -> View:
    def guarded(request: HttpRequest) -> HttpResponse:
        if not is_on():
            raise Http404
        return view(request)

    return guarded


def _not_for_pupils(view: View) -> View:
    """A child is asked for no account, and what they played would not come with them."""

    def guarded(request: HttpRequest) -> HttpResponse:
        if (player := current_player(request)) and player.is_pupil:
            message = _(
                "A pupil’s card is signed in. Tap the name at the top to sign it out first."
            )
            raise RefusalError(Refusal.NOT_ALLOWED, message)
        return view(request)

    return guarded


def _counted_as_sign_up(view: View) -> View:
    def counted(request: HttpRequest) -> HttpResponse:
        if request.method not in ("GET", "HEAD"):
            limits.SIGN_UPS.spend(address_of(request))
        return view(request)

    return counted


@_not_for_pupils
def sign_in(request: HttpRequest) -> HttpResponse:
    """Its page stays with passwords off, for Google's button."""
    if request.method not in ("GET", "HEAD") and not has_passwords():
        raise PermissionDenied
    response: HttpResponse = allauth.login(request)
    return response


def _sign_up(request: HttpRequest) -> HttpResponse:
    response: HttpResponse
    try:
        response = allauth.signup(request)
    except IntegrityError:
        # The username was taken while the password was being hashed. Now the form will say so.
        response = allauth.signup(request)
    return response


sign_up = _only_if(has_passwords, _not_for_pupils(_counted_as_sign_up(_sign_up)))
change_password = _only_if(has_passwords, allauth.password_change)
set_password = _only_if(has_passwords, _counted_as_sign_up(ways_in.set_password))
recover = _only_if(has_passwords, _not_for_pupils(recovery.recover))
new_recovery_code = _only_if(has_passwords, recovery.new_code)
go_to_google = _only_if(has_google, _not_for_pupils(ways_in.go_to_google))
back_from_google = _only_if(has_google, google.oauth2_callback)
