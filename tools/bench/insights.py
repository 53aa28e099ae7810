"""Whether insights and the home page slow down as one player's reviewed games grow tenfold.

Run it by hand: python -m tools.bench.insights
"""

from tools.bench import account_pages as pages

# isort: split
import msgspec
from django.core.management import call_command

from games.ai.review import REVIEWER_VERSION, review_game
from games.engine import Move
from games.models import Game, Review
from games.study.reviews.digest import digest_of
from tests.factories import client_of

SIZES = 1000, 10_000


def main():
    call_command("migrate", verbosity=0)
    viewer, opponent = pages.add_accounts(2)
    # Every game has the same moves, so that one real review is true of them all.
    played = pages.finished_game(viewer, opponent)
    moves = list(review_game(played.start_position, [*map(Move.parse, played.move_list)]))
    review = msgspec.to_builtins({"moves": moves, "digest": digest_of(moves)})
    review |= {"reviewer_version": REVIEWER_VERSION}
    client, readings = client_of(viewer), []
    for size in SIZES:
        pages.add_games(size - Game.objects.count(), lambda: (viewer, opponent))
        Game.objects.update(moves=played.moves, variant=played.variant)
        unreviewed = Game.objects.filter(review=None)
        Review.objects.bulk_create((Review(game=g, **review) for g in unreviewed), batch_size=200)
        assert b"What to work on" in client.get("/insights/", HTTP_HOST="localhost").content
        readings.append({path: pages.cost_of(client, path) for path in ("/insights/", "/")})
    print(f"At {SIZES[0]:,} and {SIZES[1]:,} reviewed games of the viewer's")
    pages.compare(*readings)


if __name__ == "__main__":
    main()
