import pytest

from tests.accounts.factories import finished_computer_game, rated_account, won_online
from tests.api.schema import ROOT
from tests.factories import bot, guest, ladder_game
from tests.lobby.factories import go_online
from tests.lobby.tournaments.factories import pair, running, win
from tests.vectors import SHORTEST_WIN


@pytest.fixture
def player(db):
    return rated_account("Maple", 1700)


@pytest.fixture
def ids(player):
    """For each parameter of an address, something with much to show."""
    go_online(player), go_online(other := guest())
    tournament = running(player, other, public=True)
    win(*pair(tournament), player)
    finished_computer_game(player, SHORTEST_WIN, level=1)
    ladder_game(bot(), "snail")
    game = won_online(player, rated_account("Birch", 1500), time_control="3+2", rated=True)
    return {"game_id": game.pk, "player_id": player.pk, "tournament_id": tournament.pk}


@pytest.fixture
def paths(ids, client):
    """Each operation's address."""
    return [path.format(**ids) for path in client.get(f"{ROOT}openapi.json").json()["paths"]]
