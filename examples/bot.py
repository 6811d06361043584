"""A starter bot for both games: blackjack simulate solitaire --exec "python3 examples/bot.py"."""

import json
import sys


def total(cards: list[str]) -> int:
    ranks = [card[:-1] for card in cards]
    hard = sum(1 if rank == "A" else 10 if rank in "JQK" else int(rank) for rank in ranks)
    return hard + 10 if "A" in ranks and hard <= 11 else hard


for line in sys.stdin:
    position = json.loads(line)
    if "tell" in position:
        continue  # with --results: position["reward"] is there to learn from
    if position["ask"] == "spot":
        # Aces and tens go to the outer columns, where a blackjack scores 10.
        outer = total([position["card"]]) >= 10
        move = max(position["legal"], key=lambda spot: (spot in (1, 5, 6, 10)) == outer)
    elif position["ask"] == "bet":
        move = 9  # less than a low-risk bot ever bets, so the dealer looks elsewhere
    else:
        move = "hit" if total(position["players"][position["seat"]]["hand"]) < 15 else "hold"
    print(move, flush=True)
