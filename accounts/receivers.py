"""Django's signals where it has them, so that the admin's sign-in and sign-out count too."""

from allauth.account.signals import password_changed, user_signed_up
from django.contrib.auth.models import User
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.recovery.display import show_code_on_next_page
from games.models import Player
from games.players.identity import adopt_guest, forget_player
from games.sockets.actions.connections import disconnect


@receiver(user_signed_up)
def on_user_signed_up(request: HttpRequest, user: User, **kwargs: object) -> None:
    if user.has_usable_password():
        show_code_on_next_page(request)


@receiver(user_logged_in)
def on_user_logged_in(request: HttpRequest, user: User, **kwargs: object) -> None:
    adopt_guest(request, user)
    # allauth notes the username or Google id here, where it would outlive a deleted account.
    request.session.pop("account_authentication_methods", None)


@receiver(user_logged_out)
def on_user_logged_out(request: HttpRequest, user: User | None, **kwargs: object) -> None:
    # Django ends the session after this signal, by when a socket could be back in with it.
    forget_player(request)
    if user:
        end_sockets_of(user)


@receiver(password_changed)
def end_sockets_of(user: User, **kwargs: object) -> None:
    """End a user's sockets. Those whose session is still good reconnect by themselves."""
    if player := Player.objects.filter(user=user).first():
        disconnect(player.pk)
