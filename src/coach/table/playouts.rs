//! The precise odds: the rest of the round, dealt out card for card many times from each stage of the turn.

use enum_map::EnumMap;

use super::dealing::Dealing;
use super::outcome::{Odds, Outcome, PerRole, Role};
use super::rivals::{RivalHand, Rivals};
use super::turn::{Stage, Turn};
use crate::table::bots::Hitting;
use crate::table::settlement::Finish;
use crate::table::{Bet, dealer};

/// A bust hand is due only this part of the usual playouts. Its bet is lost for sure, so only the rivals' wins are sampled.
const EFFORT_WHEN_BUST: f32 = 0.25;

/// In choosing, the odds of a stage's finish count as this many playouts of its own. One playout's result has a spread
/// of 0.5, and stages with one finish differ by up to about 0.07 in a small deck: (0.5 / 0.07)^2.
const STEADYING_PLAYOUTS: f32 = 50.0;

/// How often each outcome came about, for each target.
pub(super) type Tally = PerRole<EnumMap<Outcome, u32>>;

/// A way of playing the rivals' hands and the dealer's.
pub(super) trait RestOfRound {
    /// Plays it once, after a turn that ended at `stage`, and adds what came of it to `tally`.
    fn play(&mut self, stage: &Stage, dealing: &mut Dealing, tally: &mut Tally);
}

/// The rivals keep to their habits. Their bets have nothing to do with their cards, so one deal serves every target.
pub(super) struct ByHabit {
    hands: [RivalHand; 2],
    targets: PerRole<bool>,
}

impl ByHabit {
    pub(super) fn new(rivals: &Rivals, bet: Option<Bet>) -> Self {
        Self { hands: rivals.hands, targets: rivals.possible_targets(bet) }
    }
}

impl RestOfRound for ByHabit {
    #[inline]
    fn play(&mut self, stage: &Stage, dealing: &mut Dealing, tally: &mut Tally) {
        let mut hands = PerRole::from_array([stage.finish(); 3]);
        for (role, hand) in Role::RIVALS.into_iter().zip(self.hands) {
            hands[role] = match hand {
                RivalHand::Played(finish) => finish,
                RivalHand::ToPlay(hitting) => dealing.hand(hitting),
            };
        }
        let before_dealer = dealing.dealt;
        for (target, _) in self.targets.into_iter().filter(|&(_, is_possible)| is_possible) {
            dealing.dealt = before_dealer;
            tally[target][play_dealer(dealing, hands, target)] += 1;
        }
    }
}

#[inline(always)]
pub(super) fn play_dealer(dealing: &mut Dealing, hands: PerRole<Finish>, target: Role) -> Outcome {
    Outcome::settle(hands, dealing.hand(Hitting::Below(dealer::holds_on(hands[target]))))
}

/// The playouts from one stage, or from several together.
#[derive(Clone, Copy, Default)]
struct Sample {
    playouts: u32,
    tally: Tally,
}

impl Sample {
    fn add(&mut self, other: &Self) {
        self.playouts += other.playouts;
        for (counts, others) in self.tally.values_mut().zip(other.tally.values()) {
            counts.values_mut().zip(others.values()).for_each(|(count, other)| *count += other);
        }
    }

    /// The odds as if there had been `extra` more playouts, which went as `prior` says.
    fn odds(&self, extra: f32, prior: &Odds) -> Odds {
        let each = 1.0 / (self.playouts as f32 + extra).max(1.0);
        self.tally
            .map(|target, counts| counts.map(|outcome, count| (count as f32 + extra * prior[target][outcome]) * each))
    }
}

/// How many playouts to make.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    /// Each stage is due these times the chance of reaching it. Any way of playing the turn then has a chance
    /// of winning with a standard error of at most 0.5 / sqrt(`playouts`).
    pub(super) playouts: f32,
    /// Most stages are due less than one playout. They either get one each, or pool their dues with the others
    /// of their finish and take turns.
    pub(super) pools_rare_stages: bool,
}

/// What playouts show of each stage of a turn.
pub(super) struct SampledOdds {
    /// To value a way of playing by: each stage's own odds, if it has any.
    pub(super) to_value: Vec<Odds>,
    /// To choose between hit and hold by: those, drawn towards the odds of all stages with the same finish.
    /// By a stage's own few playouts the mover would hold just where they happened to win, and seem too strong.
    pub(super) to_choose: Vec<Odds>,
}

pub(super) fn play_out(turn: &Turn, effort: Effort, mut rest: impl RestOfRound) -> SampledOdds {
    let (mut dealing, mut by_finish) = (Dealing::new(), [Sample::default(); Finish::COUNT]);
    let mut pooled_dues = [0.0; Finish::COUNT];
    let sample = |(stage, reach): (&Stage, f32)| {
        let (mut sample, finish) = (Sample::default(), stage.finish().index());
        if !stage.can_hold() {
            return sample;
        }
        let due = effort.playouts * reach * if stage.total.is_bust() { EFFORT_WHEN_BUST } else { 1.0 };
        if effort.pools_rare_stages && due < 1.0 {
            pooled_dues[finish] += due;
            if pooled_dues[finish] <= 0.0 {
                return sample;
            }
            pooled_dues[finish] -= 1.0;
        }
        sample.playouts = due.ceil() as u32;
        dealing.load(&stage.shoe);
        for _ in 0..sample.playouts {
            dealing.reshuffle();
            rest.play(stage, &mut dealing, &mut sample.tally);
        }
        by_finish[finish].add(&sample);
        sample
    };
    let samples: Vec<_> = turn.stages.iter().zip(turn.reach()).map(sample).collect();

    let by_finish = by_finish.map(|sample| sample.odds(0.0, &Odds::default()));
    let stages = || samples.iter().zip(turn.stages.iter().map(|stage| &by_finish[stage.finish().index()]));
    SampledOdds {
        to_value: stages().map(|(sample, alike)| sample.odds(f32::from(sample.playouts == 0), alike)).collect(),
        to_choose: stages().map(|(sample, alike)| sample.odds(STEADYING_PLAYOUTS, alike)).collect(),
    }
}
