//! The forecast against brute force: the rest of the round, played with every card that can come.

use super::*;
use crate::cards::Total;
use crate::coach::table::outcome::{Outcome, PerOutcome};
use crate::coach::table::shoe::PerValue;
use crate::table::bots::Hitting;
use crate::table::settlement::TURN_ENDS_AT;

const HITTING: [Hitting; 3] = [Hitting::Below(17), Hitting::Below(19), Hitting::OnACoinToss];

/// Tells `then` each way that a hand can go on: its finish, the shoe that it leaves, and its chance.
fn every_hand(
    hitting: Hitting,
    hand: (Total, usize),
    shoe: Shoe,
    chance: f64,
    then: &mut dyn FnMut(Finish, Shoe, f64),
) {
    let (total, cards) = hand;
    let hits = match hitting {
        _ if cards < 2 => 1.0,
        _ if total.value() >= TURN_ENDS_AT => 0.0,
        Hitting::Below(limit) => f64::from(total.value() < limit),
        Hitting::OnACoinToss => 0.5,
    };
    if hits < 1.0 {
        then(Finish::new(total, cards), shoe, chance * (1.0 - hits));
    }
    for (value, count) in shoe.in_use().counts().filter(|_| hits > 0.0) {
        let chance = chance * hits * f64::from(count) / shoe.in_use().len() as f64;
        every_hand(hitting, (total.with(value.points()), cards + 1), shoe.without(value), chance, then);
    }
}

fn brute_force(shoe: Shoe, rivals: [RivalHand; 2], mine: Finish, target: Role) -> PerOutcome {
    let play = |rival, shoe, chance, then: &mut dyn FnMut(Finish, Shoe, f64)| match rival {
        RivalHand::Played(finish) => then(finish, shoe, chance),
        RivalHand::ToPlay(hitting) => every_hand(hitting, Default::default(), shoe, chance, then),
    };
    let mut chances = enum_map::EnumMap::<Outcome, f64>::default();
    play(rivals[0], shoe, 1.0, &mut |first, shoe, chance| {
        play(rivals[1], shoe, chance, &mut |second, shoe, chance| {
            let hands = PerRole::from_array([mine, first, second]);
            let dealer = RivalHand::ToPlay(chasing(hands[target]));
            play(dealer, shoe, chance, &mut |dealer, _, chance| chances[Outcome::settle(hands, dealer)] += chance);
        });
    });
    chances.map(|_, chance| chance as f32)
}

fn shoe(deck: [u16; 10], refill: [u16; 10]) -> Shoe {
    Shoe { deck: Pile(PerValue::from_array(deck)), refill: Pile(PerValue::from_array(refill)) }
}

/// The largest gap between the two in any outcome's chance, over every target and several hands of the mover's.
fn largest_error(shoe: Shoe, rivals: [RivalHand; 2]) -> f32 {
    let forecaster = Forecaster { rivals, targets: PerRole::from_array([true; 3]), from_refill: OnceCell::new() };
    let forecast = forecaster.forecast(&shoe, shoe.deck.len() as f32);
    let mut largest = 0.0f32;
    for mine in [Finish::BUST, Finish(14), Finish(20), Finish::BLACKJACK] {
        for (target, chances) in forecast.odds(mine) {
            let truth = brute_force(shoe, rivals, mine, target);
            largest =
                chances.into_iter().map(|(outcome, chance)| (chance - truth[outcome]).abs()).fold(largest, f32::max);
        }
    }
    largest
}

/// Few values, so that brute force is quick, with aces and tens among them.
const REFILL: [u16; 10] = [2, 0, 0, 0, 0, 0, 10, 0, 12, 16];

#[test]
fn it_is_exact_where_the_cards_dealt_change_nothing() {
    let huge = shoe([0, 0, 0, 0, 10_000, 0, 0, 10_000, 0, 16_000], [0; 10]);
    for hitting in HITTING {
        let error = largest_error(huge, [RivalHand::ToPlay(hitting); 2]);
        assert!(error < 1e-4, "{hitting:?}: {error}");
    }
}

#[test]
fn it_is_exact_for_a_lone_hand_of_up_to_three_cards_from_a_small_deck() {
    let played = [RivalHand::Played(Finish(18)), RivalHand::Played(Finish(12))];
    let error = largest_error(shoe([0, 0, 0, 0, 0, 0, 2, 1, 1, 2], REFILL), played);
    assert!(error < 1e-6, "{error}");
}

fn assert_within(limit: f32, decks: &[[u16; 10]]) {
    for (&deck, hitting) in decks.iter().flat_map(|deck| HITTING.map(|hitting| (deck, hitting))) {
        let error = largest_error(shoe(deck, REFILL), [RivalHand::ToPlay(hitting); 2]);
        assert!(error < limit, "{deck:?}, {hitting:?}: {error}");
    }
}

#[test]
fn it_is_close_on_decks_of_two_cards_or_fewer_and_of_eight_or_more() {
    assert_within(0.015, &[[0; 10], [0, 0, 0, 0, 0, 0, 0, 0, 0, 1], [1, 0, 0, 0, 0, 0, 0, 0, 0, 1]]);
    assert_within(0.04, &[[1, 0, 0, 1, 1, 1, 0, 1, 1, 2], [1, 0, 0, 0, 2, 2, 0, 2, 0, 5]]);
}

/// A known limit: the forecast takes hands to be independent, and these are far from it.
#[test]
fn it_is_rough_where_two_hands_share_the_last_few_cards() {
    assert_within(0.25, &[[0, 0, 0, 0, 0, 1, 0, 1, 0, 1], [1, 0, 0, 0, 1, 1, 0, 0, 1, 1]]);
}
