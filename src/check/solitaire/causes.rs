//! The usual mistakes in scoring, and which of them would explain every game.

use std::fmt;

use crate::cards::{Card, Total};
use crate::solitaire::scoring::{Scored, point_table, points};
use crate::solitaire::{Board, Line, Spot};
use crate::wording::count;

/// Some mistake or other fits a game or two by chance, and some pair of them fits a few more.
const GAMES_FOR_A_MISTAKE: usize = 3;
const WRONG_GAMES_FOR_TWO_MISTAKES: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mistake {
    Hands(Hands),
    Counting(Counting),
    /// This row of the table gives the `wrong` points.
    Points {
        row: Scored,
        right: u8,
        wrong: u8,
    },
}

/// Which spots make the hands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Hands {
    /// The short rows start under this column, from 0. It should be 1.
    ShortRowsFrom(usize),
    OnlyRows,
    OnlyColumns,
    Without(Line),
}

/// How a hand is added up.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Counting {
    AcesAlwaysOne,
    AcesAlwaysEleven,
    AceSettledWhenMet,
    NoRoomForOtherAces,
    OnlyOneAceLowered,
    AllAcesLowered,
    AceNeverMakes21,
    PicturesByRank,
    TenByFirstDigit,
}

/// The one mistake, or the one pair, by which every board gets the score that was said. `None` if several would do.
pub(super) fn explaining(games: &[(Board, u64)]) -> Option<String> {
    let wrong = games.iter().filter(|(board, said)| u64::from(board.score()) != *said).count();
    if wrong == 0 || games.len() < GAMES_FOR_A_MISTAKE {
        return None;
    }
    let explains = |mistakes: &Vec<Mistake>| games.iter().all(|(board, said)| score(board, mistakes) == *said);
    let all = usual_mistakes();
    let mut found: Vec<_> = all.iter().map(|&mistake| vec![mistake]).filter(explains).collect();
    if found.is_empty() && wrong >= WRONG_GAMES_FOR_TWO_MISTAKES {
        let pairs = all
            .iter()
            .enumerate()
            .flat_map(|(index, &first)| all[index + 1..].iter().map(move |&second| vec![first, second]));
        found = pairs.filter(explains).collect();
    }
    match &found[..] {
        [mistakes] => Some(mistakes.iter().map(Mistake::to_string).collect::<Vec<_>>().join(" ")),
        _ => None,
    }
}

fn usual_mistakes() -> Vec<Mistake> {
    use Counting::*;
    let hands = [Hands::ShortRowsFrom(0), Hands::ShortRowsFrom(2), Hands::OnlyRows, Hands::OnlyColumns];
    let hands = hands.into_iter().chain(Line::ALL.map(Hands::Without)).map(Mistake::Hands);
    let counting = [
        AcesAlwaysOne,
        AcesAlwaysEleven,
        AceSettledWhenMet,
        NoRoomForOtherAces,
        OnlyOneAceLowered,
        AllAcesLowered,
        AceNeverMakes21,
        PicturesByRank,
        TenByFirstDigit,
    ];
    let wrong_points = |(row, right)| {
        (0..=21).filter(move |&wrong| wrong != right).map(move |wrong| Mistake::Points { row, right, wrong })
    };
    hands.chain(counting.map(Mistake::Counting)).chain(point_table().into_iter().flat_map(wrong_points)).collect()
}

fn score(board: &Board, mistakes: &[Mistake]) -> u64 {
    let (mut hands, mut counting) = (None, None);
    for &mistake in mistakes {
        match mistake {
            Mistake::Hands(wrong) => hands = Some(wrong),
            Mistake::Counting(wrong) => counting = Some(wrong),
            Mistake::Points { .. } => {}
        }
    }
    let points_of = |spots: Vec<Spot>| {
        let cards: Vec<_> = spots.into_iter().filter_map(|spot| board.card(spot)).collect();
        let right = points(Total { hard: total(&cards, counting), ace: false }, cards.len());
        // No two rows of the table give the same points.
        let wrong = mistakes.iter().find_map(|&mistake| match mistake {
            Mistake::Points { right: of_row, wrong, .. } if of_row == right => Some(wrong),
            _ => None,
        });
        u64::from(wrong.unwrap_or(right))
    };
    Line::ALL.into_iter().filter_map(|line| spots_of(line, hands)).map(points_of).sum()
}

/// `None` if the hand is not scored.
fn spots_of(line: Line, mistake: Option<Hands>) -> Option<Vec<Spot>> {
    match mistake {
        Some(Hands::OnlyRows) if !line.is_row() => None,
        Some(Hands::OnlyColumns) if line.is_row() => None,
        Some(Hands::Without(left_out)) if line == left_out => None,
        Some(Hands::ShortRowsFrom(first)) if !line.is_row() => {
            let rows = Line::ALL.into_iter().filter(|line| line.is_row());
            let column = line.index() - rows.clone().count();
            let in_row =
                |row: Line| row.spots().nth(if row.len() == 5 { column } else { column.checked_sub(first)? });
            Some(rows.filter_map(in_row).collect())
        }
        _ => Some(line.spots().collect()),
    }
}

fn total(cards: &[Card], mistake: Option<Counting>) -> u8 {
    let values = || cards.iter().map(|card| card.value());
    let (hard, aces) = (values().sum::<u8>(), values().filter(|&value| value == 1).count() as u8);
    let all_eleven = hard + 10 * aces;
    let add_greedily = |sum: u8, value| sum + if value == 1 && sum + 11 <= 21 { 11 } else { value };
    let by_rank = |card: &Card| {
        card.value() + ["J", "Q", "K"].iter().position(|&rank| rank == card.rank()).map_or(0, |place| place as u8 + 1)
    };
    match mistake {
        None => values().fold(Total::default(), Total::with).value(),
        Some(Counting::AcesAlwaysOne) => hard,
        Some(Counting::AcesAlwaysEleven) => all_eleven,
        Some(Counting::AceSettledWhenMet) => values().fold(0, add_greedily),
        Some(Counting::NoRoomForOtherAces) => (0..aces).map(|_| 1).fold(hard - aces, add_greedily),
        Some(Counting::OnlyOneAceLowered) if all_eleven > 21 && aces > 0 => all_eleven - 10,
        Some(Counting::AllAcesLowered) if all_eleven > 21 => hard,
        Some(Counting::OnlyOneAceLowered | Counting::AllAcesLowered) => all_eleven,
        Some(Counting::AceNeverMakes21) => hard + if aces > 0 && hard + 10 < 21 { 10 } else { 0 },
        Some(Counting::TenByFirstDigit) => {
            let tens = cards.iter().filter(|card| card.rank() == "10").count() as u8;
            Total { hard: hard - 9 * tens, ace: aces > 0 }.value()
        }
        Some(Counting::PicturesByRank) => cards.iter().map(by_rank).fold(Total::default(), Total::with).value(),
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Hands(Hands::ShortRowsFrom(first)) => {
                write!(
                    f,
                    "The short rows are counted under columns {} to {}; they belong under 2 to 4.",
                    first + 1,
                    first + 3
                )
            }
            Self::Hands(Hands::OnlyRows) => f.write_str("The columns are not scored."),
            Self::Hands(Hands::OnlyColumns) => f.write_str("The rows are not scored."),
            Self::Hands(Hands::Without(line)) => write!(f, "The points of {line} are left out."),
            Self::Counting(counting) => f.write_str(match counting {
                Counting::AcesAlwaysOne => "An ace always counts 1, though one should count 11 when that fits.",
                Counting::AcesAlwaysEleven => "An ace always counts 11, though it should count 1 when 11 would bust.",
                Counting::AceSettledWhenMet => {
                    "An ace is made 11 if that fits the cards before it, and stays 11 when later ones bust the hand."
                }
                Counting::NoRoomForOtherAces => {
                    "An ace is made 11 with no room left for the other aces, so A A 10 is bust where it should be 12."
                }
                Counting::OnlyOneAceLowered => {
                    "Only one ace drops from 11 to 1, so A A 10 is bust where it should be 12."
                }
                Counting::AllAcesLowered => "All aces drop to 1 together, so A A 8 is 10 where it should be 20.",
                Counting::AceNeverMakes21 => {
                    "An ace counts 11 only below 21, though it should also when that makes just 21."
                }
                Counting::TenByFirstDigit => "A 10 counts 1, as if only its first character were read.",
                Counting::PicturesByRank => "Jacks, queens and kings count 11, 12 and 13, though each should count 10.",
            }),
            Self::Points { row, right, wrong } => {
                let hands = match row {
                    Scored::Blackjack => "A blackjack".into(),
                    Scored::Exactly(21) => "21 from three or more cards".into(),
                    Scored::Exactly(total) => format!("A total of {total}"),
                    Scored::AtMost(total) => format!("A total of {total} or less"),
                    Scored::Bust => "A bust hand".into(),
                };
                write!(f, "{hands} gets {}, and should get {right}.", count(wrong, "point"))
            }
        }
    }
}
