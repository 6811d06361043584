//! The quick odds: the rest of the round, worked out as if its hands were independent.
//!
//! That is nearly so when the deck is large, and also when it is all but gone, since the refill is large.

mod hand;
#[cfg(test)]
mod tests;

use std::array::from_fn;
use std::cell::OnceCell;
use std::rc::Rc;

use self::hand::{HandForecast, Source, chasing};
use super::lanes::Lanes;
use super::outcome::{Odds, PerRole, Role};
use super::rivals::{RivalHand, Rivals};
use super::shoe::{Pile, Shoe};
use crate::table::settlement::Finish;

/// A [`Source`] tells a hand's first three cards from all the later ones, so more left than this changes nothing.
const PLENTY: f32 = 4.0;

type PerFinish<T> = [T; Finish::COUNT];

/// Makes the forecasts of one position, which share its rivals and its refill.
pub(super) struct Forecaster {
    rivals: [RivalHand; 2],
    targets: PerRole<bool>,
    from_refill: OnceCell<Rc<HandForecast>>,
}

impl Forecaster {
    pub(super) fn new(rivals: &Rivals, targets: PerRole<bool>) -> Self {
        Self { rivals: rivals.hands, targets, from_refill: OnceCell::new() }
    }

    /// The forecast when the mover's turn leaves `cards_left` of the cards in this shoe's deck.
    pub(super) fn forecast(&self, shoe: &Shoe, mut cards_left: f32) -> Forecast {
        let from_deck = OnceCell::new();
        let play = |shoe, cards_left| Rc::new(HandForecast::of(&Source::new(&shoe, cards_left)));
        let next_hand = |cards_left: f32| match cards_left {
            ..=0.0 => self
                .from_refill
                .get_or_init(|| play(Shoe { deck: shoe.refill, refill: Pile::default() }, PLENTY))
                .clone(),
            PLENTY.. => from_deck.get_or_init(|| play(*shoe, PLENTY)).clone(),
            _ => play(*shoe, cards_left),
        };
        let rivals = self.rivals.map(|rival| match rival {
            RivalHand::Played(played) => Finish::ALL.map(|finish| f32::from(finish == played)),
            RivalHand::ToPlay(hitting) => {
                let hand = next_hand(cards_left);
                cards_left -= hand.mean_cards(hitting);
                Finish::ALL.map(|finish| hand.chance(hitting, finish))
            }
        });
        Forecast::new(rivals, next_hand(cards_left), self.targets)
    }
}

/// One rival's chances against a finish of the dealer's.
#[derive(Clone, Copy, Default)]
struct Fate {
    loses: f32,
    wins: f32,
}

/// The chances of the four ways that the rivals can fare: neither wins, the first, the second, or both.
type RivalResults = Lanes<4>;

fn rival_results(first: Fate, second: Fate) -> RivalResults {
    Lanes([first.loses * second.loses, first.wins * second.loses, first.loses * second.wins, first.wins * second.wins])
}

/// The rivals' finishes, joined to the dealer's.
pub(super) struct Forecast {
    dealer: Rc<HandForecast>,
    /// For each possible target, how the rivals fare against each finish of the dealer's. Where a rival is the target,
    /// that is times the chance of the finish. Where the mover is, the chance depends on the mover's hand.
    showdowns: PerRole<Option<PerFinish<RivalResults>>>,
}

impl Forecast {
    fn new(rivals: [PerFinish<f32>; 2], dealer: Rc<HandForecast>, targets: PerRole<bool>) -> Self {
        let [first_ignored, second_ignored] = rivals.each_ref().map(fates_if_ignored);
        let showdowns = |target| {
            let first = if target == Role::FirstRival { dealer.hunting(&rivals[0]) } else { first_ignored };
            let second = if target == Role::SecondRival { dealer.hunting(&rivals[1]) } else { second_ignored };
            from_fn(|finish| rival_results(first[finish], second[finish]))
        };
        let showdowns = targets.map(|target, is_possible| is_possible.then(|| showdowns(target)));
        Self { dealer, showdowns }
    }

    /// The odds if the mover's hand is `mine`.
    pub(super) fn odds(&self, mine: Finish) -> Odds {
        let mut odds = Odds::default();
        for (target, showdowns) in &self.showdowns {
            let Some(showdowns) = showdowns else { continue };
            let (mut won, mut lost) = (Lanes::ZERO, Lanes::ZERO);
            for (finish, &rivals) in Finish::ALL.into_iter().zip(showdowns) {
                let chance = if target == Role::Mover { self.dealer.chance(chasing(mine), finish) } else { 1.0 };
                if mine.beats(finish) { won += rivals * chance } else { lost += rivals * chance }
            }
            for (outcome, chance) in &mut odds[target] {
                let rivals = usize::from(outcome.first_rival_wins) + 2 * usize::from(outcome.second_rival_wins);
                *chance = if outcome.mover_wins { won[rivals] } else { lost[rivals] };
            }
        }
        odds
    }
}

/// How a hand with these finishes fares against each finish of a dealer who pays it no heed.
fn fates_if_ignored(hand: &PerFinish<f32>) -> PerFinish<Fate> {
    let mut no_higher = 0.0;
    hand.map(|chance| {
        no_higher += chance;
        Fate { loses: no_higher, wins: 1.0 - no_higher }
    })
}
