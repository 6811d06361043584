use blackjack::cards::{Card, Deal, Hand, parse_cards};
use proptest::test_runner::{Config, RngSeed};

/// Parses a list of cards such as `KH 3D`.
pub fn cards(text: &str) -> Vec<Card> {
    parse_cards(text).unwrap()
}

/// The hand of the cards in `text`.
pub fn hand(text: &str) -> Hand {
    Hand::new(&cards(text)).unwrap()
}

/// Deal number 0, with the cards in `text` on top of its deck.
pub fn stacked(text: &str) -> Deal {
    Deal::stacked(0.into(), cards(text)).unwrap()
}

/// Settings for a property test that tries the same `cases` inputs on every run.
pub fn repeatable_config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(21), failure_persistence: None, ..Config::default() }
}

/// The best total over every way of counting the aces, or the lowest when all are bust.
pub fn brute_force_total(cards: &[Card]) -> u8 {
    let mut totals = vec![0];
    for card in cards {
        let values = match card.rank() {
            "A" => vec![1, 11],
            "J" | "Q" | "K" => vec![10],
            number => vec![number.parse().unwrap()],
        };
        totals = totals.iter().flat_map(|total| values.iter().map(move |value| total + value)).collect();
    }
    totals.iter().copied().filter(|&total| total <= 21).max().unwrap_or(*totals.iter().min().unwrap())
}
