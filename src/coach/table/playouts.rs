//! The precise odds, found by playouts (the Monte Carlo method).
//!
//! A playout supposes that the mover's turn ends at some stage. It shuffles the remaining cards, deals the rivals'
//! hands and the dealer's, and notes who wins. The odds at that stage are the shares of its playouts that had each
//! outcome. A stage gets playouts in proportion to the chance of reaching it.

use enum_map::EnumMap;

use super::outcome::{Odds, PerRole, Role, RoundOutcome};
use super::playout_deck::PlayoutDeck;
use super::rivals::{RivalHand, Rivals};
use super::turn::{TurnGraph, TurnStage};
use crate::table::bots::HitRule;
use crate::table::settlement::Finish;
use crate::table::{Bet, dealer};

/// A bust hand gets only this share of the usual playouts. Its bet is lost for sure, so only the rivals' wins are
/// sampled.
const PLAYOUT_SHARE_WHEN_BUST: f32 = 0.25;

/// In [`SampledOdds::for_choosing`], the odds of all stages with the same finish count as this many playouts of the
/// stage.
///
/// One playout's result has a standard deviation of 0.5, and stages with the same finish differ by up to about 0.07 in
/// a small deck. The number is (0.5 / 0.07)^2.
const SMOOTHING_PLAYOUTS: f32 = 50.0;

/// How many playouts had each outcome, indexed by the dealer's target and then by outcome.
pub(super) type OutcomeCounts = PerRole<EnumMap<RoundOutcome, u32>>;

/// A way of playing the rest of the round after the mover's turn: the rivals' hands, and then the dealer's.
pub(super) trait RestOfRound {
    /// Plays the rest of the round once, after a turn that ended at `stage`, and adds the outcome to `counts`.
    fn play_once(&mut self, stage: &TurnStage, deck: &mut PlayoutDeck, counts: &mut OutcomeCounts);
}

/// Plays the rest of the round with rivals that follow fixed habits.
pub(super) struct HabitRivals {
    /// The first rival's hand, and then the second rival's.
    hands: [RivalHand; 2],
    possible_targets: PerRole<bool>,
}

impl HabitRivals {
    /// Prepares playouts with these `rivals`. `bet` is the mover's bet, or `None` if the playouts must serve for any
    /// bet.
    pub(super) fn new(rivals: &Rivals, bet: Option<Bet>) -> Self {
        Self { hands: rivals.hands, possible_targets: rivals.possible_targets(bet) }
    }
}

impl RestOfRound for HabitRivals {
    /// Deals the rivals' hands once. Then plays the dealer's hand against each possible target, and counts each
    /// outcome. One deal can serve every target, because these rivals' bets have nothing to do with their cards.
    #[inline]
    fn play_once(&mut self, stage: &TurnStage, deck: &mut PlayoutDeck, counts: &mut OutcomeCounts) {
        let mut hands = PerRole::from_array([stage.finish(); 3]);
        for (role, hand) in Role::RIVALS.into_iter().zip(self.hands) {
            hands[role] = match hand {
                RivalHand::Played(finish) => finish,
                RivalHand::ToPlay(hitting) => deck.deal_hand(hitting),
            };
        }
        let dealt_before_dealer = deck.dealt;
        for (target, _) in self.possible_targets.into_iter().filter(|&(_, is_possible)| is_possible) {
            deck.dealt = dealt_before_dealer;
            counts[target][play_dealer(deck, hands, target)] += 1;
        }
    }
}

/// Deals the dealer's hand as it tries to beat `target`, and returns which of the players' `hands` win against it.
#[inline(always)]
pub(super) fn play_dealer(deck: &mut PlayoutDeck, hands: PerRole<Finish>, target: Role) -> RoundOutcome {
    let dealer = deck.deal_hand(HitRule::Below(dealer::holds_on(hands[target])));
    RoundOutcome::settle(hands, dealer)
}

/// The results of the playouts from one stage, or from several stages together.
#[derive(Clone, Copy, Default)]
struct PlayoutResults {
    playouts: u32,
    counts: OutcomeCounts,
}

impl PlayoutResults {
    /// Adds the playouts of `other` to these results.
    fn add(&mut self, other: &Self) {
        self.playouts += other.playouts;
        for (counts, other_counts) in self.counts.values_mut().zip(other.counts.values()) {
            for (count, other_count) in counts.values_mut().zip(other_counts.values()) {
                *count += other_count;
            }
        }
    }

    /// The share of the playouts that had each outcome, as if there had been `prior_playouts` more of them whose
    /// outcomes followed the `prior` odds.
    fn odds_with_prior(&self, prior_playouts: f32, prior: &Odds) -> Odds {
        let per_playout = 1.0 / (self.playouts as f32 + prior_playouts).max(1.0);
        self.counts.map(|target, counts| {
            counts.map(|outcome, count| (count as f32 + prior_playouts * prior[target][outcome]) * per_playout)
        })
    }
}

/// How many playouts to make, and how to divide them among the stages of a turn.
#[derive(Clone, Copy)]
pub(super) struct PlayoutBudget {
    /// A stage's quota is this number times the chance of reaching the stage. For any way of playing the turn, the
    /// chance of winning then has a standard error of at most 0.5 / sqrt(`playouts`).
    pub(super) playouts: f32,
    pub(super) rare_stages: RareStages,
}

/// What to do with the stages whose quota is less than one playout, which most stages are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RareStages {
    /// The quota is rounded up to one.
    OnePlayoutEach,
    /// Stages with the same finish add their quotas together, and take turns to get a playout.
    SharePlayouts,
}

/// The odds that playouts found for the stages of a turn. Both lists are indexed by stage.
pub(super) struct SampledOdds {
    /// The odds for computing the value of a way of playing. A stage has the odds of its own playouts, or if it had
    /// none, those of all the stages with the same finish.
    pub(super) for_valuing: Vec<Odds>,
    /// The odds for choosing between hit and hold. A stage's own odds are pulled towards those of all the stages with
    /// the same finish. Otherwise the mover would hold just where a few playouts happened to win, and would seem too
    /// strong.
    pub(super) for_choosing: Vec<Odds>,
}

/// Estimates the odds at every stage of `turn`, by playing the rest of the round many times from each.
pub(super) fn sample_odds(turn: &TurnGraph, budget: PlayoutBudget, mut rest_of_round: impl RestOfRound) -> SampledOdds {
    let mut deck = PlayoutDeck::new();
    let mut by_stage = vec![PlayoutResults::default(); turn.stages.len()];
    let mut by_finish = [PlayoutResults::default(); Finish::COUNT];
    for ((stage, playouts), results) in turn.stages.iter().zip(playouts_by_stage(turn, budget)).zip(&mut by_stage) {
        if playouts == 0 {
            continue;
        }
        results.playouts = playouts;
        deck.load(&stage.shoe);
        for _ in 0..playouts {
            deck.start_playout();
            rest_of_round.play_once(stage, &mut deck, &mut results.counts);
        }
        by_finish[stage.finish().index()].add(results);
    }

    let odds_by_finish = by_finish.map(|results| results.odds_with_prior(0.0, &Odds::default()));
    let mut for_valuing = Vec::with_capacity(by_stage.len());
    let mut for_choosing = Vec::with_capacity(by_stage.len());
    for (stage, results) in turn.stages.iter().zip(&by_stage) {
        let same_finish = &odds_by_finish[stage.finish().index()];
        let borrowed_playouts = if results.playouts == 0 { 1.0 } else { 0.0 };
        for_valuing.push(results.odds_with_prior(borrowed_playouts, same_finish));
        for_choosing.push(results.odds_with_prior(SMOOTHING_PLAYOUTS, same_finish));
    }
    SampledOdds { for_valuing, for_choosing }
}

/// How many playouts each stage of `turn` gets from the `budget`. A stage at which the turn cannot end gets none.
fn playouts_by_stage(turn: &TurnGraph, budget: PlayoutBudget) -> Vec<u32> {
    let mut playouts = vec![0; turn.stages.len()];
    // For each finish: the rare stages' quotas so far, minus the playouts that those stages have been given.
    let mut shared_quotas = [0.0; Finish::COUNT];
    for (index, (stage, reach_chance)) in turn.stages.iter().zip(turn.reach_chances()).enumerate() {
        if !stage.can_hold() {
            continue;
        }
        let share = if stage.total.is_bust() { PLAYOUT_SHARE_WHEN_BUST } else { 1.0 };
        let quota = budget.playouts * reach_chance * share;
        if budget.rare_stages == RareStages::SharePlayouts && quota < 1.0 {
            let shared_quota = &mut shared_quotas[stage.finish().index()];
            *shared_quota += quota;
            if *shared_quota <= 0.0 {
                continue;
            }
            *shared_quota -= 1.0;
        }
        playouts[index] = quota.ceil() as u32;
    }
    playouts
}
