//! How well a person plays either game, with the luck taken out.

use jiff::Timestamp;
use jiff::civil::Date;

use super::advice::Pattern;
use super::mistakes::{self, Mistake};
use crate::coach::order::sort_highest_first;
use crate::coach::solitaire::ROUNDED_PAR;
use crate::history::Clock;
use crate::history::storage::Findings;
use crate::wording::GameName;
use crate::wording::{capitalized, count};

/// Habits are judged by this many of the latest games.
pub const HABIT_GAMES: usize = 20;
const HABITS: usize = 3;
/// The most stretches that the games are summed up in, and the fewest games in one.
const MOST_STRETCHES: usize = 5;
const SHORTEST_STRETCH: usize = 3;

/// Figures over the reviewed games of one kind that had no help. There is at least one.
///
/// Costs are in its [`Self::unit`].
pub struct Skill {
    pub game: GameName,
    /// What each game's moves cost, oldest first.
    pub lost: Vec<f64>,
    /// Runs of games, oldest first.
    pub stretches: Vec<Stretch>,
    /// The costliest patterns of the recent games, each with its cost.
    pub habits: Vec<(Pattern, f64)>,
    recently_lost: f64,
}

pub struct Stretch {
    pub games: usize,
    pub until: Date,
    pub lost: f64,
}

type Reviewed = (Timestamp, Findings);

impl Skill {
    /// What to say while there is none.
    pub const NOT_YET: &str = "Finish a game without help to see what your moves cost.";

    /// `games` come latest first.
    pub(super) fn of(game: GameName, mut games: Vec<Reviewed>, clock: &dyn Clock) -> Option<Self> {
        games.retain(|(_, findings)| mistakes::rounds_in(findings) != Some(0));
        let all_lost = |games: &[Reviewed]| average(games, |findings| mistakes::from_hundredths(findings.lost));
        let length = games.len().div_ceil(MOST_STRETCHES).max(SHORTEST_STRETCH);
        let stretch = |games: &[Reviewed]| Stretch {
            games: games.len(),
            until: clock.local(games[0].0).date(),
            lost: all_lost(games),
        };
        let recent = &games[..games.len().min(HABIT_GAMES)];
        let cost = |pattern| {
            let of_pattern = |each: &Mistake| each.pattern == pattern;
            average(recent, |findings| mistakes::listed_in(findings).filter(of_pattern).map(|each| each.cost).sum())
        };
        // Less would be shown as nothing.
        let mut habits: Vec<_> =
            Pattern::of(game).map(|pattern| (pattern, cost(pattern))).filter(|habit| habit.1 >= 0.05).collect();
        sort_highest_first(&mut habits, |habit| habit.1);
        habits.truncate(HABITS);
        (!games.is_empty()).then(|| Self {
            game,
            lost: games.chunks(1).rev().map(all_lost).collect(),
            stretches: games.chunks(length).rev().map(stretch).collect(),
            habits,
            recently_lost: all_lost(recent),
        })
    }

    pub fn heading(game: GameName) -> String {
        format!("{} skill, with the luck taken out", capitalized(game.to_string()))
    }

    /// What is lost, and in what.
    pub const fn unit(&self) -> [&'static str; 2] {
        match self.game {
            GameName::Solitaire => ["points", "a game"],
            GameName::Table => ["chips", "a round"],
        }
    }

    /// The recent games' loss, and in solitaire the average score that such play comes to.
    pub fn in_words(&self) -> String {
        let (games, lost) = (self.lost.len().min(HABIT_GAMES), self.recently_lost);
        let games = if games == 1 { "game".into() } else { count(games as u64, "game") };
        let cost = format!("Mistakes cost you {lost:.1} {} in your last {games} without help.", self.unit().join(" "));
        match self.game {
            GameName::Solitaire => format!(
                "{cost} With even luck, such play scores {:.1}, where the coach scores {ROUNDED_PAR}.",
                ROUNDED_PAR - lost
            ),
            GameName::Table => cost,
        }
    }
}

/// What `cost` comes to for a game of solitaire, or for a round at the table.
fn average(games: &[Reviewed], cost: impl Fn(&Findings) -> f64) -> f64 {
    let length = |findings| f64::from(mistakes::rounds_in(findings).unwrap_or(1));
    let all = || games.iter().map(|(_, findings)| findings);
    all().map(cost).sum::<f64>() / all().map(length).sum::<f64>()
}
