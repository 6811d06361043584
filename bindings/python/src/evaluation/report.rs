//! The results of an evaluation. Each struct reaches Python as a dictionary, from which `_evaluation.py` builds a
//! `Report`.

use blackjack::arena::{Estimate, Report};
use pyo3::IntoPyObject;

use crate::episode::ActionNumber;

/// A mean and its uncertainty. The uncertainty is `None` for fewer than two games.
#[derive(IntoPyObject)]
pub struct EstimateDict {
    mean: f64,
    std_error: Option<f64>,
    /// Half the width of the 95% interval.
    margin: Option<f64>,
}

impl From<Estimate> for EstimateDict {
    fn from(estimate: Estimate) -> Self {
        Self { mean: estimate.mean(), std_error: estimate.std_error(), margin: estimate.margin() }
    }
}

/// One player's results in the arena.
#[derive(IntoPyObject)]
pub struct PlayerDict {
    name: String,
    result: EstimateDict,
    /// The result with the luck of the draw taken out. Only solitaire has it.
    adjusted: Option<EstimateDict>,
    win_rate: f64,
    best_deal: Option<u64>,
    worst_deal: Option<u64>,
    /// The policy's lead over this player.
    lead: Option<EstimateDict>,
}

/// The coach's review of all the moves that a policy made.
#[derive(IntoPyObject)]
pub struct ReviewDict {
    /// How much the policy's moves lost against the best moves, per solitaire game or per table round.
    pub cost: EstimateDict,
    pub illegal_actions: u64,
    pub forfeited_games: u64,
    /// The costliest moves, the worst first.
    pub mistakes: Vec<MistakeDict>,
}

/// A move of the policy that was worse than the coach's best move.
#[derive(IntoPyObject)]
pub struct MistakeDict {
    pub deal: u64,
    /// The position before the move, as JSON text.
    pub position: String,
    pub action: ActionNumber,
    /// The action with the highest value.
    pub best: usize,
    /// The value of `best` minus the value of `action`.
    pub cost: f64,
}

/// Each player's results from the arena's report, in which the policy must be the first player.
pub fn player_dicts(report: &Report) -> Vec<PlayerDict> {
    let players = report.players().iter().enumerate().map(|(index, player)| PlayerDict {
        name: player.name().to_owned(),
        result: player.result().into(),
        adjusted: player.adjusted().map(EstimateDict::from),
        win_rate: player.win_rate(),
        best_deal: player.best().map(|(deal, _result)| deal.get()),
        worst_deal: player.worst().map(|(deal, _result)| deal.get()),
        lead: report.difference(0, index).map(EstimateDict::from),
    });
    players.collect()
}
