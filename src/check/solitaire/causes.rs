//! The usual mistakes in scoring, and which of them would explain every game.

use std::fmt;

use strum::VariantArray;

use super::GRID_ROWS;
use crate::cards::{Card, Total};
use crate::solitaire::scoring::{HandCategory, point_table, points};
use crate::solitaire::{Board, Line, Spot};
use crate::wording::count;

/// A mistake is named only after this many games, because some mistake or other fits a game or two by chance.
const MIN_GAMES_FOR_ONE_MISTAKE: usize = 3;
/// A pair of mistakes is named only after this many wrong scores, because some pair fits a few games by chance.
const MIN_WRONG_SCORES_FOR_TWO_MISTAKES: usize = 8;
/// The most points that a program is supposed to give a hand by mistake.
const MAX_WRONG_POINTS: u8 = 21;
const LONG_ROW_SPOTS: usize = 5;

/// A mistake that programs often make in scoring a board.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ScoringMistake {
    Hands(HandsMistake),
    Counting(CountingMistake),
    /// One `row` of the table of points gives the `wrong` points in place of the `right` ones.
    Points {
        row: HandCategory,
        right: u8,
        wrong: u8,
    },
}

/// A mistake in which spots make the hands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum HandsMistake {
    /// The short rows start under the column with this index. The right index is 1.
    ShortRowsFrom(usize),
    OnlyRows,
    OnlyColumns,
    /// This row or column is not scored.
    Without(Line),
}

/// A mistake in adding up a hand. The `Display` of [`ScoringMistake`] describes each.
#[derive(Clone, Copy, PartialEq, Eq, strum::VariantArray)]
enum CountingMistake {
    AcesAlwaysOne,
    AcesAlwaysEleven,
    AceFixedWhenAdded,
    NoRoomForOtherAces,
    OnlyOneAceLowered,
    AllAcesLowered,
    AceNeverMakes21,
    FaceCardsByRank,
    TenByFirstDigit,
}

/// Describes the one mistake, or else the one pair of mistakes, that gives every board the score printed for it.
/// Returns `None` if no score is wrong, if there are too few games, or if no explanation or several would do.
pub(super) fn find_cause(boards_and_scores: &[(Board, u64)]) -> Option<String> {
    let wrong_scores = boards_and_scores.iter().filter(|(board, score)| u64::from(board.score()) != *score).count();
    if wrong_scores == 0 || boards_and_scores.len() < MIN_GAMES_FOR_ONE_MISTAKE {
        return None;
    }
    let explains_every_game = |mistakes: &[ScoringMistake]| {
        boards_and_scores.iter().all(|(board, score)| score_with_mistakes(board, mistakes) == *score)
    };
    let mistakes = usual_mistakes();
    let mut explanations = Vec::new();
    for &mistake in &mistakes {
        if explains_every_game(&[mistake]) {
            explanations.push(mistake.to_string());
        }
    }
    if explanations.is_empty() && wrong_scores >= MIN_WRONG_SCORES_FOR_TWO_MISTAKES {
        for (index, &first) in mistakes.iter().enumerate() {
            for &second in &mistakes[index + 1..] {
                if explains_every_game(&[first, second]) {
                    explanations.push(format!("{first} {second}"));
                }
            }
        }
    }
    if explanations.len() == 1 { explanations.pop() } else { None }
}

/// Every scoring mistake that the checker can name.
fn usual_mistakes() -> Vec<ScoringMistake> {
    let mut mistakes = vec![
        ScoringMistake::Hands(HandsMistake::ShortRowsFrom(0)),
        ScoringMistake::Hands(HandsMistake::ShortRowsFrom(2)),
        ScoringMistake::Hands(HandsMistake::OnlyRows),
        ScoringMistake::Hands(HandsMistake::OnlyColumns),
    ];
    mistakes.extend(Line::ALL.map(|line| ScoringMistake::Hands(HandsMistake::Without(line))));
    mistakes.extend(CountingMistake::VARIANTS.iter().copied().map(ScoringMistake::Counting));
    for (row, right) in point_table() {
        for wrong in (0..=MAX_WRONG_POINTS).filter(|&wrong| wrong != right) {
            mistakes.push(ScoringMistake::Points { row, right, wrong });
        }
    }
    mistakes
}

/// The score that a program with these `mistakes` would give `board`.
fn score_with_mistakes(board: &Board, mistakes: &[ScoringMistake]) -> u64 {
    let mut hands_mistake = None;
    let mut counting_mistake = None;
    for &mistake in mistakes {
        match mistake {
            ScoringMistake::Hands(mistake) => hands_mistake = Some(mistake),
            ScoringMistake::Counting(mistake) => counting_mistake = Some(mistake),
            ScoringMistake::Points { .. } => {}
        }
    }
    let mut score = 0;
    for line in Line::ALL {
        let Some(spots) = spots_with_mistake(line, hands_mistake) else { continue };
        let cards: Vec<_> = spots.into_iter().filter_map(|spot| board.card(spot)).collect();
        let total = Total { hard: total_with_mistake(&cards, counting_mistake), has_ace: false };
        let table_points = points(total, cards.len());
        // No two rows of the table give the same points, so the points tell which row applies.
        let wrong_points = mistakes.iter().find_map(|&mistake| match mistake {
            ScoringMistake::Points { right, wrong, .. } if right == table_points => Some(wrong),
            _ => None,
        });
        score += u64::from(wrong_points.unwrap_or(table_points));
    }
    score
}

/// The spots that a program with this `mistake` takes for the hand of `line`, or `None` if it does not score that hand.
fn spots_with_mistake(line: Line, mistake: Option<HandsMistake>) -> Option<Vec<Spot>> {
    match mistake {
        Some(HandsMistake::OnlyRows) if !line.is_row() => None,
        Some(HandsMistake::OnlyColumns) if line.is_row() => None,
        Some(HandsMistake::Without(left_out)) if line == left_out => None,
        Some(HandsMistake::ShortRowsFrom(first_column)) if !line.is_row() => {
            let column = line.index() - GRID_ROWS;
            let spot_in_column = |row: Line| {
                let index_in_row =
                    if row.len() == LONG_ROW_SPOTS { column } else { column.checked_sub(first_column)? };
                row.spots().nth(index_in_row)
            };
            Some(Line::ALL.into_iter().filter(|line| line.is_row()).filter_map(spot_in_column).collect())
        }
        _ => Some(line.spots().collect()),
    }
}

/// The total that a program with this `mistake` gives `cards`. With no mistake it is the right total.
fn total_with_mistake(cards: &[Card], mistake: Option<CountingMistake>) -> u8 {
    let values = || cards.iter().map(|card| card.value());
    let aces = values().filter(|&value| value == 1).count() as u8;
    let aces_as_one: u8 = values().sum();
    let aces_as_eleven = aces_as_one + 10 * aces;
    // An ace is added as 11 if that fits the sum so far, whatever comes later.
    let add_greedily = |sum: u8, value| if value == 1 && sum + 11 <= 21 { sum + 11 } else { sum + value };
    let value_by_rank = |card: &Card| match card.rank() {
        "J" => 11,
        "Q" => 12,
        "K" => 13,
        _ => card.value(),
    };
    let Some(mistake) = mistake else { return values().fold(Total::default(), Total::with).value() };
    match mistake {
        CountingMistake::AcesAlwaysOne => aces_as_one,
        CountingMistake::AcesAlwaysEleven => aces_as_eleven,
        CountingMistake::AceFixedWhenAdded => values().fold(0, add_greedily),
        CountingMistake::NoRoomForOtherAces => (0..aces).fold(aces_as_one - aces, |sum, _| add_greedily(sum, 1)),
        CountingMistake::OnlyOneAceLowered if aces_as_eleven > 21 && aces > 0 => aces_as_eleven - 10,
        CountingMistake::AllAcesLowered if aces_as_eleven > 21 => aces_as_one,
        CountingMistake::OnlyOneAceLowered | CountingMistake::AllAcesLowered => aces_as_eleven,
        CountingMistake::AceNeverMakes21 if aces > 0 && aces_as_one + 10 < 21 => aces_as_one + 10,
        CountingMistake::AceNeverMakes21 => aces_as_one,
        CountingMistake::TenByFirstDigit => {
            let tens = cards.iter().filter(|card| card.rank() == "10").count() as u8;
            Total { hard: aces_as_one - 9 * tens, has_ace: aces > 0 }.value()
        }
        CountingMistake::FaceCardsByRank => cards.iter().map(value_by_rank).fold(Total::default(), Total::with).value(),
    }
}

impl fmt::Display for ScoringMistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Hands(HandsMistake::ShortRowsFrom(first)) => {
                write!(
                    f,
                    "The short rows are counted under columns {} to {}; they belong under 2 to 4.",
                    first + 1,
                    first + 3
                )
            }
            Self::Hands(HandsMistake::OnlyRows) => f.write_str("The columns are not scored."),
            Self::Hands(HandsMistake::OnlyColumns) => f.write_str("The rows are not scored."),
            Self::Hands(HandsMistake::Without(line)) => write!(f, "The points of {line} are left out."),
            Self::Counting(counting) => f.write_str(match counting {
                CountingMistake::AcesAlwaysOne => "An ace always counts 1, though one should count 11 when that fits.",
                CountingMistake::AcesAlwaysEleven => {
                    "An ace always counts 11, though it should count 1 when 11 would bust."
                }
                CountingMistake::AceFixedWhenAdded => {
                    "An ace is made 11 if that fits the cards before it, and stays 11 when later ones bust the hand."
                }
                CountingMistake::NoRoomForOtherAces => {
                    "An ace is made 11 with no room left for the other aces, so A A 10 is bust where it should be 12."
                }
                CountingMistake::OnlyOneAceLowered => {
                    "Only one ace drops from 11 to 1, so A A 10 is bust where it should be 12."
                }
                CountingMistake::AllAcesLowered => "All aces drop to 1 together, so A A 8 is 10 where it should be 20.",
                CountingMistake::AceNeverMakes21 => {
                    "An ace counts 11 only below 21, though it should also when that makes just 21."
                }
                CountingMistake::TenByFirstDigit => "A 10 counts 1, as if only its first character were read.",
                CountingMistake::FaceCardsByRank => {
                    "Jacks, queens and kings count 11, 12 and 13, though each should count 10."
                }
            }),
            Self::Points { row, right, wrong } => {
                let hands = match row {
                    HandCategory::Blackjack => "A blackjack".into(),
                    HandCategory::Exactly(21) => "21 from three or more cards".into(),
                    HandCategory::Exactly(total) => format!("A total of {total}"),
                    HandCategory::AtMost(total) => format!("A total of {total} or less"),
                    HandCategory::Bust => "A bust hand".into(),
                };
                write!(f, "{hands} gets {}, and should get {right}.", count(wrong, "point"))
            }
        }
    }
}
