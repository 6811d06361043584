//! The summary of the rules, as a learner reads it.

use blackjack::cards::{DealNumber, Dice};
use blackjack::learning::rules::Rule;
use blackjack::roster;
use blackjack::solitaire::{Game, Position, Spot};
use blackjack::wording::GameName;

/// A row or column with the card in it, in the terms of the summary of the rules.
struct Hand {
    spots: usize,
    free: usize,
    /// The total with aces as 1.
    sum: usize,
    /// The total, if the hand is finished.
    finished_on: Option<u8>,
    card: u8,
}

type Applies = fn(&Hand) -> bool;

/// Each rule's sentence, and what its words say about one hand.
const READINGS: [(&str, Applies); 9] = [
    ("Start or finish a blackjack in an outer column", |hand| {
        hand.spots == 2 && (hand.finished_on == Some(21) || (hand.free == 1 && [1, 10].contains(&hand.card)))
    }),
    ("Finish a hand on 21", |hand| hand.finished_on == Some(21)),
    ("Do not finish a hand under 19 or over 21", |hand| {
        hand.finished_on.is_some_and(|total| !(19..=21).contains(&total))
    }),
    ("Put a 5 to 9 in a short row, but not as its last card", |hand| {
        (5..=9).contains(&hand.card) && hand.spots == 3 && hand.free > 0
    }),
    ("Put an ace or a 2 to 6 in a middle column", |hand| hand.card <= 6 && hand.spots == 4),
    ("Do not doom a hand", |hand| hand.sum + hand.free > 21),
    ("Do not leave a column on 20 with one free spot", |hand| hand.spots % 2 == 0 && hand.sum == 20 && hand.free == 1),
    ("Leave a hand on 11 with one free spot", |hand| hand.sum == 11 && hand.free == 1),
    ("Finish a hand on 20", |hand| hand.finished_on == Some(20)),
];

/// The hands through `spot` that are not doomed already, with the card in them.
fn hands_through(position: &Position, spot: Spot) -> Vec<Hand> {
    let card = position.card().value();
    let hands = spot.lines().into_iter().flatten().map(|line| {
        let after = position.after(spot).unwrap().line(line);
        let sum = after.hand().cards().iter().map(|card| usize::from(card.value())).sum();
        let finished_on = (after.free() == 0).then(|| after.hand().total());
        Hand { spots: line.spots().len(), free: after.free(), sum, finished_on, card }
    });
    hands.filter(|hand| hand.sum - usize::from(card) + hand.free < 21).collect()
}

/// Follows the printed sentences one by one, as a person would.
fn move_by_the_words(position: &Position) -> Spot {
    let mut moves: Vec<_> = position.moves().collect();
    for sentence in Rule::of_game(GameName::Solitaire).into_iter().map(Rule::instruction) {
        let fits = |&spot: &Spot| {
            if sentence == "Discard a card that no earlier rule has placed" {
                return spot.is_discard();
            }
            let (_, applies) = READINGS.iter().find(|(words, _)| *words == sentence).expect("the sentence has changed");
            hands_through(position, spot).iter().any(applies) != sentence.starts_with("Do not")
        };
        if moves.iter().any(fits) {
            moves.retain(fits);
        }
    }
    moves[0]
}

#[test]
fn by_heart_does_exactly_what_the_sentences_say() {
    let mut by_heart = roster::solitaire_strategy("by-heart").unwrap();
    let mut dice = Dice::from_seed(1);
    for deal in 0..500 {
        let mut game = Game::from(DealNumber::from(deal));
        while let Some(position) = game.position() {
            let chosen = by_heart.choose(&position, &mut dice);
            assert_eq!(chosen, move_by_the_words(&position), "{position:?}");
            let random_move = roster::solitaire_strategy("random").unwrap().choose(&position, &mut dice);
            game.apply(if dice.fraction() < 0.2 { random_move } else { chosen }).unwrap();
        }
    }
}
