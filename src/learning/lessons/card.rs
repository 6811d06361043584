//! The `by-heart` strategy as a card to read.

use crate::learning::advice::solitaire::name;
use crate::solitaire::by_heart::{
    self, DISCARD_PRICE, HandShape, LOST, OUTER_ACE, OUTER_OTHER, OUTER_TEN, SOFT, WORTHS,
};
use crate::solitaire::{Position, Spot};
use crate::wording::{capitalized, count, signed};

/// One kind of hand, and the worth of each case of it.
pub struct Row {
    pub hands: String,
    pub worths: Vec<(String, String)>,
}

/// The parts of the card that a lesson can show.
#[derive(Clone, Copy)]
pub(super) enum Part {
    Finished,
    Lost,
    Outer,
    Soft,
    SpotsLeft(usize),
}

impl Part {
    /// In the order to read them: the first that fits a hand gives its worth.
    pub(super) const ALL: &[Self] = &[
        Self::Finished,
        Self::Lost,
        Self::Outer,
        Self::Soft,
        Self::SpotsLeft(1),
        Self::SpotsLeft(2),
        Self::SpotsLeft(3),
        Self::SpotsLeft(4),
        Self::SpotsLeft(5),
    ];

    pub(super) fn row(self) -> Row {
        let case = |case: &str, worth: i8| (case.to_owned(), worth.to_string());
        let (hands, worths) = match self {
            Self::Finished => ("Finished".into(), vec![("as it scores".into(), "twice its points".into())]),
            Self::Lost => ("Lost".into(), vec![case("total plus spots left is over 21", LOST)]),
            Self::Outer => (
                "Outer, 1 card".into(),
                vec![case("ace", OUTER_ACE), case("ten", OUTER_TEN), case("other", OUTER_OTHER)],
            ),
            Self::Soft => {
                ("With an ace".into(), vec![case("total, with aces as 1, plus spots left is under 12", SOFT)])
            }
            Self::SpotsLeft(left) => {
                let bands = WORTHS[left - 1];
                let ends = bands.iter().skip(1).map(|next| Some(next.0 - 1)).chain([None]);
                let cases = bands.iter().zip(ends).map(|(&(from, worth), to)| case(&totals(from, to), worth));
                (format!("{} left", count(left as u8, "spot")), cases.collect())
            }
        };
        Row { hands, worths }
    }
}

fn totals(from: u8, to: Option<u8>) -> String {
    match (from, to) {
        // A total of 1 is an ace, which has its own row.
        (0, None | Some(1)) => "empty".into(),
        (_, None) => format!("{from}+"),
        (_, Some(to)) if to == from => from.to_string(),
        (_, Some(to)) => format!("{from}-{to}"),
    }
}

pub fn rows() -> Vec<Row> {
    Part::ALL.iter().map(|part| part.row()).collect()
}

/// How to use the rows.
pub fn steps() -> [String; 3] {
    [
        "A hand's worth is given by the first line that fits it. Until it is finished, count every ace as 1.".into(),
        "Put the card where its row and column together gain most, or lose least. In a tie, take the higher number."
            .into(),
        format!(
            "If even that loses more than {DISCARD_PRICE}, discard. For the last discard, more than {}.",
            DISCARD_PRICE + 1
        ),
    ]
}

/// What the card makes of playing on `spot`, as in `spot 9 takes row 2 from 8 to 6 and column 4 from 9 to 7: -4`.
pub(super) fn sum(position: &Position, spot: Spot) -> String {
    let Some(lines) = spot.lines() else {
        let (best, gain) = by_heart::best_spot(position, HandShape::worth);
        let price = by_heart::discard(position).map_or(0, |(_, price)| price);
        return format!(
            "a discard costs {price}, and the grid offers no better than {} (spot {best})",
            signed(gain.into())
        );
    };
    let worths = lines.map(|line| HandShape::before_and_after(position, line).map(HandShape::worth));
    let [row, column] = [0, 1].map(|each| format!("{} from {} to {}", lines[each], worths[each][0], worths[each][1]));
    let gain = by_heart::gain(position, spot, HandShape::worth).unwrap_or_default();
    format!("spot {spot} takes {row} and {column}: {}", signed(gain.into()))
}

/// What to say to an answer in a lesson, in the card's own terms. A wrong one is not told what is right.
pub fn response(position: &Position, answer: Spot, is_right: bool) -> [String; 2] {
    let choice = choice(position);
    let is_cards_choice = answer == choice || (answer.is_discard() && choice.is_discard());
    let working = match answer.lines() {
        // The sum would name the best spot.
        None if !is_right => "By the card, some spot loses no more than a discard costs.".into(),
        _ if is_right && !is_cards_choice => {
            format!("By the card, {}. Its own choice, {}, is right too.", sum(position, answer), name(choice))
        }
        _ => format!("By the card, {}.", sum(position, answer)),
    };
    [if is_right { "Right." } else { "Another move does better. Try again." }.into(), working]
}

pub fn choice(position: &Position) -> Spot {
    by_heart::choice(position, HandShape::worth)
}

/// The card's move, and its sum for `spot`.
pub fn opinion(position: &Position, spot: Spot) -> [String; 2] {
    [format!("The card says: {}.", name(choice(position))), format!("{}.", capitalized(sum(position, spot)))]
}
