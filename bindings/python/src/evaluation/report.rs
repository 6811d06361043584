//! The arena's report, as the dictionaries that Python makes its own from.

use blackjack::arena::{Estimate, Report};
use blackjack::cards::DealNumber;
use pyo3::IntoPyObject;

#[derive(IntoPyObject)]
pub struct Mean {
    mean: f64,
    std_error: Option<f64>,
    margin: Option<f64>,
}

impl From<Estimate> for Mean {
    fn from(estimate: Estimate) -> Self {
        Self { mean: estimate.mean(), std_error: estimate.std_error(), margin: estimate.margin() }
    }
}

#[derive(IntoPyObject)]
pub struct PlayerFigures {
    name: String,
    result: Mean,
    adjusted: Option<Mean>,
    win_rate: f64,
    best_deal: Option<u64>,
    worst_deal: Option<u64>,
    /// The first player's lead over this one.
    lead: Option<Mean>,
}

#[derive(IntoPyObject)]
pub struct Figures(Vec<PlayerFigures>);

impl Figures {
    pub fn of(report: &Report) -> Self {
        let number = |(deal, _): (DealNumber, f64)| deal.get();
        let players = report.players().iter().enumerate().map(|(index, player)| PlayerFigures {
            name: player.name().to_owned(),
            result: player.result().into(),
            adjusted: player.adjusted().map(Mean::from),
            win_rate: player.win_rate(),
            best_deal: player.best().map(number),
            worst_deal: player.worst().map(number),
            lead: report.difference(0, index).map(Mean::from),
        });
        Self(players.collect())
    }
}
