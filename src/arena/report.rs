//! The results of a run, added up over its games.

use super::score::Score;
use super::statistics::Estimate;
use crate::cards::DealNumber;

/// The result that the first bin of a histogram counts. Chips a round lie between minus and plus the highest bet, and
/// solitaire scores lie in that range too.
const MIN_RESULT: i64 = -100;
/// A histogram has one bin for each whole number from -100 to 100.
const HISTOGRAM_BINS: usize = 201;

/// The results of a run. Every figure is in points a game, or chips a round.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    games: u64,
    players: Vec<PlayerReport>,
}

/// One player's results over all the games of a run.
#[derive(Clone, Debug, PartialEq)]
pub struct PlayerReport {
    name: String,
    rounds_per_game: u64,
    result: Estimate,
    adjusted: Option<Estimate>,
    wins: u64,
    /// The number of games with each result, rounded down, starting at [`MIN_RESULT`].
    histogram: [u64; HISTOGRAM_BINS],
    best: Option<(DealNumber, f64)>,
    worst: Option<(DealNumber, f64)>,
    /// For each player that was added before this one, how much better this player did on the same deals.
    leads_over_earlier_players: Vec<Estimate>,
}

impl Report {
    /// A report with no games yet, for players with these names.
    pub(super) fn new(names: impl Iterator<Item = String>, rounds_per_game: u64) -> Self {
        let players = names.enumerate().map(|(index, name)| PlayerReport::new(name, index, rounds_per_game));
        Self { games: 0, players: players.collect() }
    }

    /// Adds one finished deal to the report. `scores` has one score for each player, in the players' order.
    pub(super) fn add_game(&mut self, deal: DealNumber, scores: &[Score]) {
        self.games += 1;
        for (player, score) in self.players.iter_mut().zip(scores) {
            player.add_score(deal, score);
            player.add_leads(score, scores);
        }
    }

    /// How many games each player finished.
    pub const fn games(&self) -> u64 {
        self.games
    }

    /// The results of each player, in the order that the players were added.
    pub fn players(&self) -> &[PlayerReport] {
        &self.players
    }

    /// How much better the player at index `first` did than the player at index `second` on the same deals, with luck
    /// taken out if it was measured. Returns `None` unless the indices are those of two different players.
    pub fn difference(&self, first: usize, second: usize) -> Option<Estimate> {
        let later_player = self.players.get(first.max(second))?;
        let lead = *later_player.leads_over_earlier_players.get(first.min(second))?;
        Some(if first > second { lead } else { lead.negated() })
    }
}

impl PlayerReport {
    /// The results of a player who has played no games yet. `earlier_players` is how many were added before this one.
    fn new(name: String, earlier_players: usize, rounds_per_game: u64) -> Self {
        Self {
            name,
            rounds_per_game,
            result: Estimate::default(),
            adjusted: None,
            wins: 0,
            histogram: [0; HISTOGRAM_BINS],
            best: None,
            worst: None,
            leads_over_earlier_players: vec![Estimate::default(); earlier_players],
        }
    }

    /// Adds the score of one game to this player's means, wins and histogram, and updates the best and worst deals.
    #[inline]
    fn add_score(&mut self, deal: DealNumber, score: &Score) {
        let result = score.total as f64 / self.rounds_per_game as f64;
        self.result.add(result);
        if let Some(adjusted_result) = score.adjusted {
            let mut estimate = self.adjusted.unwrap_or_default();
            estimate.add(adjusted_result);
            self.adjusted = Some(estimate);
        }
        self.wins += score.wins;
        let bin = (result - MIN_RESULT as f64) as usize;
        self.histogram[bin] += 1;
        if self.best.is_none_or(|(_, best_result)| result > best_result) {
            self.best = Some((deal, result));
        }
        if self.worst.is_none_or(|(_, worst_result)| result < worst_result) {
            self.worst = Some((deal, result));
        }
    }

    /// Records by how much this player beat each earlier player on one deal. `all_scores` has every player's score on
    /// that deal, in the players' order.
    #[inline]
    fn add_leads(&mut self, own_score: &Score, all_scores: &[Score]) {
        for (lead, other_score) in self.leads_over_earlier_players.iter_mut().zip(all_scores) {
            let difference = own_score.adjusted_or_total() - other_score.adjusted_or_total();
            lead.add(difference / self.rounds_per_game as f64);
        }
    }

    /// The player's name, or an outside bot's command.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The player's mean result, in points a game or chips a round, with its uncertainty.
    pub const fn result(&self) -> Estimate {
        self.result
    }

    /// The player's mean result with the luck of the draw taken out, or `None` if the run did not adjust for luck.
    pub const fn adjusted(&self) -> Option<Estimate> {
        self.adjusted
    }

    /// The share of solitaire games, or of table rounds, that the player won, from 0 to 1. With no games it is 0.
    pub fn win_rate(&self) -> f64 {
        let games: u64 = self.histogram.iter().sum();
        if games == 0 {
            return 0.0;
        }
        self.wins as f64 / (games as f64 * self.rounds_per_game as f64)
    }

    /// Each result that occurred, rounded down, with the number of games that had it. The lowest result comes first.
    pub fn histogram(&self) -> impl Iterator<Item = (i64, u64)> {
        (MIN_RESULT..).zip(self.histogram).filter(|&(_, games)| games > 0)
    }

    /// The first deal on which the player got its highest result, and that result.
    pub const fn best(&self) -> Option<(DealNumber, f64)> {
        self.best
    }

    /// The first deal on which the player got its lowest result, and that result.
    pub const fn worst(&self) -> Option<(DealNumber, f64)> {
        self.worst
    }
}
