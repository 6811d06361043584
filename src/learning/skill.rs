//! How well a person plays either game. Skill is measured by what the moves cost, so luck hardly affects it.

use jiff::Timestamp;
use jiff::civil::Date;

use super::advice::Pattern;
use super::mistakes;
use crate::coach::order::sort_highest_first;
use crate::coach::solitaire::ROUNDED_PAR;
use crate::history::Clock;
use crate::history::storage::Findings;
use crate::wording::{GameName, capitalized, count};

/// A person's habits and recent loss are measured over this many of the latest games.
pub const HABIT_GAMES: usize = 20;
const MAX_HABITS: usize = 3;
/// A habit that costs less than this would be shown as costing 0.0, so it is left out.
const MIN_HABIT_COST: f64 = 0.05;
/// The games are split into at most this many periods.
const MAX_PERIODS: usize = 5;
/// Every period except the oldest has at least this many games.
const MIN_GAMES_PER_PERIOD: usize = 3;
/// To tell a change in skill, the latest games are compared with as many before them, and at least this many.
const MIN_GAMES_TO_COMPARE: usize = 3;
/// A change in skill is called real if it is at least this many standard errors. With no real change, each of the two
/// directions is then reported about 1 time in 20.
const MIN_STANDARD_ERRORS: f64 = 1.8;
/// A change that is smaller than this would not show in costs with one decimal place.
const MIN_VISIBLE_CHANGE: f64 = 0.1;

/// What a person's mistakes cost in one of the two games. Only reviewed games without help count, and there is at least
/// one such game. Every cost is in points a game for solitaire, or in chips a round for the table.
pub struct Skill {
    pub game: GameName,
    /// What the mistakes of each game cost, with the oldest game first.
    pub losses: Vec<f64>,
    /// The games in groups, to show the trend. The oldest period comes first.
    pub periods: Vec<Period>,
    /// The patterns of mistake that cost most in the recent games, each with its cost. The costliest comes first.
    pub habits: Vec<(Pattern, f64)>,
    /// What mistakes cost on average in the recent games.
    recent_loss: f64,
    /// How the latest games compare with those before them, if there are enough games.
    change: Option<Change>,
}

/// Several games that were played one after another.
pub struct Period {
    /// How many games the period has.
    pub games: usize,
    /// The date of the period's last game.
    pub until: Date,
    /// What mistakes cost on average in the period.
    pub lost: f64,
}

/// What mistakes cost in the latest games, and in as many games before them.
struct Change {
    games: usize,
    recent: f64,
    earlier: f64,
    /// Whether the difference is too large to be chance.
    is_clear: bool,
}

impl Change {
    /// Compares the first of `games`, which come latest first, with those after them.
    fn in_games(games: &[DatedFindings]) -> Option<Self> {
        let count = (games.len() / 2).min(HABIT_GAMES);
        if count < MIN_GAMES_TO_COMPARE {
            return None;
        }
        let (recent_games, earlier_games) = games[..2 * count].split_at(count);
        let recent = average_loss(recent_games);
        let earlier = average_loss(earlier_games);
        let standard_error = (variance_of_average_loss(recent_games) + variance_of_average_loss(earlier_games)).sqrt();
        let is_clear = (recent - earlier).abs() >= (MIN_STANDARD_ERRORS * standard_error).max(MIN_VISIBLE_CHANGE);
        Some(Self { games: count, recent, earlier, is_clear })
    }
}

/// The time of a game's last move, and what the game's review found.
type DatedFindings = (Timestamp, Findings);

impl Skill {
    /// The message to show while no game counts towards skill.
    pub const NO_GAMES_MESSAGE: &str =
        "Finish a game without help to see what your moves cost. A game with a hint or with the coach does not count.";

    /// Measures skill from reviewed `games`, which must come latest first. A table game with no rounds does not count.
    /// Returns `None` if no game counts.
    pub(super) fn from_findings(game: GameName, mut games: Vec<DatedFindings>, clock: &dyn Clock) -> Option<Self> {
        games.retain(|(_, findings)| mistakes::rounds_in(findings) != Some(0));
        if games.is_empty() {
            return None;
        }
        let recent_games = &games[..games.len().min(HABIT_GAMES)];
        Some(Self {
            game,
            losses: games.chunks(1).rev().map(average_loss).collect(),
            periods: split_into_periods(&games, clock),
            habits: costliest_habits(game, recent_games),
            recent_loss: average_loss(recent_games),
            change: Change::in_games(&games),
        })
    }

    /// The heading above a person's skill in `game`.
    pub fn heading(game: GameName) -> String {
        format!("{} skill, with the luck taken out", capitalized(game.to_string()))
    }

    /// The unit of the costs, in two parts: `["points", "a game"]` or `["chips", "a round"]`.
    pub const fn unit(&self) -> [&'static str; 2] {
        match self.game {
            GameName::Solitaire => ["points", "a game"],
            GameName::Table => ["chips", "a round"],
        }
    }

    /// A sentence that says whether the person is improving.
    pub fn trend(&self) -> String {
        let Some(Change { games, recent, earlier, is_clear }) = self.change else {
            let missing = count((2 * MIN_GAMES_TO_COMPARE - self.losses.len()) as u64, "more game");
            return format!("Finish {missing} without help to see whether you are improving.");
        };
        let answer = match is_clear {
            true if recent < earlier => "You are improving",
            true => "You are playing worse than before",
            false => "There is no clear change yet",
        };
        let unit = self.unit().join(" ");
        format!(
            "{answer}: you lost {recent:.1} {unit} in your last {games} games, and {earlier:.1} in the {games} before."
        )
    }

    /// A sentence that says what to work on next.
    pub fn next_step(&self) -> String {
        match self.habits.first() {
            Some((pattern, _)) => format!("Work next on {}: {}.", pattern.rule(), pattern.rule().instruction()),
            None => "You keep the rules well, so work next on the exceptions that your reviews point out.".into(),
        }
    }

    /// Says what mistakes cost in the recent games. For solitaire, also says what such play scores with average luck.
    pub fn describe(&self) -> String {
        let loss = self.recent_loss;
        let unit = self.unit().join(" ");
        let games = match self.losses.len().min(HABIT_GAMES) {
            1 => "game".into(),
            several => count(several as u64, "game"),
        };
        let cost = format!("Mistakes cost you {loss:.1} {unit} in your last {games} without help.");
        match self.game {
            GameName::Solitaire => format!(
                "{cost} With even luck, such play scores {:.1}, where the coach scores {ROUNDED_PAR}.",
                ROUNDED_PAR - loss
            ),
            GameName::Table => cost,
        }
    }
}

/// Splits `games`, which come latest first, into a few periods of equal length. The oldest period may be shorter, and
/// comes first in the result.
fn split_into_periods(games: &[DatedFindings], clock: &dyn Clock) -> Vec<Period> {
    let games_per_period = games.len().div_ceil(MAX_PERIODS).max(MIN_GAMES_PER_PERIOD);
    let mut result = Vec::new();
    for group in games.chunks(games_per_period).rev() {
        let (last_played, _) = group[0];
        result.push(Period { games: group.len(), until: clock.local(last_played).date(), lost: average_loss(group) });
    }
    result
}

/// The few patterns of mistake that cost most in `games`, each with its average cost. The costliest comes first.
fn costliest_habits(game: GameName, games: &[DatedFindings]) -> Vec<(Pattern, f64)> {
    let mut habits = Vec::new();
    for pattern in Pattern::of_game(game) {
        let cost = average_cost(games, |findings| {
            mistakes::listed_in(findings).filter(|mistake| mistake.pattern == pattern).map(|mistake| mistake.cost).sum()
        });
        if cost >= MIN_HABIT_COST {
            habits.push((pattern, cost));
        }
    }
    sort_highest_first(&mut habits, |&(_, cost)| cost);
    habits.truncate(MAX_HABITS);
    habits
}

/// What all the moves in `games` cost on average: per game for solitaire, or per round for the table.
fn average_loss(games: &[DatedFindings]) -> f64 {
    average_cost(games, |findings| mistakes::from_hundredths(findings.lost))
}

/// Estimates how much [`average_loss`] of two or more `games` varies by chance. A longer table game counts for more.
fn variance_of_average_loss(games: &[DatedFindings]) -> f64 {
    let average = average_loss(games);
    let total_length: f64 = games.iter().map(|(_, findings)| length_of(findings)).sum();
    let squared_error = |(_, findings): &DatedFindings| {
        (mistakes::from_hundredths(findings.lost) - average * length_of(findings)).powi(2)
    };
    let count = games.len() as f64;
    games.iter().map(squared_error).sum::<f64>() / total_length.powi(2) * count / (count - 1.0)
}

/// The number of rounds of a table game, or 1 for a game of solitaire.
fn length_of(findings: &Findings) -> f64 {
    f64::from(mistakes::rounds_in(findings).unwrap_or(1))
}

/// Adds up `cost_in_game` over `games`, and divides by the number of solitaire games or of table rounds.
fn average_cost(games: &[DatedFindings], cost_in_game: impl Fn(&Findings) -> f64) -> f64 {
    let total_cost: f64 = games.iter().map(|(_, findings)| cost_in_game(findings)).sum();
    total_cost / games.iter().map(|(_, findings)| length_of(findings)).sum::<f64>()
}
