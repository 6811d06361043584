//! The forecast against brute force: the rest of the round, played with every card that can come.

use enum_map::EnumMap;

use super::*;
use crate::cards::Total;
use crate::coach::table::outcome::{PerOutcome, RoundOutcome};
use crate::coach::table::shoe::PerCardValue;
use crate::table::bots::HitRule;
use crate::table::settlement::TURN_ENDS_AT;

const HITTING: [HitRule; 3] = [HitRule::Below(17), HitRule::Below(19), HitRule::OnACoinToss];

/// Calls `visit` for each way that a hand can end, with its finish, the shoe that it leaves, and its chance.
fn for_each_ending(
    hitting: HitRule,
    total: Total,
    cards: usize,
    shoe: Shoe,
    chance: f64,
    visit: &mut dyn FnMut(Finish, Shoe, f64),
) {
    let hit_chance = match hitting {
        _ if cards < 2 => 1.0,
        _ if total.value() >= TURN_ENDS_AT => 0.0,
        HitRule::Below(limit) => f64::from(total.value() < limit),
        HitRule::OnACoinToss => 0.5,
    };
    if hit_chance < 1.0 {
        visit(Finish::new(total, cards), shoe, chance * (1.0 - hit_chance));
    }
    for (value, count) in shoe.current_pile().counts().filter(|_| hit_chance > 0.0) {
        let chance = chance * hit_chance * f64::from(count) / shoe.current_pile().len() as f64;
        for_each_ending(hitting, total.with(value.points()), cards + 1, shoe.without(value), chance, visit);
    }
}

/// The exact chance of each outcome, found by playing the rivals' hands and the dealer's in every possible way.
fn brute_force(shoe: Shoe, rivals: [RivalHand; 2], mover: Finish, target: Role) -> PerOutcome {
    let play = |rival, shoe, chance, visit: &mut dyn FnMut(Finish, Shoe, f64)| match rival {
        RivalHand::Played(finish) => visit(finish, shoe, chance),
        RivalHand::ToPlay(hitting) => for_each_ending(hitting, Total::default(), 0, shoe, chance, visit),
    };
    let mut chances = EnumMap::<RoundOutcome, f64>::default();
    play(rivals[0], shoe, 1.0, &mut |first, shoe, chance| {
        play(rivals[1], shoe, chance, &mut |second, shoe, chance| {
            let hands = PerRole::from_array([mover, first, second]);
            let dealer = RivalHand::ToPlay(dealer_hitting(hands[target]));
            play(dealer, shoe, chance, &mut |dealer, _, chance| chances[RoundOutcome::settle(hands, dealer)] += chance);
        });
    });
    chances.map(|_, chance| chance as f32)
}

fn shoe(deck: [u16; 10], refill: [u16; 10]) -> Shoe {
    Shoe { deck: Pile(PerCardValue::from_array(deck)), refill: Pile(PerCardValue::from_array(refill)) }
}

/// The largest difference between the forecast and brute force in any outcome's chance, over every target and several
/// hands of the mover's.
fn largest_error(shoe: Shoe, rivals: [RivalHand; 2]) -> f32 {
    let forecaster = RoundForecaster {
        rival_hands: rivals,
        possible_targets: PerRole::from_array([true; 3]),
        hand_from_refill: OnceCell::new(),
    };
    let forecast = forecaster.forecast(&shoe, shoe.deck.len() as f32);
    let mut largest = 0.0f32;
    for mover in [Finish::BUST, Finish(14), Finish(20), Finish::BLACKJACK] {
        for (target, chances) in forecast.odds(mover) {
            let truth = brute_force(shoe, rivals, mover, target);
            largest =
                chances.into_iter().map(|(outcome, chance)| (chance - truth[outcome]).abs()).fold(largest, f32::max);
        }
    }
    largest
}

/// A refill with few card values, so that brute force is quick. Aces and tens are among them.
const REFILL: [u16; 10] = [2, 0, 0, 0, 0, 0, 10, 0, 12, 16];

#[test]
fn the_forecast_is_exact_where_the_cards_dealt_change_nothing() {
    let huge = shoe([0, 0, 0, 0, 10_000, 0, 0, 10_000, 0, 16_000], [0; 10]);
    for hitting in HITTING {
        let error = largest_error(huge, [RivalHand::ToPlay(hitting); 2]);
        assert!(error < 1e-4, "{hitting:?}: {error}");
    }
}

#[test]
fn the_forecast_is_exact_for_a_lone_hand_of_up_to_three_cards_from_a_small_deck() {
    let played = [RivalHand::Played(Finish(18)), RivalHand::Played(Finish(12))];
    let error = largest_error(shoe([0, 0, 0, 0, 0, 0, 2, 1, 1, 2], REFILL), played);
    assert!(error < 1e-6, "{error}");
}

/// Checks that the forecast's error is below `limit` on each of the `decks`, for every way of hitting.
fn assert_error_below(limit: f32, decks: &[[u16; 10]]) {
    for (&deck, hitting) in decks.iter().flat_map(|deck| HITTING.map(|hitting| (deck, hitting))) {
        let error = largest_error(shoe(deck, REFILL), [RivalHand::ToPlay(hitting); 2]);
        assert!(error < limit, "{deck:?}, {hitting:?}: {error}");
    }
}

#[test]
fn the_forecast_is_close_on_decks_of_two_cards_or_fewer_and_of_eight_or_more() {
    assert_error_below(0.015, &[[0; 10], [0, 0, 0, 0, 0, 0, 0, 0, 0, 1], [1, 0, 0, 0, 0, 0, 0, 0, 0, 1]]);
    assert_error_below(0.04, &[[1, 0, 0, 1, 1, 1, 0, 1, 1, 2], [1, 0, 0, 0, 2, 2, 0, 2, 0, 5]]);
}

/// A known limit: the forecast assumes that hands are independent, and these hands are not.
#[test]
fn the_forecast_is_rough_where_two_hands_share_the_last_few_cards() {
    assert_error_below(0.25, &[[0, 0, 0, 0, 0, 1, 0, 1, 0, 1], [1, 0, 0, 0, 1, 1, 0, 0, 1, 1]]);
}
