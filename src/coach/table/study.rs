//! The study of a position by playouts: which to make, and what they show of each move.

use super::asking::{self, ByAsking};
use super::exact::ExactWins;
use super::outcome::{Outcome, PerOutcome, PerRole, Role};
use super::outlook::Outlook;
use super::playouts::{ByHabit, Effort, SampledOdds, play_out};
use super::rivals::Rivals;
use super::solve::{Stakes, endings};
use super::turn::{Stage, Turn};
use crate::table::{Action, Bet, Position};

/// For a standard error of at most 0.001 in a chance of winning.
const PLAYOUTS: f32 = 250_000.0;
/// Enough when the mover's own chance is exact, and for bets, whose analysis lists no chances.
const FEWER_PLAYOUTS: f32 = 120_000.0;
/// Beside bots that must be asked, which is slow: a standard error of 0.0035, apart from what reusing answers adds.
const PLAYOUTS_BY_ASKING: f32 = 20_000.0;

/// Bots that are asked may outbid, so each bet leads to a round of its own. These bets share the playouts, and the
/// others lie on straight lines between them. They are closest where the expert's answers change most.
const BETS_TO_TRY: [i64; 8] = [1, 2, 5, 10, 30, 45, 60, 100];

/// What is known of a position before any playout.
pub(super) struct Study<'a> {
    position: &'a Position,
    turn: Turn,
    rivals: Rivals,
    exact: Option<ExactWins>,
    method: Method,
}

/// How the rivals are played.
enum Method {
    /// They pay no heed to the mover's bet, so one trial serves for any. Its odds are *given* each target.
    ByHabit,
    /// There is a trial for each of these bets, from the lowest. Its playouts make the rivals' bets too, so its
    /// odds are *joint* with each target: the three targets' together add up to 1.
    ByAsking(Vec<Bet>),
}

/// A study's playouts.
pub(super) struct Sampling<'a> {
    study: &'a Study<'a>,
    /// The odds at each stage of the turn, in each trial.
    trials: Vec<SampledOdds>,
}

impl<'a> Study<'a> {
    pub(super) fn of(position: &'a Position) -> Self {
        let (turn, rivals, bet) = (Turn::exact(Stage::of(position)), Rivals::of(position), position.mover().bet());
        let exact = bet.and_then(|bet| ExactWins::of(&turn, &rivals, bet));
        let method = match bet {
            _ if !asking::is_needed(position) => Method::ByHabit,
            Some(bet) => Method::ByAsking(vec![bet]),
            // No bet can draw the dealer from a top winner, so the bots answer them all alike.
            None if position.top_winner().is_some() => Method::ByAsking(vec![Bet::MIN]),
            None => Method::ByAsking(BETS_TO_TRY.map(Bet::clamped).into()),
        };
        Self { position, turn, rivals, exact, method }
    }

    /// The exact chance of winning by this action and playing on to win, where it can be had.
    pub(super) fn exact_win(&self, first: Action) -> Option<f64> {
        let exact = self.exact.as_ref()?;
        Some(if first == Action::Hit { exact.by_hitting } else { exact.by_holding[self.turn.start()] })
    }

    /// How many playouts each trial has in a full analysis.
    pub(super) fn full_playouts(&self) -> f32 {
        match &self.method {
            Method::ByAsking(bets) => PLAYOUTS_BY_ASKING / bets.len() as f32,
            Method::ByHabit if self.exact.is_some() || self.position.mover().bet().is_none() => FEWER_PLAYOUTS,
            Method::ByHabit => PLAYOUTS,
        }
    }

    /// Makes each trial, with this many playouts.
    pub(super) fn sample(&self, playouts: f32) -> Sampling<'_> {
        let trials = match &self.method {
            Method::ByHabit => {
                let rest = ByHabit::new(&self.rivals, self.position.mover().bet());
                vec![play_out(&self.turn, Effort { playouts, pools_rare_stages: false }, rest)]
            }
            Method::ByAsking(bets) => {
                // Each stage raises new questions, so a playout from each of thousands would take seconds.
                let effort = Effort { playouts, pools_rare_stages: true };
                bets.iter().map(|&bet| play_out(&self.turn, effort, ByAsking::new(self.position, bet))).collect()
            }
        };
        Sampling { study: self, trials: trials.into_iter().map(|trial| self.made_exact(trial)).collect() }
    }

    /// Puts in the mover's exact chances, if they are known. Only the rivals' are then sampled.
    fn made_exact(&self, mut sampled: SampledOdds) -> SampledOdds {
        for all in [&mut sampled.to_value, &mut sampled.to_choose] {
            for (odds, &win) in all.iter_mut().zip(self.exact.iter().flat_map(|exact| &exact.by_holding)) {
                odds[Role::Mover] = with_chance_of_winning(&odds[Role::Mover], win as f32);
            }
        }
        sampled
    }
}

impl Sampling<'_> {
    /// The outlook at each of these bets, when the turn starts with `first` and goes on in the way that earns most.
    /// With no `future_worth`, that is playing to win.
    pub(super) fn outlooks<const N: usize>(
        &self,
        bets: [Bet; N],
        future_worth: PerOutcome,
        first: Action,
    ) -> [Outlook; N] {
        let Study { turn, rivals, method, .. } = self.study;
        let stakes = Stakes::new(bets, future_worth, |bet| match method {
            Method::ByHabit => rivals.target_chances(bet),
            Method::ByAsking(_) => PerRole::from_array([1.0; 3]),
        });
        let mut mixed = [Outlook::default(); N];
        for (trial, odds) in self.trials.iter().enumerate() {
            let outlooks = Outlook::of(turn, &endings(turn, &odds.to_choose, &stakes, first), &odds.to_value, &stakes);
            for lane in 0..N {
                mixed[lane].mix_in(&outlooks[lane], method.weight_of(trial, bets[lane]));
            }
        }
        mixed
    }
}

impl Method {
    /// How much a trial counts towards a bet: 1 at its own, falling in a straight line to 0 at the next trial's either way.
    fn weight_of(&self, trial: usize, bet: Bet) -> f32 {
        let Self::ByAsking(tried) = self else { return 1.0 };
        let distance = |other: Bet| f32::from(other.chips().abs_diff(tried[trial].chips()));
        let next = if bet < tried[trial] { trial.checked_sub(1) } else { Some(trial + 1) };
        next.and_then(|next| tried.get(next)).map_or(1.0, |&next| (1.0 - distance(bet) / distance(next)).max(0.0))
    }
}

/// Sampled chances, scaled so that the mover wins with just this chance.
fn with_chance_of_winning(sampled: &PerOutcome, win: f32) -> PerOutcome {
    let sampled_win: f32 = sampled.iter().filter(|(outcome, _)| outcome.mover_wins).map(|(_, chance)| chance).sum();
    let sampled_loss: f32 = sampled.iter().filter(|(outcome, _)| !outcome.mover_wins).map(|(_, chance)| chance).sum();
    sampled.map(|outcome, chance| {
        let (wanted, found) = if outcome.mover_wins { (win, sampled_win) } else { (1.0 - win, sampled_loss) };
        // Where no playout went this way, the rivals fare as they did in those that went the other.
        let opposite = Outcome { mover_wins: !outcome.mover_wins, ..outcome };
        wanted * if found > 0.0 { chance / found } else { sampled[opposite] }
    })
}
