//! The quick odds, which are calculated without playouts.
//!
//! `hand` calculates how a single hand is likely to end. This module combines the rivals' hands and the dealer's by
//! multiplying their chances, as if the cards of one hand did not affect the next. That is nearly true when the deck is
//! large. It is also nearly true when the deck is almost empty, because the refill is large.

mod hand;
#[cfg(test)]
mod tests;

use std::array::from_fn;
use std::cell::OnceCell;
use std::rc::Rc;

use self::hand::{CardSource, HandForecast, dealer_hitting};
use super::lanes::Lanes;
use super::outcome::{Odds, PerRole, Role};
use super::rivals::{RivalHand, Rivals};
use super::shoe::{Pile, Shoe};
use crate::table::settlement::Finish;

/// A hand's forecast treats its fourth card and all later cards alike. So with this many cards left in the deck, having
/// even more changes nothing.
const ENOUGH_CARDS: f32 = 4.0;

/// An array indexed by [`Finish::index`], which runs from bust up to blackjack.
type PerFinish<T> = [T; Finish::COUNT];

/// Makes the forecasts for one position. They all have the same rivals and the same refill.
pub(super) struct RoundForecaster {
    /// The first rival's hand, and then the second rival's.
    rival_hands: [RivalHand; 2],
    possible_targets: PerRole<bool>,
    /// The forecast for a hand that is dealt only from the refill. It is calculated when it is first needed.
    hand_from_refill: OnceCell<Rc<HandForecast>>,
}

impl RoundForecaster {
    /// Prepares to make forecasts with these `rivals`. Odds are calculated only for the dealer's `possible_targets`.
    pub(super) fn new(rivals: &Rivals, possible_targets: PerRole<bool>) -> Self {
        Self { rival_hands: rivals.hands, possible_targets, hand_from_refill: OnceCell::new() }
    }

    /// Forecasts the rivals' hands and the dealer's, when the mover's turn leaves `cards_left` of the cards in the deck
    /// of `shoe`. That number may be an average, and so need not be whole.
    pub(super) fn forecast(&self, shoe: &Shoe, mut cards_left: f32) -> RoundForecast {
        let hand_from_deck = OnceCell::new();
        let calculate = |shoe, cards_left| Rc::new(HandForecast::of(&CardSource::new(&shoe, cards_left)));
        // Hands that come wholly from the refill, or wholly from the deck, are all alike and are calculated only once.
        let next_hand = |cards_left: f32| match cards_left {
            ..=0.0 => {
                let refill_only = || calculate(Shoe { deck: shoe.refill, refill: Pile::default() }, ENOUGH_CARDS);
                self.hand_from_refill.get_or_init(refill_only).clone()
            }
            ENOUGH_CARDS.. => hand_from_deck.get_or_init(|| calculate(*shoe, ENOUGH_CARDS)).clone(),
            _ => calculate(*shoe, cards_left),
        };
        let mut rival_finishes = [[0.0; Finish::COUNT]; 2];
        for (chances, rival_hand) in rival_finishes.iter_mut().zip(self.rival_hands) {
            match rival_hand {
                RivalHand::Played(finish) => chances[finish.index()] = 1.0,
                RivalHand::ToPlay(hitting) => {
                    let hand = next_hand(cards_left);
                    cards_left -= hand.mean_cards(hitting);
                    *chances = Finish::ALL.map(|finish| hand.chance_of(finish, hitting));
                }
            }
        }
        RoundForecast::new(rival_finishes, next_hand(cards_left), self.possible_targets)
    }
}

/// One rival's chances of losing and of winning, against one finish of the dealer's.
#[derive(Clone, Copy, Default)]
struct ResultChances {
    loses: f32,
    wins: f32,
}

/// The chances of the four combinations of the rivals' results: neither wins, only the first, only the second, or both.
type RivalResults = Lanes<4>;

/// Multiplies the two rivals' chances, to get the chance of each combination of their results.
fn combine_results(first: ResultChances, second: ResultChances) -> RivalResults {
    Lanes([first.loses * second.loses, first.wins * second.loses, first.loses * second.wins, first.wins * second.wins])
}

/// How the dealer's hand and the rivals' are likely to end. It gives the odds for any hand of the mover's.
pub(super) struct RoundForecast {
    dealer: Rc<HandForecast>,
    /// The rivals' results, indexed by the dealer's target and then by the dealer's finish. An impossible target has
    /// `None`.
    ///
    /// If the target is a rival, the numbers are already multiplied by the chance of the dealer's finish. If the target
    /// is the mover they are not, because that chance depends on the mover's hand.
    rival_results: PerRole<Option<PerFinish<RivalResults>>>,
}

impl RoundForecast {
    /// Works out the rivals' results against each finish of the dealer's, for each possible target. `rival_finishes`
    /// holds each rival's chance of each finish.
    fn new(rival_finishes: [PerFinish<f32>; 2], dealer: Rc<HandForecast>, possible_targets: PerRole<bool>) -> Self {
        let [first_finishes, second_finishes] = &rival_finishes;
        let first_ignored = results_if_not_target(first_finishes);
        let second_ignored = results_if_not_target(second_finishes);
        let results_for = |target| {
            let first =
                if target == Role::FirstRival { results_as_target(first_finishes, &dealer) } else { first_ignored };
            let second =
                if target == Role::SecondRival { results_as_target(second_finishes, &dealer) } else { second_ignored };
            from_fn(|finish| combine_results(first[finish], second[finish]))
        };
        let rival_results = possible_targets.map(|target, is_possible| is_possible.then(|| results_for(target)));
        Self { dealer, rival_results }
    }

    /// The chance of each outcome of the round, for each possible target, if the mover's hand ends on `mover`.
    pub(super) fn odds(&self, mover: Finish) -> Odds {
        let mut odds = Odds::default();
        for (target, rival_results) in &self.rival_results {
            let Some(rival_results) = rival_results else { continue };
            let mut mover_wins = RivalResults::ZERO;
            let mut mover_loses = RivalResults::ZERO;
            for (dealer_finish, &results) in Finish::ALL.into_iter().zip(rival_results) {
                let chance = if target == Role::Mover {
                    self.dealer.chance_of(dealer_finish, dealer_hitting(mover))
                } else {
                    1.0
                };
                if mover.beats(dealer_finish) {
                    mover_wins += results * chance;
                } else {
                    mover_loses += results * chance;
                }
            }
            for (outcome, chance) in &mut odds[target] {
                let lane = usize::from(outcome.first_rival_wins) + 2 * usize::from(outcome.second_rival_wins);
                *chance = if outcome.mover_wins { mover_wins[lane] } else { mover_loses[lane] };
            }
        }
        odds
    }
}

/// For each finish of the dealer's, the chances that a rival loses or wins against it, when that rival is not the
/// target. `rival` holds the rival's chance of each finish.
fn results_if_not_target(rival: &PerFinish<f32>) -> PerFinish<ResultChances> {
    let mut results = [ResultChances::default(); Finish::COUNT];
    // The rival loses with any finish that is no higher than the dealer's.
    let mut no_higher = 0.0;
    for (result, chance) in results.iter_mut().zip(rival) {
        no_higher += chance;
        *result = ResultChances { loses: no_higher, wins: 1.0 - no_higher };
    }
    results
}

/// For each finish of the dealer's, the chances that the dealer ends on it and its target loses or wins. `target` holds
/// the target's chance of each finish, which decides how long the dealer hits.
fn results_as_target(target: &PerFinish<f32>, dealer: &HandForecast) -> PerFinish<ResultChances> {
    let mut results = [ResultChances::default(); Finish::COUNT];
    for target_finish in Finish::ALL.into_iter().filter(|finish| target[finish.index()] > 0.0) {
        for (dealer_finish, result) in Finish::ALL.into_iter().zip(&mut results) {
            let both = target[target_finish.index()] * dealer.chance_of(dealer_finish, dealer_hitting(target_finish));
            if target_finish.beats(dealer_finish) {
                result.wins += both;
            } else {
                result.loses += both;
            }
        }
    }
    results
}
