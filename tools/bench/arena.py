"""The server's CPU for each game of a tournament, as its field grows tenfold. It stops by itself.

Run it by hand: python -m tools.bench.arena
"""

import asyncio
import sys
import time

from tools.bench.entrants import Entrant, host_a_tournament
from tools.bench.load import allow_many_sockets, cpu_seconds, site

SIZES, MOST_GROWTH = (50, 500), 1.5
#: Short games, so that pairing and the standings are much of their cost.
PLIES, SECONDS_A_MOVE = 10, 4
#: Each player's games. The cost runs from the start until the last has ended.
ROUNDS = 2


async def take_part(player, played):
    for _ in range(ROUNDS):
        game_id = await player.next_game()
        await player.play(game_id, PLIES, SECONDS_A_MOVE * player.rng.uniform(0.5, 1.5))
        played.add(game_id)
        await asyncio.to_thread(player.fetch, player.path)
    await player.press("pause")


async def cpu_a_game(server, size):
    host, played = await host_a_tournament([server.url]), set()
    players = [Entrant([server.url], host.path, seed) for seed in range(size)]
    for player in players:
        await player.press("join")
    projector = await host.open(f"/ws{host.path}projector/")
    tasks = [asyncio.create_task(take_part(player, played)) for player in players]
    await host.press("start")
    cpu_before, give_up = cpu_seconds(server.process.pid), time.monotonic() + 300
    # The last few may have nobody left to play.
    while len(played) < 0.95 * ROUNDS * size / 2:
        assert time.monotonic() < give_up, f"only {len(played)} games ended"
        await asyncio.sleep(0.2)
    cpu = cpu_seconds(server.process.pid) - cpu_before
    print(f"{size} players: {1000 * cpu / len(played):.0f} ms of CPU a game, over {len(played)}")
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, projector.aclose(), return_exceptions=True)
    return cpu / len(played)


if __name__ == "__main__":
    allow_many_sockets()
    costs = []
    for size in SIZES:
        with site() as server:
            costs.append(asyncio.run(cpu_a_game(server, size)))
    print(f"It grew {costs[1] / costs[0]:.2f} times")
    sys.exit(costs[1] > MOST_GROWTH * costs[0])
