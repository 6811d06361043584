//! Scoring a board as a program with some mistakes would.

use arrayvec::ArrayVec;

use super::mistake::{Counting, Mistake};
use crate::cards::{Card, Total};
use crate::solitaire::scoring::{BLACKJACK_POINTS, points};
use crate::solitaire::{Board, Line, ROWS, Spot};

/// Each mistake can add one spot to a hand, which has at most five.
const MAX_SPOTS: usize = 5 + super::MAX_MISTAKES_TOGETHER;
const LONG_ROW_SPOTS: usize = 5;

/// How a program scores one of the nine hands.
struct HandScorer {
    is_row: bool,
    spots: ArrayVec<Spot, MAX_SPOTS>,
    /// How often the hand's points are added.
    times: u16,
    knows_blackjack: bool,
}

/// A way of scoring a board.
pub(super) struct Scorer {
    hands: [HandScorer; 9],
    counting: Option<Counting>,
    /// The ranks that have a wrong value, each with that value.
    wrong_values: Vec<(&'static str, u8)>,
    /// The points that a hand gets, by the points that it should get. No two rows of the table have the same points.
    points: [u8; BLACKJACK_POINTS as usize + 1],
    knows_blackjack_with_ten: bool,
}

impl Scorer {
    pub(super) fn with(mistakes: &[Mistake]) -> Self {
        let right_hand = |line: Line| HandScorer {
            is_row: line.is_row(),
            spots: line.spots().collect(),
            times: 1,
            knows_blackjack: true,
        };
        let mut scorer = Self {
            hands: Line::ALL.map(right_hand),
            counting: None,
            wrong_values: Vec::new(),
            points: std::array::from_fn(|right| right as u8),
            knows_blackjack_with_ten: true,
        };
        for &mistake in mistakes {
            scorer.add(mistake);
        }
        scorer
    }

    fn add(&mut self, mistake: Mistake) {
        let (rows, columns) = self.hands.split_at_mut(ROWS);
        match mistake {
            Mistake::Counting(counting) => self.counting = Some(counting),
            Mistake::Points { right, wrong, .. } => self.points[usize::from(right)] = wrong,
            Mistake::ShortRowsFrom(first_column) => {
                for (index, column) in columns.iter_mut().enumerate() {
                    column.spots = column_spots(index, first_column).collect();
                }
            }
            Mistake::OnlyRows => columns.iter_mut().for_each(|column| column.times = 0),
            Mistake::OnlyColumns => rows.iter_mut().for_each(|row| row.times = 0),
            Mistake::Without(line) => self.hands[line.index()].times = 0,
            Mistake::Twice(line) => self.hands[line.index()].times = 2,
            Mistake::CardsOf(line, other) => self.hands[line.index()].spots = other.spots().collect(),
            Mistake::NoBlackjackIn(line) => self.hands[line.index()].knows_blackjack = false,
            Mistake::NoBlackjackWithTen => self.knows_blackjack_with_ten = false,
            Mistake::Value(card, value) => self.wrong_values.push((card.rank(), value)),
            Mistake::Spots { line, right, wrong } => {
                let spots = &mut self.hands[line.index()].spots;
                spots.retain(|spot| Some(*spot) != right);
                spots.extend(wrong);
            }
        }
    }

    pub(super) fn score(&self, board: &Board) -> u16 {
        let mut score = 0;
        // A program may count the aces of all rows in one variable, and lower that only when it uses an ace.
        let mut spare_aces = 0;
        for hand in &self.hands {
            let cards: ArrayVec<_, MAX_SPOTS> = hand.spots.iter().filter_map(|&spot| board.card(spot)).collect();
            if !hand.is_row {
                spare_aces = 0;
            }
            let total = self.total(&cards, &mut spare_aces);
            let has_ten = || cards.iter().any(|card| card.rank() == "10");
            let knows_blackjack = hand.knows_blackjack && (self.knows_blackjack_with_ten || !has_ten());
            let card_count = if knows_blackjack { cards.len() } else { MAX_SPOTS };
            let right_points = points(Total { hard: total, has_ace: false }, card_count);
            score += hand.times * u16::from(self.points[usize::from(right_points)]);
        }
        score
    }

    /// The value of a card that is no ace.
    fn value(&self, card: Card) -> u8 {
        match (self.wrong_values.iter().find(|(rank, _)| *rank == card.rank()), self.counting) {
            (Some(&(_, value)), _) => value,
            (None, Some(Counting::FaceCardsByRank)) => {
                card.value()
                    + ["J", "Q", "K"].iter().position(|&rank| rank == card.rank()).map_or(0, |index| index as u8 + 1)
            }
            (None, _) => card.value(),
        }
    }

    /// The total that this scorer gives `cards`.
    fn total(&self, cards: &[Card], spare_aces: &mut u8) -> u8 {
        let is_ace = |card: &&Card| card.value() == 1;
        let aces = cards.iter().filter(is_ace).count() as u8;
        let others: u8 = cards.iter().filter(|card| !is_ace(card)).map(|&card| self.value(card)).sum();
        let aces_as_one = others + aces;
        let aces_as_eleven = others + 11 * aces;
        let right = Total { hard: aces_as_one, has_ace: aces > 0 }.value();
        // How many aces have to drop from 11 to 1, for a total of 21 or less.
        let drops_needed = aces_as_eleven.saturating_sub(21).div_ceil(10);
        let with_drops = |allowed: u8| aces_as_eleven - 10 * drops_needed.min(allowed);
        let add_ace = |sum: u8| if sum + 11 <= 21 { sum + 11 } else { sum + 1 };
        match self.counting {
            Some(Counting::AcesAlwaysOne) => aces_as_one,
            Some(Counting::AcesAlwaysEleven) => aces_as_eleven,
            Some(Counting::NoRoomForOtherAces) => (0..aces).fold(others, |sum, _| add_ace(sum)),
            Some(Counting::OnlyOneAceLowered) => with_drops(aces.min(1)),
            Some(Counting::OnlyTwoAcesLowered) => with_drops(aces.min(2)),
            Some(Counting::AceFixedWhenAdded) => {
                cards.iter().fold(0, |sum, card| if is_ace(&card) { add_ace(sum) } else { sum + self.value(*card) })
            }
            Some(Counting::AllAcesLowered) if aces_as_eleven > 21 => aces_as_one,
            Some(Counting::ThreeAcesAllOne) if aces >= 3 => aces_as_one,
            Some(Counting::AceNeverMakes21) if right == 21 => aces_as_one,
            Some(Counting::AceElevenOnlyFor21) if right != 21 => aces_as_one,
            Some(Counting::AcesCarriedOver) => {
                let allowed = *spare_aces + aces;
                *spare_aces = allowed.saturating_sub(drops_needed);
                with_drops(allowed)
            }
            _ => right,
        }
    }
}

/// The spots of the column with this `index`, if the short rows start under the column `first_column`.
fn column_spots(index: usize, first_column: usize) -> impl Iterator<Item = Spot> {
    Line::ALL.into_iter().filter(|line| line.is_row()).filter_map(move |row| {
        let index_in_row = if row.len() == LONG_ROW_SPOTS { index } else { index.checked_sub(first_column)? };
        row.spots().nth(index_in_row)
    })
}
