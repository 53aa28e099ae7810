"""Every table that refers to a player follows a guest, is in the download, and goes at deletion.

A new one fails here until it has a line in ROWS.
"""

import pytest
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount
from django.apps import apps
from django.contrib.auth.models import User
from django.utils import timezone

from accounts.models import RecoveryCode, SignedInBrowser
from cave.player_data import PARTS
from games import models as games
from games.models import Player
from games.players.actions.erase import erase_player
from games.players.actions.merge import merge_guest
from lobby import models as lobby
from tests.accounts.factories import account
from tests.factories import bot, client_of, guest, online_game

pytestmark = pytest.mark.django_db

NOW = timezone.now()


def room():
    return lobby.Room.objects.create(created_at=NOW, host=guest())


def tournament():
    return lobby.Tournament.objects.create(created_at=NOW)


def game():
    return {"mode": "online", "variant": "standard", "created_at": NOW, "turn_started_at": NOW}


def challenge():
    return {"kind": "direct", "stored_terms": {}, "created_at": NOW, "ends_at": NOW}


def alert():
    subscription = games.PushSubscription.objects.create(player=guest(), created_at=NOW)
    return {"subscription": subscription, "due_at": NOW, "expires_at": NOW}


#: For each table, what a row needs besides its players.
ROWS = {
    games.Alert: alert,
    games.BeatenOpponent: lambda: {"creature": "moth"},
    games.BestScore: lambda: {"level": 1, "moves": 20, "game": online_game(), "set_at": NOW},
    games.Block: lambda: {"kind": "mute"},
    games.DaysRating: lambda: {"played_at": NOW},
    games.Game: game,
    games.LadderRating: lambda: {"variant": "standard", "played_at": NOW},
    games.MutedAlert: lambda: {"kind": "turn"},
    games.OwnExercise: lambda: {"game": online_game(), "ply": 0},
    games.PassedLesson: lambda: {"lesson": "a", "passed_at": NOW},
    games.PushSubscription: lambda: {"created_at": NOW},
    games.PuzzleAttempt: lambda: {"puzzle": "a", "started_at": NOW},
    games.PuzzleRating: dict,
    games.Rating: lambda: {"played_at": NOW},
    games.SoloRating: lambda: {"rating": 700, "peak": 700},
    lobby.Alias: lambda: {"name": "Sam", "is_given": True, "named_at": NOW},
    lobby.Challenge: challenge,
    lobby.ChatLine: lambda: {"room": room(), "text": "a", "sent_at": NOW},
    lobby.DeclinedFriendship: lambda: {"declined_at": NOW},
    lobby.Entry: lambda: {"tournament": tournament(), "joined_at": NOW, "scored_at": NOW},
    lobby.Friendship: lambda: {"asked_at": NOW},
    lobby.HostLink: lambda: {"created_at": NOW},
    lobby.Membership: lambda: {"room": room(), "joined_at": NOW},
    lobby.PastLine: lambda: {"id": 1, "sent_at": NOW, "removed_at": NOW},
    lobby.PastMembership: lambda: {"joined_at": NOW, "left_at": NOW},
    lobby.Removal: lambda: {"room": room()},
    lobby.Report: lambda: {"created_at": NOW},
    lobby.Room: lambda: {"created_at": NOW},
    lobby.Tournament: lambda: {"created_at": NOW},
    Authenticator: lambda: {"type": "totp", "data": {}},
    RecoveryCode: lambda: {"digest": "a", "created_at": NOW},
    SignedInBrowser: lambda: {
        "session_id": client_of(Player.objects.accounts().first()).session.session_key
    },
    SocialAccount: lambda: {"provider": "google", "uid": "1"},
}
#: A guest cannot have these, or any that refers to a user.
ONLY_ACCOUNTS = {games.Rating, games.DaysRating, games.LadderRating}
#: These are a bot's, so they are in its owner's download and go with its owner.
OF_BOTS = {games.LadderRating}
#: The account's is worked out afresh from the guest's attempts.
DERIVED = {games.PuzzleRating}
#: They would tell a player who has blocked or reported them, or about another's devices.
NOT_DOWNLOADED = {"games.Block.target", "lobby.Report.reported"}
#: The player themselves, an open socket, the admin's log, and allauth's table that stays empty.
NO_PLAYERS_DATA = {"games.Player", "games.Connection", "admin.LogEntry", "account.EmailAddress"}


def references(model):
    return [field for field in model._meta.fields if field.related_model in (Player, User)]


FIELDS = [
    field
    for model in apps.get_models()
    if model._meta.label not in NO_PLAYERS_DATA
    for field in references(model)
]


def each(fields):
    return pytest.mark.parametrize("field", fields, ids=str)


def holder(field, player):
    return player if field.related_model is Player else player.user


def add_row(field, player):
    """Returns the id that it refers to."""
    if field.model in OF_BOTS:
        player = player.bots.first() or bot(owner=player)
    others = {other.name: holder(other, account(other.name)) for other in references(field.model)}
    values = ROWS[field.model]() | others | {field.name: holder(field, player)}
    row = field.model.objects.create(**values)
    if field.model is lobby.Room:  # its host is always a member
        row.memberships.create(player=player, joined_at=NOW)
    return holder(field, player).pk


def rows(field, pk):
    return field.model.objects.filter(**{field.attname: pk}).count()


@each([f for f in FIELDS if f.related_model is Player and f.model not in ONLY_ACCOUNTS])
def test_it_follows_a_guest_into_an_account(field):
    visitor, member = guest(), account()
    add_row(field, visitor)
    merge_guest(visitor, member)
    assert (rows(field, visitor.pk), rows(field, member.pk)) == (0, int(field.model not in DERIVED))


@each([field for field in FIELDS if str(field) not in NOT_DOWNLOADED])
def test_it_is_in_the_download(field):
    member = account()
    bot(owner=member)

    def download():
        return [part(Player.objects.get(pk=member.pk)) for part in PARTS]

    before = download()
    assert download() == before
    add_row(field, member)
    assert download() != before


@each(FIELDS)
def test_it_goes_at_deletion(field):
    member = account()
    pk = add_row(field, member)
    erase_player(member, NOW)
    assert rows(field, pk) == 0
