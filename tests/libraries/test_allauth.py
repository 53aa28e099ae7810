"""What `accounts` relies on in allauth."""

import pytest
from allauth.account.adapter import DefaultAccountAdapter
from allauth.core.context import request_context
from django.contrib.auth.models import User
from django.contrib.auth.signals import user_logged_in

from accounts.adapters import AccountAdapter
from accounts.receivers import on_user_logged_in

USERNAME, PASSWORD = "quiet-otter", "a long enough secret"


def test_allauth_still_raises_on_a_next_that_is_no_address(rf):
    with request_context(rf.get("/")), pytest.raises(ValueError, match="IPv6"):
        DefaultAccountAdapter().is_safe_url("//[")


def test_every_message_that_we_reword_is_one_of_allauths():
    assert AccountAdapter.error_messages.keys() == DefaultAccountAdapter.error_messages.keys()


def session_after_signing_in(client):
    User.objects.create_user(USERNAME, password=PASSWORD)
    response = client.post("/accounts/login/", {"login": USERNAME, "password": PASSWORD})
    assert response.status_code == 302
    return repr(dict(client.session))


def test_the_session_does_not_keep_the_username(db, client):
    assert USERNAME not in session_after_signing_in(client)


def test_allauth_would_still_keep_it_there(db, client):
    assert user_logged_in.disconnect(on_user_logged_in)
    try:
        assert USERNAME in session_after_signing_in(client)
    finally:
        user_logged_in.connect(on_user_logged_in)
