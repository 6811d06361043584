use std::collections::HashMap;

use blackjack::cards::{Card, Deal, DealNumber, Dice, Hand};
use blackjack::table::{Bot, Seat};
use blackjack::{solitaire, table};
use proptest::prelude::*;

use crate::support::{brute_force_total, cards, hand, repeatable_config, stacked};
use crate::table_rules::play_round;

proptest! {
    #![proptest_config(repeatable_config(2000))]

    #[test]
    fn totals_match_brute_force(cards in prop::collection::vec(prop::sample::select(Card::all().collect::<Vec<_>>()), 0..9)) {
        let hand = Hand::new(&cards).unwrap();
        let total = brute_force_total(&cards);
        prop_assert_eq!(hand.total(), total);
        prop_assert_eq!(hand.is_soft(), total > cards.iter().map(|card| card.value()).sum());
        prop_assert_eq!(hand.is_bust(), total > 21);
        prop_assert_eq!(hand.is_blackjack(), total == 21 && cards.len() == 2);
    }
}

#[test]
fn only_one_ace_counts_eleven() {
    for (text, total) in [("AS AH", 12), ("AS AH 10C", 12), ("AS AH AC 6D", 19), ("9C 2C AS 7D AH", 20)] {
        assert_eq!(hand(text).total(), total, "{text}");
    }
}

/// The first 16 cards that solitaire deals for `deal`.
fn first_sixteen_cards(deal: &Deal) -> Vec<Card> {
    let mut game = solitaire::Game::new(deal).unwrap();
    for spot in solitaire::Spot::grid() {
        game.apply(spot).unwrap();
    }
    game.dealt().to_vec()
}

/// The expected cards and bets come from a separate program written from the descriptions in `cards/deck.rs` and
/// `cards/random.rs`. They may never change.
#[test]
fn deals_never_change() {
    for (number, first_cards, low_risk_bets) in [
        (0u64, "6C 4H QS 3C JS KD AS 5D 5C 9C 5S 8S JC 3D 10H 8D", [28, 24, 33, 33]),
        (1, "3H 3S QH KC 10C 8D 9D 2S 6D 5H QS 8H 7H 9H 5S QC", [34, 25, 34, 25]),
        (20_261_225, "5D 2C JS 10S 8C AC QD JD 7S 5S 8H 4H 10H JH 9H 3D", [40, 44, 19, 11]),
        (9_007_199_254_740_991, "10H KC 7C 6S 8C QC 7H 7S 4S 3C 5S AD AH QD 2H AS", [29, 16, 29, 13]),
    ] {
        let deal = Deal::from(DealNumber::try_from(number).unwrap());
        assert_eq!(first_sixteen_cards(&deal), cards(first_cards));
        let mut game = table::Game::new(&deal, [None; 3]);
        let mut bets = Vec::new();
        for _ in 0..2 {
            play_round(&mut game, Bot::LowRisk);
            bets.extend([Seat::Bot1, Seat::Bot2].map(|seat| game.bet(seat).unwrap().chips()));
        }
        assert_eq!(bets, low_risk_bets);
    }
}

#[test]
fn reshuffles_and_random_play_are_pinned() {
    let mut game = table::Game::new(&DealNumber::from(1).into(), [None; 3]);
    for _ in 0..50 {
        play_round(&mut game, Bot::Random);
    }
    insta::assert_snapshot!(format!("{:?} {:?}", game.on_table(), Seat::ALL.map(|seat| game.standing(seat).chips())));
}

#[test]
fn every_card_is_equally_likely_at_every_index() {
    let deals = 20_800;
    let mut counts = HashMap::new();
    for number in 0..deals {
        for index_and_card in first_sixteen_cards(&DealNumber::from(number).into()).into_iter().enumerate() {
            *counts.entry(index_and_card).or_insert(0.0) += 1.0;
        }
    }
    let expected = f64::from(deals) / 52.0;
    let chi_square: f64 = counts.values().map(|count| (count - expected).powi(2) / expected).sum();
    assert_eq!(counts.len(), 16 * 52);
    // 816 degrees of freedom, give or take four standard deviations.
    assert!((654.0..978.0).contains(&chi_square), "{chi_square}");
}

#[test]
fn stacked_cards_come_first_and_only_once() {
    let dealt = first_sixteen_cards(&stacked("KH 3D"));
    assert_eq!(dealt[..2], cards("KH 3D"));
    assert!(!dealt[2..].iter().any(|card| dealt[..2].contains(card)));
}

#[test]
fn deal_numbers_and_stacks_have_limits() {
    assert_eq!("9007199254740991".parse(), Ok(DealNumber::MAX));
    for text in ["9007199254740992", "-1", "1.5", ""] {
        assert!(text.parse::<DealNumber>().is_err(), "{text}");
    }
    assert!(Deal::stacked(0.into(), cards("AS").repeat(Deal::MAX_STACKED)).is_ok());
    assert!(Deal::stacked(0.into(), cards("AS").repeat(Deal::MAX_STACKED + 1)).is_err());
}

#[test]
fn fractions_are_spread_evenly_from_0_to_1() {
    let mut dice = Dice::from_seed(1);
    let mut tenths = [0; 10];
    for _ in 0..10_000 {
        tenths[(10.0 * dice.fraction()) as usize] += 1;
    }
    assert!(tenths.iter().all(|count| (880..1120).contains(count)), "{tenths:?}");
}

#[test]
fn cards_are_written_in_capitals_with_the_rank_first() {
    assert_eq!(hand("ac 2d th qs").to_string(), "AC 2D 10H QS");
    assert_eq!(serde_json::to_string(&cards("ac th")).unwrap(), r#"["AC","10H"]"#);
}

#[test]
fn hearts_and_diamonds_are_red() {
    assert_eq!(
        cards("AC AD AH AS").iter().map(|card| card.suit().is_red()).collect::<Vec<_>>(),
        [false, true, true, false]
    );
}
