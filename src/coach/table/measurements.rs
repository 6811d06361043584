//! The numbers that `lab table-data` measures in advance, and stores in `assets/table.data`.
//!
//! After its header, the file is a list of little-endian 16-bit whole numbers. First come the replies of expert bots,
//! and then the styles beside each kind of opponents, in the order in which the functions here index them.

use super::outcome::{Odds, PerOutcome};
use super::rivals::ASSUMED_BOT;
use crate::coach::assets::DataFile;
use crate::table::settlement::Finish;
use crate::table::{Bot, Position, Seat, dealer};

/// A chance is stored as a whole number of these parts of 1.
pub(crate) const CHANCE_SCALE: f32 = 30_000.0;
/// Chips are stored as a whole number of these parts of a chip.
pub(crate) const CHIP_SCALE: f32 = 300.0;

/// How many styles of play are measured for each situation.
pub(crate) const STYLE_COUNT: usize = 16;
/// The bets to which the replies of expert bots are measured. The list is densest where the replies change most.
pub(crate) const MEASURED_BETS: [u8; 8] = [1, 2, 5, 10, 20, 35, 60, 100];

const NUMBERS_IN_ODDS: usize = 3 * 8;
const NUMBERS_IN_A_STYLE: usize = 1 + 8;
/// How many numbers of the file are replies.
pub(crate) const REPLY_NUMBERS: usize =
    Situation::WITHOUT_TOP_WINNER * MEASURED_BETS.len() * Finish::COUNT * NUMBERS_IN_ODDS;

/// Whom the mover expects to play beside in later rounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Opponents {
    /// Two bots that follow this bot's habit, or for the expert its nearest habit.
    Habit(Bot),
    /// Two expert bots that see the first seat's bet and hand, and reply to them.
    ReplyingExperts,
}

impl Opponents {
    pub(super) const COUNT: usize = Bot::ALL.len() + 1;

    /// Every kind of opponents, in the order of [`Self::index`].
    #[cfg(any(test, feature = "lab"))]
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        [Self::ReplyingExperts].into_iter().chain(Bot::ALL.iter().copied().map(Self::Habit))
    }

    /// Two opponents like the player in the seat `rival`.
    ///
    /// Only the first seat plans for the experts' replies. Those replies come from the plans of the later seats, so a
    /// later seat cannot plan for them in turn.
    pub(super) fn like(position: &Position, rival: Seat) -> Self {
        match position.player(rival).strategy().unwrap_or(ASSUMED_BOT) {
            bot if bot.is_played_by_coach() && position.seat() == Seat::Player1 => Self::ReplyingExperts,
            bot => Self::Habit(bot),
        }
    }

    pub(super) const fn index(self) -> usize {
        match self {
            Self::ReplyingExperts => 0,
            Self::Habit(bot) => 1 + bot as usize,
        }
    }
}

/// What the net wins at the start of a round say about how that round will go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Situation {
    /// Nobody is top winner. Expert bots then reply mostly by who could become top winner soon: they like to help the
    /// first seat there, and to stay away themselves.
    NoTopWinner {
        /// How many of [`Self::LEVELS`] the first seat's net wins have reached.
        level: usize,
        is_bot_near_top: bool,
    },
    TopWinner(Seat),
}

impl Situation {
    /// How many situations have no top winner. They come first.
    pub(crate) const WITHOUT_TOP_WINNER: usize = 2 * (Self::LEVELS.len() + 1);
    const COUNT: usize = Self::WITHOUT_TOP_WINNER + Seat::ALL.len();
    /// The net wins at which the first seat enters a higher level.
    const LEVELS: [i64; 3] = [-7, -3, -1];
    /// A bot with at least this many net wins is near to becoming top winner.
    const NEAR_TOP_FROM: i64 = -1;

    /// The situation of the first seat, given each seat's net wins.
    pub(crate) fn of(net_wins: [i64; 3]) -> Self {
        let [own, first_bot, second_bot] = net_wins;
        match dealer::top_winner(net_wins) {
            Some(seat) => Self::TopWinner(seat),
            None => Self::NoTopWinner {
                level: Self::LEVELS.partition_point(|&level| level <= own),
                is_bot_near_top: first_bot.max(second_bot) >= Self::NEAR_TOP_FROM,
            },
        }
    }

    /// Every situation, in the order of [`Self::index`].
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let without_top_winner = (0..Self::WITHOUT_TOP_WINNER)
            .map(|index| Self::NoTopWinner { level: index / 2, is_bot_near_top: index % 2 == 1 });
        without_top_winner.chain(Seat::ALL.map(Self::TopWinner))
    }

    pub(super) const fn index(self) -> usize {
        match self {
            Self::NoTopWinner { level, is_bot_near_top } => 2 * level + is_bot_near_top as usize,
            Self::TopWinner(seat) => Self::WITHOUT_TOP_WINNER + seat.index(),
        }
    }
}

/// The average results of one way to play a round, such as "bet 1 and go bust" or "bet high and play to win".
#[derive(Clone, Copy, Default)]
pub(crate) struct Style {
    /// The chips that the mover wins in the round.
    pub(crate) chips: f32,
    pub(crate) chances: PerOutcome,
}

/// The styles from which the mover can choose in `situation`.
pub(super) fn styles(opponents: Opponents, situation: Situation) -> [Style; STYLE_COUNT] {
    let first_style = (opponents.index() * Situation::COUNT + situation.index()) * STYLE_COUNT;
    std::array::from_fn(|style| {
        let mut numbers = numbers_from(REPLY_NUMBERS + (first_style + style) * NUMBERS_IN_A_STYLE);
        let mut next = |scale| numbers.next().expect("a test checks the size of the file") / scale;
        Style { chips: next(CHIP_SCALE), chances: PerOutcome::from_fn(|_| next(CHANCE_SCALE)) }
    })
}

/// How a round beside two experts ends, once the first seat has made the bet with this index in [`MEASURED_BETS`], and
/// its hand has ended on `finish`. The chances for all three targets together add up to 1.
///
/// `situation` must have no top winner.
pub(super) fn replies(situation: Situation, bet_index: usize, finish: Finish) -> Odds {
    let index = (situation.index() * MEASURED_BETS.len() + bet_index) * Finish::COUNT + finish.index();
    let mut numbers = numbers_from(index * NUMBERS_IN_ODDS);
    Odds::from_fn(|_| {
        PerOutcome::from_fn(|_| numbers.next().expect("a test checks the size of the file") / CHANCE_SCALE)
    })
}

/// The file's numbers, from the one with this index on.
fn numbers_from(index: usize) -> impl Iterator<Item = f32> {
    let (numbers, _) = DataFile::TABLE_DATA.body().as_chunks();
    numbers[index..].iter().map(|&bytes| i16::from_le_bytes(bytes).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_file_has_styles_for_every_bot() {
        let style_numbers = Opponents::COUNT * Situation::COUNT * STYLE_COUNT * NUMBERS_IN_A_STYLE;
        assert_eq!(numbers_from(0).count(), REPLY_NUMBERS + style_numbers, "run `lab table-data`");
        for opponents in Opponents::all() {
            for style in Situation::all().flat_map(|situation| styles(opponents, situation)) {
                assert!((style.chances.values().sum::<f32>() - 1.0).abs() < 0.001, "{opponents:?}");
            }
        }
    }
}
