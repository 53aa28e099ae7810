"""No request is refused for these: a bot just waits longer for its next game."""

from games.base.limits import Limit

#: For the whole site. A game costs the same processor time however fast its bots are, so it is
#: their starts that are spaced out.
GAMES_A_MINUTE = Limit("LADDER_GAMES_A_MINUTE", 30)
GAMES_BESIDE_PEOPLE = Limit("LADDER_GAMES_A_MINUTE_BESIDE_PEOPLE", 15)
#: Past so many a bot has no turn of its own, but may be another's opponent.
GAMES_AN_HOUR = Limit("LADDER_GAMES_AN_HOUR", 20)
#: For each bot.
GAMES_KEPT = Limit("LADDER_GAMES_KEPT", 1000)
