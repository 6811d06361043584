//! How well a person plays solitaire, with the luck taken out.

use jiff::Timestamp;
use jiff::civil::Date;

use super::advice::solitaire::Pattern;
use super::clock::Clock;
use super::mistakes;
use super::storage::Findings;
use super::wording::count;
use crate::coach::solitaire::ROUND_PAR;

/// Habits are judged by this many of the latest games.
pub const RECENT_GAMES: usize = 20;
const HABITS: usize = 3;
/// The most stretches that the games are summed up in, and the fewest games in one.
const MOST_STRETCHES: usize = 5;
const SHORTEST_STRETCH: usize = 3;

/// Figures over the reviewed games that had no help. There is at least one.
pub struct Skill {
    /// The points that each game's moves cost, oldest first.
    pub lost: Vec<f64>,
    /// Runs of games, oldest first.
    pub stretches: Vec<Stretch>,
    /// The costliest patterns of the recent games, each with the points that it cost a game.
    pub habits: Vec<(Pattern, f64)>,
}

pub struct Stretch {
    pub games: usize,
    pub until: Date,
    pub lost_a_game: f64,
}

impl Skill {
    /// What to say while there is none.
    pub const NOT_YET: &str = "Finish a game without help to see what your moves cost.";

    /// `games` come latest first.
    pub(super) fn of(games: &[(Timestamp, Findings)], clock: &dyn Clock) -> Option<Self> {
        let lost: Vec<_> = games.iter().map(|(_, findings)| mistakes::points(findings.lost)).collect();
        let length = games.len().div_ceil(MOST_STRETCHES).max(SHORTEST_STRETCH);
        let stretches = games.chunks(length).zip(lost.chunks(length)).rev().map(|(games, lost)| Stretch {
            games: games.len(),
            until: clock.local(games[0].0).date(),
            lost_a_game: mean(lost),
        });
        let recent = &games[..games.len().min(RECENT_GAMES)];
        let cost_a_game = |pattern| {
            let all = recent.iter().flat_map(|(_, findings)| mistakes::listed_in(findings));
            all.filter(|each| each.pattern == pattern).map(|each| each.cost).sum::<f64>() / recent.len() as f64
        };
        let mut habits: Vec<_> = Pattern::ALL.map(|pattern| (pattern, cost_a_game(pattern))).into();
        habits.sort_by(|a, b| b.1.total_cmp(&a.1));
        // Less would be shown as nothing.
        habits.retain(|habit| habit.1 >= 0.05);
        habits.truncate(HABITS);
        let stretches = stretches.collect();
        (!games.is_empty()).then(|| Self { lost: lost.into_iter().rev().collect(), stretches, habits })
    }

    /// The recent games' loss, and the average score that such play comes to.
    pub fn in_words(&self) -> String {
        let recent = &self.lost[self.lost.len().saturating_sub(RECENT_GAMES)..];
        let (games, lost) = (count(recent.len() as u64, "game"), mean(recent));
        let games = if recent.len() == 1 { "game".into() } else { games };
        format!(
            "Mistakes cost you {lost:.1} points a game in your last {games} without help. With even luck, such play \
             scores {:.1}, where the coach scores {ROUND_PAR}.",
            ROUND_PAR - lost
        )
    }
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}
