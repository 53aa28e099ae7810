from functools import partial

import pytest

from games.models import Game, Player
from games.players.actions.erase import erase_player
from games.players.actions.sanctions import ban
from lobby.bots.actions import IssuedToken, make_bot, replace_token
from lobby.bots.queries import token_version
from tests.accounts.factories import account
from tests.factories import bot, ladder_game, race
from tests.lobby.factories import now

pytestmark = pytest.mark.django_db(transaction=True)


def successes(*calls):
    return sum(isinstance(result, IssuedToken) for result in race(*calls))


def test_bots_made_at_once_stay_within_the_limit():
    owner = account()
    assert successes(*(partial(make_bot, owner.pk, f"Toe {n}") for n in "abcde")) == 3


def test_of_two_owners_who_want_one_name_one_gets_it():
    assert successes(*(partial(make_bot, account(name).pk, "Toe") for name in ("Ann", "Bo"))) == 1


def test_a_double_tap_makes_one_new_token():
    own = bot()
    assert successes(*[partial(replace_token, own.owner_id, own.pk, token_version(own))] * 2) == 1


def test_a_bot_that_is_made_during_a_ban_is_banned_too():
    owner = account()
    race(partial(make_bot, owner.pk, "Toe"), partial(ban, owner))
    assert not Player.objects.filter(banned=False).exists()


def test_two_owners_whose_bots_play_each_other_can_go_at_once():
    ann, bo = account("Ann"), account("Bo")
    first, second, third, fourth = (bot(f"Toe {n}", one) for n, one in enumerate([ann, bo] * 2))
    ladder_game(first, fourth)
    ladder_game(second, third)
    assert race(partial(ban, ann), partial(erase_player, bo, now())) == [None, None]
    assert not Game.objects.filter(finished_at=None).exists()
