"""The views of each way to sign in, which exist only while it is switched on."""

from collections.abc import Callable

from allauth.account import views as allauth
from allauth.socialaccount.providers.google import views as google
from django.contrib.auth.decorators import login_required
from django.db import IntegrityError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from accounts import limits
from accounts.views import recovery
from games.base.ip_addresses import address_of
from games.base.limits import Rate
from games.players.sign_in_methods import has_google, has_passwords

View = Callable[[HttpRequest], HttpResponse]


def _only_if(is_on: Callable[[], bool], view: View) -> View:
    def guarded(request: HttpRequest) -> HttpResponse:
        if not is_on():
            raise Http404
        return view(request)

    return guarded


def _limited(rate: Rate, view: View) -> View:
    def counted(request: HttpRequest) -> HttpResponse:
        if request.method not in ("GET", "HEAD"):
            rate.spend(address_of(request))
        return view(request)

    return counted


def _sign_up(request: HttpRequest) -> HttpResponse:
    response: HttpResponse
    try:
        response = allauth.signup(request)
    except IntegrityError:
        # The username was taken while the password was being hashed. Now the form will say so.
        response = allauth.signup(request)
    return response


@login_required
def _change_password(request: HttpRequest) -> HttpResponse:
    # allauth would offer to set one, but an account made through Google has no username to type.
    if not (request.user.is_authenticated and request.user.has_usable_password()):
        return redirect("account")
    response: HttpResponse = allauth.password_change(request)
    return response


with_password = _limited(limits.SIGN_INS, allauth.login)
sign_up = _only_if(has_passwords, _limited(limits.SIGN_UPS, _sign_up))
change_password = _only_if(has_passwords, _change_password)
recover = _only_if(has_passwords, _limited(limits.SIGN_INS, recovery.recover))
new_recovery_code = _only_if(has_passwords, _limited(limits.SIGN_INS, recovery.new_code))
go_to_google = _only_if(has_google, google.oauth2_login)
back_from_google = _only_if(has_google, google.oauth2_callback)


def too_many_tries(request: HttpRequest) -> HttpResponse:
    reason = _("That is over the limit of tries in a minute. Wait a minute, then try again.")
    return render(request, "refused.html", {"reason": reason}, status=429)
