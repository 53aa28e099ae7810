import json
import os
import random
import sys
import time
from contextlib import suppress

from websockets.exceptions import ConnectionClosed, InvalidHandshake
from websockets.sync.client import ClientConnection, connect

SITE = sys.argv[1].replace("http", "ws", 1).rstrip("/")
HEADERS = {"Authorization": "Bearer " + os.environ["CAVE_BOT_TOKEN"]}
BOARDS, CELLS = "abcdefghi", "123456789"
LINES = "123", "456", "789", "147", "258", "369", "159", "357"


def open_socket(path: str) -> ClientConnection:
    return connect(SITE + path, additional_headers=HEADERS, max_queue=None)


def send(socket: ClientConnection, kind: str, **fields: object) -> None:
    time.sleep(0.06)  # the limit is 20 messages a second
    with suppress(ConnectionClosed):  # reading on will say why
        socket.send(json.dumps({"type": kind, **fields}))


def free_cells(board: str, moves: list[str]) -> list[str]:
    for own in moves[0::2], moves[1::2]:
        if any(all(board + cell in own for cell in line) for line in LINES):
            return []  # the board is won
    return [board + cell for cell in CELLS if board + cell not in moves]


def choose_move(moves: list[str]) -> str:
    sent_to = BOARDS[CELLS.index(moves[-1][1])] if moves else None
    legal = free_cells(sent_to, moves) if sent_to else []
    anywhere = [move for board in BOARDS for move in free_cells(board, moves)]
    return random.choice(legal or anywhere)


def play(game_id: str) -> None:
    with open_socket(f"/ws/play/{game_id}/") as socket:
        for message in map(json.loads, socket):
            if message["type"] == "welcome":
                side, game = message["seats"][0], message["game"]
            elif message["type"] == "snapshot":
                game = message
            elif message["type"] == "refused" and message.get("game"):
                game = message["game"]  # it may hold a move that is not sent again
            else:
                if message["type"] == "beat":
                    send(socket, "claim")  # refused, unless the opponent has left
                continue
            ply = len(game["moves"])
            if game["reason"]:
                print("Played", side, "and the result is", game["result"])
                return
            if side == "xo"[ply % 2]:
                send(socket, "move", move=choose_move(game["moves"]), ply=ply)


def wait_for_games() -> None:
    with open_socket("/ws/calls/") as lobby:
        send(lobby, "bot-ready", ladder=True)
        seen = set()
        for message in map(json.loads, lobby):
            if message["type"] == "refused":
                print(message["message"])
                if message["code"] in ("bad-token", "banned"):
                    sys.exit(1)
            if message["type"] != "state":
                continue
            for challenge in message["challenges"]:
                if not challenge["outcome"]:
                    send(lobby, "accept", challenge=challenge["id"])
            for game in message["live_games"]:
                if game["id"] not in seen:
                    seen.add(game["id"])
                    play(game["id"])


while True:
    try:
        wait_for_games()
    except (OSError, ConnectionClosed, InvalidHandshake) as error:
        print("No link to the site, so trying again:", error)
    time.sleep(3)
