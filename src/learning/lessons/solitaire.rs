//! What each solitaire lesson says, and which positions are examples of it.

use super::LessonText;
use super::summary::{self, HandKind};
use crate::cards::Card;
use crate::learning::advice::Pattern;
use crate::solitaire::by_heart::{HandShape, LOST_WORTH};
use crate::solitaire::{Board, Position, Spot};
use crate::wording::{join_with_and, rank_with_article};

/// The average score of a player who follows the summary.
pub(super) const AVERAGE_SCORE: f64 = 41.3;

pub(super) struct SolitaireLesson {
    pub text: LessonText,
    /// The kinds of hand whose rows of the summary the lesson shows.
    pub hand_kinds: &'static [HandKind],
    /// The cards on the example's grid, each with the number of its spot.
    pub example_grid: &'static [(u8, &'static str)],
    /// The card in hand in the example.
    pub example_card: &'static str,
    /// Whether a position is an example of the lesson's idea, given the summary's move and the invited mistake.
    pub is_shown_by: fn(&Position, Spot, Pattern) -> bool,
}

impl SolitaireLesson {
    /// A paragraph that describes the example's position, and works out the summary's move in it.
    pub(super) fn worked_example(&self) -> String {
        let position = self.example_position();
        let mut placed_cards = Vec::new();
        for spot in Spot::grid() {
            if let Some(card) = position.board().card(spot) {
                placed_cards.push(format!("{} on spot {spot}", rank_with_article(card)));
            }
        }
        let board = if placed_cards.is_empty() {
            "on an empty board".into()
        } else {
            format!("with {}", join_with_and(&placed_cards))
        };
        let [recommendation, calculation] = summary::opinion(&position, summary::recommended_move(&position));
        format!("Example: {board}, you draw {}. {recommendation} {calculation}", rank_with_article(position.card()))
    }

    /// Builds the position of the lesson's example.
    pub(super) fn example_position(&self) -> Position {
        let parse_card = |text: &str| text.parse::<Card>().expect("a test builds every example");
        let grid = Spot::grid().map(|spot| {
            let placed = self.example_grid.iter().find(|&&(number, _)| number == spot.number());
            placed.map(|&(_, card)| parse_card(card))
        });
        let board = Board::new(grid, []).expect("a test builds every example");
        Position::new(board, parse_card(self.example_card)).expect("a test builds every example")
    }
}

pub(super) const LESSONS: [SolitaireLesson; 6] = [
    SolitaireLesson {
        text: LessonText {
            title: "Add up the row and the column",
            idea: "This strategy fits on one card. It gives every hand a worth, from its total and its free spots: \
                   roughly twice the points that it is heading for. A spot is in two hands, so add up the two changes in \
                   worth, and take the spot that gains most or loses least. The other lessons fill in the card.",
            bad_habit: "Judging each spot by its row alone",
            bad_habit_cost: 17.4,
            patterns: &[],
        },
        hand_kinds: &[HandKind::SpotsLeft(2), HandKind::SpotsLeft(3), HandKind::SpotsLeft(4), HandKind::SpotsLeft(5)],
        example_grid: &[(2, "4C")],
        example_card: "2H",
        is_shown_by: shows_adding_up,
    },
    SolitaireLesson {
        text: LessonText {
            title: "Keep the outer columns for blackjacks",
            idea: "An ace with a ten or a picture in an outer column scores 10, the most of any hand. Put aces there, and \
                   tens too, and keep every other card out for as long as you can. An empty outer column is worth 9.",
            bad_habit: "Starting an outer column with any card",
            bad_habit_cost: 8.0,
            patterns: &[Pattern::OuterSpot],
        },
        hand_kinds: &[HandKind::Outer, HandKind::Soft],
        example_grid: &[],
        example_card: "AH",
        is_shown_by: shows_outer_columns,
    },
    SolitaireLesson {
        text: LessonText {
            title: "Finish high, and aim at 11",
            idea: "When the card in hand makes a blackjack or a 21, it is seldom worth more anywhere else. Before a hand's \
                   last card, the best total is 11, since four cards in 13 count ten. From 12 up, a few cards still make \
                   21; from 9 or less, only an ace in the hand can.",
            bad_habit: "Caring nothing for the total before a hand's last card",
            bad_habit_cost: 2.7,
            patterns: &[Pattern::NeededCard, Pattern::LowHand],
        },
        hand_kinds: &[HandKind::Finished, HandKind::SpotsLeft(1)],
        example_grid: &[(11, "6C")],
        example_card: "5H",
        is_shown_by: shows_finishing_high,
    },
    SolitaireLesson {
        text: LessonText {
            title: "Small cards go in long hands",
            idea: "Five cards must average about 4 to stay within 21, and three cards 7. So twos and threes go in the long \
                   rows, and sixes to nines in the short ones. The more spots a hand has left, the sooner its worth falls \
                   as its total grows.",
            bad_habit: "Caring nothing for a hand's total until it has one spot left",
            bad_habit_cost: 3.4,
            patterns: &[Pattern::NoRoom, Pattern::DoomedHand],
        },
        hand_kinds: &[HandKind::SpotsLeft(2), HandKind::SpotsLeft(3), HandKind::SpotsLeft(4)],
        example_grid: &[(7, "3C")],
        example_card: "2H",
        is_shown_by: shows_small_cards_in_long_hands,
    },
    SolitaireLesson {
        text: LessonText {
            title: "Give up a long row, and use it as a dump",
            idea: "There are too few small cards for both long rows, and the outer columns fill them with tens. So let one \
                   go. A lost hand has next to nothing left to lose: its free spots take any card that a column needs, or \
                   that nothing else can bear.",
            bad_habit: "Fighting to keep every hand alive",
            bad_habit_cost: 1.5,
            patterns: &[Pattern::UnusedDump],
        },
        hand_kinds: &[HandKind::Lost],
        example_grid: &[(1, "KC"), (2, "9C"), (5, "QH"), (8, "3D"), (12, "6C"), (15, "2H")],
        example_card: "KD",
        is_shown_by: shows_dump,
    },
    SolitaireLesson {
        text: LessonText {
            title: "Know the price of a discard",
            idea: "Most cards make some hand a little worse, and that is no reason to discard. On the card a discard costs \
                   3, and the last one 4. Spend it when the best spot loses more than that, and only then. One that is \
                   left at the end earns nothing.",
            bad_habit: "Discarding every card whose best spot loses anything",
            bad_habit_cost: 8.1,
            patterns: &[Pattern::WastedDiscard, Pattern::MissedDiscard],
        },
        hand_kinds: &[],
        example_grid: &[(1, "KC"), (5, "AH"), (6, "AS"), (10, "QD")],
        example_card: "KD",
        is_shown_by: shows_discard_price,
    },
];

/// Whether the position is early in a game, and both hands of the recommended move get their worth from the summary's
/// rows for two or more spots left.
fn shows_adding_up(position: &Position, recommended: Spot, _: Pattern) -> bool {
    let uses_taught_rows =
        |[before, after]: &[HandShape; 2]| after.free_spots > 1 && !after.total.has_ace && before.worth() > LOST_WORTH;
    (1..=5).contains(&cards_on_grid(position))
        && hands_before_and_after(position, recommended).filter(uses_taught_rows).count() == 2
}

/// Whether the recommended move puts an ace or a ten in an outer column, or avoids a tempting outer spot by playing
/// elsewhere on the grid.
fn shows_outer_columns(position: &Position, recommended: Spot, trap: Pattern) -> bool {
    let uses_outer_column = hands_before_and_after(position, recommended).any(|[hand, _]| hand.length == 2);
    if uses_outer_column {
        matches!(position.card().value(), 1 | 10)
    } else {
        trap == Pattern::OuterSpot && !recommended.is_discard()
    }
}

/// Whether the recommended move finishes a hand on 21, or leaves it on 11 with one spot left.
/// Outer columns do not count.
fn shows_finishing_high(position: &Position, recommended: Spot, _: Pattern) -> bool {
    hands_before_and_after(position, recommended).any(|[_, after]| {
        let aims_at_11 = after.free_spots == 1 && after.total.hard == 11;
        let finishes_on_21 = after.free_spots == 0 && after.total.value() == 21;
        after.length > 2 && (aims_at_11 || finishes_on_21)
    })
}

/// Whether the recommended move puts a 2 or a 3 in a long row, or a 6 to 9 in a short row, and the row then still has
/// two or more free spots. The grid must already hold three cards.
fn shows_small_cards_in_long_hands(position: &Position, recommended: Spot, _: Pattern) -> bool {
    let Some([_, row]) = hands_before_and_after(position, recommended).next() else { return false };
    let card_suits_row = matches!((position.card().value(), row.length), (2 | 3, 5) | (6..=9, 3));
    cards_on_grid(position) >= 3 && row.free_spots > 1 && card_suits_row
}

/// Whether the recommended move puts the card in a long row that is already lost.
fn shows_dump(position: &Position, recommended: Spot, _: Pattern) -> bool {
    hands_before_and_after(position, recommended).any(|[before, _]| before.length == 5 && before.worth() == LOST_WORTH)
}

/// Whether the recommended move is a discard, or accepts a loss on the grid although a discard is tempting. The grid
/// must already hold four cards.
fn shows_discard_price(position: &Position, recommended: Spot, trap: Pattern) -> bool {
    let gain: i8 =
        hands_before_and_after(position, recommended).map(|[before, after]| after.worth() - before.worth()).sum();
    cards_on_grid(position) >= 4 && (recommended.is_discard() || (gain < 0 && trap == Pattern::WastedDiscard))
}

/// How many cards are on the grid. Discards do not count.
fn cards_on_grid(position: &Position) -> usize {
    Spot::grid().filter(|&spot| position.board().card(spot).is_some()).count()
}

/// The row and then the column through `spot`, each without the card in hand and with it. A discard has no hands.
fn hands_before_and_after(position: &Position, spot: Spot) -> impl Iterator<Item = [HandShape; 2]> {
    spot.lines().into_iter().flatten().map(|line| HandShape::before_and_after(position, line))
}
