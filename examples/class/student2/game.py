"""A sample submission for `blackjack check`. It has one bug, which the checker finds."""

import itertools
import random

FACE_VALUES = {"A": 1, "J": 10, "Q": 10, "K": 10} | {str(number): number for number in range(2, 11)}
POINTS = {21: 7, 20: 5, 19: 4, 18: 3, 17: 2}
HANDS = "0 1 2 3 4, 5 6 7 8 9, 10 11 12, 13 14 15, 0 5, 1 6 10 13, 2 7 11 14, 3 8 12 15, 4 9"


class Game:
    def __init__(self) -> None:
        self.cards = random.sample(["".join(card) for card in itertools.product(FACE_VALUES, "SHDC")], 52)
        # A free spot holds its own number.
        self.spots = [str(number) for number in range(1, 21)]

    def print_board(self) -> None:
        for start, end, indent in [(0, 5, ""), (5, 10, ""), (10, 13, "\t"), (13, 16, "\t"), (16, 20, "Discards: ")]:
            print(indent + "\t".join(self.spots[start:end]))

    def score(self) -> int:
        score = 0
        for hand in HANDS.split(","):
            values = [FACE_VALUES[self.spots[int(index)][:-1]] for index in hand.split()]
            total = sum(values) + (10 if values.count(1) > 0 and sum(values) < 12 else 0)
            score += POINTS.get(total, 1 if total < 17 else 0)
        return score

    def play(self) -> None:
        self.print_board()
        while any(spot.isdigit() for spot in self.spots[:16]):
            choice = input(f"Your card is {self.cards[-1]}. Choose a spot: ")
            if choice.isdigit() and choice in self.spots:
                self.spots[int(choice) - 1] = self.cards.pop()
                self.print_board()
            else:
                print("You cannot play there.")
        print(f"Now the table is scored.\nYour score is {self.score()}\nThe game is over.")


Game().play()
