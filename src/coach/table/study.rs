//! The study of a position by playouts: which to make, and what they show of each move.

use super::asking::{self, ByAsking};
use super::course::Course;
use super::exact::ExactWins;
use super::outcome::{Outcome, PerOutcome, PerRole, Role};
use super::playouts::{ByHabit, Effort, SampledOdds, play_out};
use super::rivals::Rivals;
use super::solve::{Stakes, endings};
use super::turn::{Stage, Turn};
use crate::table::{Action, Bet, Position};

/// For a standard error of at most 0.001 in a chance of winning.
const PLAYOUTS: f32 = 250_000.0;
/// Enough when the mover's own chance is exact, and for bets, which come with no promised chance.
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
}

/// What playouts have shown.
pub(super) struct Findings<'a> {
    turn: &'a Turn,
    /// From the lowest bet. One serves for all bets, unless the rivals answer them.
    trials: Vec<Trial<'a>>,
    /// In each trial.
    pub(super) playouts: f32,
}

/// The odds at each stage of the turn, after one bet.
struct Trial<'a> {
    bet: Bet,
    odds: SampledOdds,
    /// Where the chances of the targets come from, unless the playouts chose targets and so the odds carry them.
    rivals: Option<&'a Rivals>,
}

impl<'a> Study<'a> {
    pub(super) fn of(position: &'a Position) -> Self {
        let (turn, rivals) = (Turn::exact(Stage::of(position)), Rivals::of(position));
        let exact = position.mover().bet().and_then(|bet| ExactWins::of(&turn, &rivals, bet));
        Self { position, turn, rivals, exact }
    }

    /// The exact chance of winning by this action and playing on to win, where it can be had.
    pub(super) fn exact_win(&self, first: Action) -> Option<f64> {
        let exact = self.exact.as_ref()?;
        Some(if first == Action::Hit { exact.by_hitting } else { exact.by_holding[self.turn.start()] })
    }

    /// Makes this `share` of the playouts that a full analysis has.
    pub(super) fn findings(&self, share: f32) -> Findings<'_> {
        let (position, turn, made) = (self.position, &self.turn, self.position.mover().bet());
        if !asking::is_needed(position) {
            let playouts = share * if self.exact.is_some() || made.is_none() { FEWER_PLAYOUTS } else { PLAYOUTS };
            let effort = Effort { playouts, skips_rare_stages: false };
            let odds = self.made_exact(play_out(turn, effort, ByHabit::new(&self.rivals, made)));
            return Findings {
                turn,
                trials: vec![Trial { bet: Bet::MIN, odds, rivals: Some(&self.rivals) }],
                playouts,
            };
        }
        let bets = match made {
            None if position.top_winner().is_none() => BETS_TO_TRY.map(Bet::clamped).into(),
            _ => vec![made.unwrap_or(Bet::MIN)],
        };
        let playouts = share * PLAYOUTS_BY_ASKING / bets.len() as f32;
        // Each stage raises new questions, so one playout from each of a bet's thousands would take seconds.
        let effort = Effort { playouts, skips_rare_stages: share < 1.0 || made.is_none() };
        let odds = |bet| self.made_exact(play_out(turn, effort, ByAsking::new(position, bet)));
        let trials = bets.into_iter().map(|bet| Trial { bet, odds: odds(bet), rivals: None }).collect();
        Findings { turn, trials, playouts }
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

impl Findings<'_> {
    /// The course of the round at each of these bets, when the turn starts with `first` and goes on in the way
    /// that earns most. With no `future_worth`, that is playing to win.
    pub(super) fn courses<const N: usize>(
        &self,
        bets: [Bet; N],
        future_worth: PerOutcome,
        first: Action,
    ) -> [Course; N] {
        let mut mixed = [Course::default(); N];
        for (index, trial) in self.trials.iter().enumerate() {
            let targets = |bet| trial.rivals.map_or(PerRole::from_array([1.0; 3]), |rivals| rivals.target_chances(bet));
            let stakes = Stakes::new(bets, future_worth, targets);
            let endings = endings(self.turn, &trial.odds.to_choose, &stakes, first);
            let courses = Course::of(self.turn, &endings, &trial.odds.to_value, &stakes);
            for lane in 0..N {
                mixed[lane].mix_in(&courses[lane], self.share_of_trial(index, bets[lane]));
            }
        }
        mixed
    }

    /// 1 at a trial's own bet, falling in a straight line to 0 at the bet of the next trial either way.
    fn share_of_trial(&self, index: usize, bet: Bet) -> f32 {
        let own = self.trials[index].bet;
        let distance = |other: Bet| f32::from(other.chips().abs_diff(own.chips()));
        let next =
            if bet < own { index.checked_sub(1) } else { Some(index + 1) }.and_then(|next| self.trials.get(next));
        next.map_or(1.0, |next| (1.0 - distance(bet) / distance(next.bet)).max(0.0))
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
