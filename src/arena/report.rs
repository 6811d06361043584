//! What a run found.

use super::{Estimate, Score};
use crate::cards::DealNumber;

/// Results per round lie between minus and plus the highest bet, and solitaire scores do too.
const LOWEST: i64 = -100;
const BINS: usize = 201;

/// The results of a run. Every figure is in points a game, or chips a round.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    games: u64,
    players: Vec<PlayerReport>,
}

/// One player's results.
#[derive(Clone, Debug, PartialEq)]
pub struct PlayerReport {
    name: String,
    rounds: u64,
    result: Estimate,
    adjusted: Option<Estimate>,
    wins: u64,
    histogram: [u64; BINS],
    best: Option<(DealNumber, f64)>,
    worst: Option<(DealNumber, f64)>,
    /// The paired differences from each earlier player.
    leads: Vec<Estimate>,
}

impl Report {
    pub(super) fn new(names: impl Iterator<Item = String>, rounds: u64) -> Self {
        let player = |(earlier, name)| PlayerReport {
            name,
            rounds,
            result: Estimate::default(),
            adjusted: None,
            wins: 0,
            histogram: [0; BINS],
            best: None,
            worst: None,
            leads: vec![Estimate::default(); earlier],
        };
        Self { games: 0, players: names.enumerate().map(player).collect() }
    }

    pub(super) fn add(&mut self, deal: DealNumber, scores: &[Score]) {
        self.games += 1;
        for (player, score) in self.players.iter_mut().zip(scores) {
            let rounds = player.rounds as f64;
            let value = score.total as f64 / rounds;
            player.result.add(value);
            if let Some(adjusted) = score.adjusted {
                player.adjusted.get_or_insert_default().add(adjusted);
            }
            player.wins += score.wins;
            player.histogram[(value - LOWEST as f64) as usize] += 1;
            player.best = player.best.filter(|best| best.1 >= value).or(Some((deal, value)));
            player.worst = player.worst.filter(|worst| worst.1 <= value).or(Some((deal, value)));
            let compared = |score: &Score| score.adjusted.unwrap_or(score.total as f64);
            for (lead, other) in player.leads.iter_mut().zip(scores) {
                lead.add((compared(score) - compared(other)) / rounds);
            }
        }
    }

    /// How many games each player finished.
    pub const fn games(&self) -> u64 {
        self.games
    }

    /// The players, in the order that they were added.
    pub fn players(&self) -> &[PlayerReport] {
        &self.players
    }

    /// How much better player `first` did than player `second` on the same deals, with luck taken
    /// out if it was measured. `None` unless they are two different players.
    pub fn difference(&self, first: usize, second: usize) -> Option<Estimate> {
        let lead = |later: usize, earlier: usize| self.players.get(later)?.leads.get(earlier).copied();
        lead(first, second).or_else(|| lead(second, first).map(Estimate::negated))
    }
}

impl PlayerReport {
    /// The player's name, or an outside bot's command.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The mean result.
    pub const fn result(&self) -> Estimate {
        self.result
    }

    /// The same mean with the luck of the draw taken out, if that was asked for.
    pub const fn adjusted(&self) -> Option<Estimate> {
        self.adjusted
    }

    /// The share of solitaire games, or of rounds, that were won; 0 when there were none.
    pub fn win_rate(&self) -> f64 {
        self.wins as f64 / (self.histogram.iter().sum::<u64>() as f64 * self.rounds as f64).max(1.0)
    }

    /// Each result that occurred, rounded down, and in how many games; from the lowest.
    pub fn histogram(&self) -> impl Iterator<Item = (i64, u64)> {
        (LOWEST..).zip(self.histogram).filter(|&(_, games)| games > 0)
    }

    /// The first deal with the highest result, and that result.
    pub const fn best(&self) -> Option<(DealNumber, f64)> {
        self.best
    }

    /// The first deal with the lowest result, and that result.
    pub const fn worst(&self) -> Option<(DealNumber, f64)> {
        self.worst
    }
}
