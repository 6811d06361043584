"""A starter bot for both games: blackjack simulate solitaire --exec "python3 examples/bot.py"."""

import json
import sys

OUTER_COLUMN_SPOTS = (1, 5, 6, 10)


def card_value(card: str) -> int:
    """The value of a card such as "QH" or "10S". An ace counts 1."""
    rank = card[:-1]
    if rank == "A":
        return 1
    if rank in ("J", "Q", "K"):
        return 10
    return int(rank)


def hand_total(cards: list[str]) -> int:
    """The total of a hand. One ace counts 11 if that does not take the total over 21."""
    values = [card_value(card) for card in cards]
    total = sum(values)
    if 1 in values and total + 10 <= 21:
        return total + 10
    return total


def choose_spot(card: str, legal_spots: list[int]) -> int:
    """Puts aces and tens in the outer columns, where a blackjack scores 10, and other cards elsewhere."""
    wants_outer_column = card_value(card) in (1, 10)
    for spot in legal_spots:
        if (spot in OUTER_COLUMN_SPOTS) == wants_outer_column:
            return spot
    return legal_spots[0]


for line in sys.stdin:
    position = json.loads(line)
    if "tell" in position:
        continue  # With --results, this line has position["reward"] to learn from.
    if position["ask"] == "spot":
        print(choose_spot(position["card"], position["legal"]), flush=True)
    elif position["ask"] == "bet":
        print(9, flush=True)  # A low-risk bot always bets more, so the dealer hunts someone else.
    else:
        hand = position["players"][position["seat"]]["hand"]
        print("hit" if hand_total(hand) < 15 else "hold", flush=True)
