//! What each solitaire lesson says, and which positions show it.

use super::Text;
use super::card::{self, Part};
use crate::cards::Card;
use crate::learning::advice::Pattern;
use crate::solitaire::by_heart::{HandShape, LOST};
use crate::solitaire::{Board, Position, Spot};
use crate::wording::{a_card, listed};

/// What the card averages.
pub(super) const AVERAGE: f64 = 41.3;

pub(super) struct SolitaireLesson {
    pub text: Text,
    pub parts: &'static [Part],
    /// The cards on their spots, and the card to play.
    pub example: (&'static [(u8, &'static str)], &'static str),
    pub is_shown_by: fn(&Position, Spot, Pattern) -> bool,
}

impl SolitaireLesson {
    /// A sum worked through.
    pub(super) fn worked_example(&self) -> String {
        let position = self.example_position();
        let placed = |spot| Some(format!("{} on spot {spot}", a_card(position.board().card(spot)?)));
        let board = match &Spot::grid().filter_map(placed).collect::<Vec<_>>()[..] {
            [] => "on an empty board".into(),
            cards => format!("with {}", listed(cards)),
        };
        let [choice, sum] = card::opinion(&position, card::choice(&position));
        format!("Example: {board}, you draw {}. {choice} {sum}", a_card(position.card()))
    }

    pub(super) fn example_position(&self) -> Position {
        let (placed, drawn) = self.example;
        let card = |name: &str| name.parse::<Card>().expect("a test shows every example");
        let grid = Spot::grid().map(|spot| placed.iter().find(|each| each.0 == spot.number()).map(|each| card(each.1)));
        Board::new(grid, []).and_then(|board| Position::new(board, card(drawn))).expect("a test shows every example")
    }
}

pub(super) const LESSONS: [SolitaireLesson; 6] = [
    SolitaireLesson {
        text: Text {
            title: "Add up the row and the column",
            idea: "This strategy fits on one card. It gives every hand a worth, from its total and its free spots: \
                   roughly twice the points that it is heading for. A spot is in two hands, so add up the two changes in \
                   worth, and take the spot that gains most or loses least. The other lessons fill in the card.",
            ignoring: ("Judging each spot by its row alone", 17.4),
            patterns: &[],
        },
        parts: &[Part::SpotsLeft(2), Part::SpotsLeft(3), Part::SpotsLeft(4), Part::SpotsLeft(5)],
        example: (&[(2, "4C")], "2H"),
        is_shown_by: |position, choice, _| {
            let is_on_this_part =
                |[before, after]: [HandShape; 2]| after.left > 1 && !after.total.ace && before.worth() > LOST;
            (1..=5).contains(&placed(position))
                && hands(position, choice).filter(|&hand| is_on_this_part(hand)).count() == 2
        },
    },
    SolitaireLesson {
        text: Text {
            title: "Keep the outer columns for blackjacks",
            idea: "An ace with a ten or a picture in an outer column scores 10, the most of any hand. Put aces there, and \
                   tens too, and keep every other card out for as long as you can. An empty outer column is worth 9.",
            ignoring: ("Starting an outer column with any card", 8.0),
            patterns: &[Pattern::OuterSpot],
        },
        parts: &[Part::Outer, Part::Soft],
        example: (&[], "AH"),
        is_shown_by: |position, choice, trap| match hands(position, choice).any(|[hand, _]| hand.length == 2) {
            true => matches!(position.card().value(), 1 | 10),
            false => trap == Pattern::OuterSpot && !choice.is_discard(),
        },
    },
    SolitaireLesson {
        text: Text {
            title: "Finish high, and aim at 11",
            idea: "When the card in hand makes a blackjack or a 21, it is seldom worth more anywhere else. Before a hand's \
                   last card, the best total is 11, since four cards in 13 count ten. From 12 up, a few cards still make \
                   21; from 9 or less, only an ace in the hand can.",
            ignoring: ("Caring nothing for the total before a hand's last card", 2.7),
            patterns: &[Pattern::NeededCard, Pattern::LowHand],
        },
        parts: &[Part::Finished, Part::SpotsLeft(1)],
        example: (&[(11, "6C")], "5H"),
        is_shown_by: |position, choice, _| {
            let is_aim =
                |hand: HandShape| matches!((hand.left, hand.total.hard, hand.total.value()), (1, 11, _) | (0, _, 21));
            hands(position, choice).any(|[_, after]| after.length > 2 && is_aim(after))
        },
    },
    SolitaireLesson {
        text: Text {
            title: "Small cards go in long hands",
            idea: "Five cards must average about 4 to stay within 21, and three cards 7. So twos and threes go in the long \
                   rows, and sixes to nines in the short ones. The more spots a hand has left, the sooner its worth falls \
                   as its total grows.",
            ignoring: ("Caring nothing for a hand's total until it has one spot left", 3.4),
            patterns: &[Pattern::NoRoom, Pattern::DoomedHand],
        },
        parts: &[Part::SpotsLeft(2), Part::SpotsLeft(3), Part::SpotsLeft(4)],
        example: (&[(7, "3C")], "2H"),
        is_shown_by: |position, choice, _| {
            let suits = |row: HandShape| matches!((position.card().value(), row.length), (2 | 3, 5) | (6..=9, 3));
            placed(position) >= 3 && hands(position, choice).next().is_some_and(|[_, row]| row.left > 1 && suits(row))
        },
    },
    SolitaireLesson {
        text: Text {
            title: "Give up a long row, and use it as a dump",
            idea: "There are too few small cards for both long rows, and the outer columns fill them with tens. So let one \
                   go. A lost hand has next to nothing left to lose: its free spots take any card that a column needs, or \
                   that nothing else can bear.",
            ignoring: ("Fighting to keep every hand alive", 1.5),
            patterns: &[Pattern::UnusedDump],
        },
        parts: &[Part::Lost],
        example: (&[(1, "KC"), (2, "9C"), (5, "QH"), (8, "3D"), (12, "6C"), (15, "2H")], "KD"),
        is_shown_by: |position, choice, _| {
            hands(position, choice).any(|[row, _]| row.length == 5 && row.worth() == LOST)
        },
    },
    SolitaireLesson {
        text: Text {
            title: "Know the price of a discard",
            idea: "Most cards make some hand a little worse, and that is no reason to discard. On the card a discard costs \
                   3, and the last one 4. Spend it when the best spot loses more than that, and only then. One that is \
                   left at the end earns nothing.",
            ignoring: ("Discarding every card whose best spot loses anything", 8.1),
            patterns: &[Pattern::WastedDiscard, Pattern::MissedDiscard],
        },
        parts: &[],
        example: (&[(1, "KC"), (5, "AH"), (6, "AS"), (10, "QD")], "KD"),
        is_shown_by: |position, choice, trap| {
            let loses = hands(position, choice).map(|[before, after]| after.worth() - before.worth()).sum::<i8>() < 0;
            placed(position) >= 4 && (choice.is_discard() || (loses && trap == Pattern::WastedDiscard))
        },
    },
];

fn placed(position: &Position) -> usize {
    Spot::grid().filter(|&spot| position.board().card(spot).is_some()).count()
}

/// The row and then the column through `spot`, each without the card and with it.
fn hands(position: &Position, spot: Spot) -> impl Iterator<Item = [HandShape; 2]> {
    spot.lines().into_iter().flatten().map(|line| HandShape::before_and_after(position, line))
}
