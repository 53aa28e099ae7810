import random
import sys

while True:
    last_move = input()  # "row col", or "-1 -1"
    count = int(input())
    moves = [input() for _ in range(count)]
    move = random.choice(moves)
    print("I play", move, file=sys.stderr)
    print(move, flush=True)
