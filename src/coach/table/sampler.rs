//! Choosing which playouts to make for a position, and turning their results into an outlook for each move.
//!
//! A trial is one set of playouts that covers every stage of the mover's turn. Beside bots with fixed habits, one trial
//! serves for all bets. Other bots react to the mover's bet, so several bets get a trial each.

use super::asked_rivals::{self, AskedRivals};
use super::exact::ExactWinChances;
use super::outcome::{PerOutcome, PerRole, Role, RoundOutcome};
use super::outlook::Outlook;
use super::playouts::{HabitRivals, PlayoutBudget, RareStages, SampledOdds, sample_odds};
use super::rivals::Rivals;
use super::solve::{Stakes, ending_chances};
use super::turn::{TurnGraph, TurnStage};
use crate::table::{Action, Bet, Position};

/// The usual number of playouts, which gives a chance of winning a standard error of at most 0.001.
const PLAYOUTS: f32 = 250_000.0;
/// The number of playouts when no sampled chance of winning is listed: the mover's chance is exact, or the move is a
/// bet.
const FEWER_PLAYOUTS: f32 = 120_000.0;
/// The number of playouts when bots must be asked for their moves, which is slow. It gives a standard error of 0.0035,
/// apart from the error that comes from reusing the bots' answers.
const PLAYOUTS_WITH_ASKING: f32 = 20_000.0;

/// The bets that get a trial of their own when bots must be asked, because such a bot may outbid the mover. Other bets
/// are interpolated between these. The list is densest where the expert's answers change most.
const TRIAL_BETS: [i64; 8] = [1, 2, 5, 10, 30, 45, 60, 100];

/// Makes the playouts for one position. It holds everything that can be worked out before the first playout.
pub(super) struct Sampler<'a> {
    position: &'a Position,
    turn: TurnGraph,
    rivals: Rivals,
    /// The mover's exact chances of winning, in the positions where they can be computed.
    exact: Option<ExactWinChances>,
    rival_model: RivalModel,
}

/// How the rivals' moves are chosen in playouts.
enum RivalModel {
    /// The rivals follow fixed habits and ignore the mover's bet, so one trial serves for every bet. Its odds are
    /// conditional on the target: the chances for each target add up to 1.
    Habits,
    /// The rivals are asked for each move, and each of `trial_bets` (lowest first) has its own trial. A playout makes
    /// the rivals' bets too, so the odds include the chance of the target: those for all three targets together add up
    /// to 1.
    Asked { trial_bets: Vec<Bet> },
}

/// The results of a [`Sampler`]'s playouts.
pub(super) struct Trials<'a> {
    sampler: &'a Sampler<'a>,
    /// The odds that each trial found.
    odds: Vec<SampledOdds>,
}

impl<'a> Sampler<'a> {
    /// Prepares to make playouts from `position`: builds the graph of the turn, computes exact chances if that is
    /// possible, and decides how the rivals will be played.
    pub(super) fn new(position: &'a Position) -> Self {
        let turn = TurnGraph::exact(TurnStage::of(position));
        let rivals = Rivals::of(position);
        let bet = position.player_to_move().bet();
        let exact = bet.and_then(|bet| ExactWinChances::of(&turn, &rivals, bet));
        let rival_model = if asked_rivals::must_ask_a_bot(position) {
            let trial_bets = match bet {
                Some(bet) => vec![bet],
                // No bet can draw the dealer away from a top winner, so the bots answer all bets alike.
                None if position.top_winner().is_some() => vec![Bet::MIN],
                None => TRIAL_BETS.map(Bet::clamped).into(),
            };
            RivalModel::Asked { trial_bets }
        } else {
            RivalModel::Habits
        };
        Self { position, turn, rivals, exact, rival_model }
    }

    /// Whether the mover's chances of winning are computed exactly, and not sampled.
    pub(super) fn is_exact(&self) -> bool {
        self.exact.is_some()
    }

    /// The exact chance of winning the round by starting with `first_action` and then playing to win. Returns `None` if
    /// it cannot be computed in this position.
    pub(super) fn exact_win_chance(&self, first_action: Action) -> Option<f64> {
        let exact = self.exact.as_ref()?;
        match first_action {
            Action::Hit => Some(exact.by_hitting),
            Action::Hold => Some(exact.by_holding[self.turn.start_index()]),
        }
    }

    /// How many playouts each trial gets in a full analysis.
    pub(super) fn full_playouts(&self) -> f32 {
        match &self.rival_model {
            RivalModel::Asked { trial_bets } => PLAYOUTS_WITH_ASKING / trial_bets.len() as f32,
            RivalModel::Habits if self.is_exact() || self.position.player_to_move().bet().is_none() => FEWER_PLAYOUTS,
            RivalModel::Habits => PLAYOUTS,
        }
    }

    /// Runs every trial that the position needs, each with this many `playouts`.
    pub(super) fn run_trials(&self, playouts: f32) -> Trials<'_> {
        let mut odds = Vec::new();
        match &self.rival_model {
            RivalModel::Habits => {
                let budget = PlayoutBudget { playouts, rare_stages: RareStages::OnePlayoutEach };
                odds.push(sample_odds(
                    &self.turn,
                    budget,
                    HabitRivals::new(&self.rivals, self.position.player_to_move().bet()),
                ));
            }
            RivalModel::Asked { trial_bets } => {
                // Each stage raises new questions for the bots, so a playout from each of thousands would take seconds.
                let budget = PlayoutBudget { playouts, rare_stages: RareStages::SharePlayouts };
                for &bet in trial_bets {
                    odds.push(sample_odds(&self.turn, budget, AskedRivals::new(self.position, bet)));
                }
            }
        }
        if let Some(exact) = &self.exact {
            for trial in &mut odds {
                use_exact_win_chances(trial, exact);
            }
        }
        Trials { sampler: self, odds }
    }
}

impl Trials<'_> {
    /// The outlook for each of these `bets`, if the mover starts with `first_action` and then plays for the highest
    /// value. If all the `future_values` are zero, that means playing only to win this round.
    pub(super) fn outlooks<const N: usize>(
        &self,
        bets: [Bet; N],
        future_values: PerOutcome,
        first_action: Action,
    ) -> [Outlook; N] {
        let Sampler { turn, rivals, rival_model, .. } = self.sampler;
        let stakes = Stakes::new(bets, future_values, |bet| match rival_model {
            RivalModel::Habits => rivals.target_chances(bet),
            // These odds already include the chance of each target.
            RivalModel::Asked { .. } => PerRole::from_array([1.0; 3]),
        });
        let mut averages = [Outlook::default(); N];
        for (trial, odds) in self.odds.iter().enumerate() {
            let endings = ending_chances(turn, &odds.for_choosing, &stakes, first_action);
            let outlooks = Outlook::for_each_bet(turn, &endings, &odds.for_valuing, &stakes);
            for lane in 0..N {
                averages[lane].add_scaled(&outlooks[lane], rival_model.trial_weight(trial, bets[lane]));
            }
        }
        averages
    }
}

impl RivalModel {
    /// How much the trial with this index counts towards `bet`, by linear interpolation. The weight is 1 at the trial's
    /// own bet, and falls to 0 at the bet of the next trial on either side. It stays 1 on a side that has no next
    /// trial.
    fn trial_weight(&self, trial: usize, bet: Bet) -> f32 {
        let Self::Asked { trial_bets } = self else { return 1.0 };
        let own_bet = trial_bets[trial];
        let distance_to = |other: Bet| f32::from(other.chips().abs_diff(own_bet.chips()));
        let neighbour = if bet < own_bet { trial.checked_sub(1) } else { Some(trial + 1) };
        match neighbour.and_then(|neighbour| trial_bets.get(neighbour)) {
            Some(&neighbour_bet) => (1.0 - distance_to(bet) / distance_to(neighbour_bet)).max(0.0),
            None => 1.0,
        }
    }
}

/// Corrects the `sampled` odds at every stage so that the mover, as the target, has its `exact` chance of winning. Only
/// the rivals' results are then estimates.
fn use_exact_win_chances(sampled: &mut SampledOdds, exact: &ExactWinChances) {
    for odds_by_stage in [&mut sampled.for_valuing, &mut sampled.for_choosing] {
        for (odds, &win_chance) in odds_by_stage.iter_mut().zip(&exact.by_holding) {
            odds[Role::Mover] = rescale_to_win_chance(&odds[Role::Mover], win_chance as f32);
        }
    }
}

/// Rescales the `sampled` chances of the outcomes so that those in which the mover wins add up to `win_chance`, and the
/// others to the rest.
fn rescale_to_win_chance(sampled: &PerOutcome, win_chance: f32) -> PerOutcome {
    let sampled_win: f32 = sampled.iter().filter(|(outcome, _)| outcome.mover_wins).map(|(_, chance)| chance).sum();
    let sampled_loss: f32 = sampled.iter().filter(|(outcome, _)| !outcome.mover_wins).map(|(_, chance)| chance).sum();
    sampled.map(|outcome, chance| {
        let wanted_sum = if outcome.mover_wins { win_chance } else { 1.0 - win_chance };
        let sampled_sum = if outcome.mover_wins { sampled_win } else { sampled_loss };
        if sampled_sum > 0.0 {
            wanted_sum * (chance / sampled_sum)
        } else {
            // No playout gave the mover this result, so the rivals' results are copied from the playouts that gave the
            // other.
            wanted_sum * sampled[RoundOutcome { mover_wins: !outcome.mover_wins, ..outcome }]
        }
    })
}
