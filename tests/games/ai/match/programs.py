"""Small bots, each with a fault or a habit of its own."""

import shlex
import sys
import time
from contextlib import suppress
from pathlib import Path
from textwrap import indent

import psutil

_CODINGAME = """\
import itertools, os, subprocess, sys, time
{start}
for turn in itertools.count():
    last = input()
    legal = [input() for _ in range(int(input()))]
{body}
"""
_UGI = """\
import sys, time
from games.engine import Position, parse_fen
for line in sys.stdin:
    word, *rest = line.split()
    print(line, end="", file=sys.stderr)
    if word == "position":
        is_fen = rest[0] == "fen"
        position = parse_fen(" ".join(rest[1:])) if is_fen else Position().play(*rest[2:])
        move = position.legal_moves[0]
    elif word == "go":
{body}
    elif word == "quit":
        break
    else:
        print(dict(ugi="ugiok", isready="readyok").get(word, ""))
"""
ROOT = str(Path(__file__).parents[4])


def python(source):
    return shlex.join([sys.executable, "-S", "-c", source])


def codingame(body="print(legal[0])", start=""):
    return f"codingame:{python(_CODINGAME.format(start=start, body=indent(body, ' ' * 4)))}"


def ugi(body="print('bestmove', move)", settings="movetime=5"):
    source = f"import sys; sys.path.append({ROOT!r})\n{_UGI.format(body=indent(body, ' ' * 8))}"
    return f"ugi:{settings}:{python(source)}"


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def is_alive(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    return False
