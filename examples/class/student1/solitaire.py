"""A sample submission for `blackjack check`. It keeps every rule."""

import random

RANKS = "A 2 3 4 5 6 7 8 9 10 J Q K".split()
ROWS = [[1, 2, 3, 4, 5], [6, 7, 8, 9, 10], [11, 12, 13], [14, 15, 16]]
COLUMNS = [[1, 6], [2, 7, 11, 14], [3, 8, 12, 15], [4, 9, 13, 16], [5, 10]]
DISCARDS = [17, 18, 19, 20]


def points(hand: list[str]) -> int:
    values = [min(RANKS.index(card[:-1]) + 1, 10) for card in hand]
    total = sum(values)
    if 1 in values and total <= 11:
        total += 10
    if total == 21:
        return 10 if len(hand) == 2 else 7
    return 0 if total > 21 else max(total - 15, 1)


def show(board: dict[int, str]) -> None:
    for row in ROWS:
        print("".join(f"{board.get(spot, spot):>5}" for spot in row).center(25))
    print("Discards:", *(board.get(spot, spot) for spot in DISCARDS))


def ask_spot(board: dict[int, str], card: str) -> int:
    while True:
        answer = input(f"Where do you put {card}? ")
        if answer.isdigit() and 1 <= int(answer) <= 20 and int(answer) not in board:
            return int(answer)
        print("That is not a free spot.")


deck = [rank + suit for rank in RANKS for suit in "CDHS"]
random.shuffle(deck)
board: dict[int, str] = {}
show(board)
while any(spot not in board for spot in range(1, 17)):
    card = deck.pop()
    board[ask_spot(board, card)] = card
    show(board)
print("The grid is full, so the hands are scored.")
print("Score:", sum(points([board[spot] for spot in line]) for line in ROWS + COLUMNS))
print("Thank you for playing.")
