//! Whether the games, taken together, come from a whole deck that is shuffled.

use std::time::{Duration, Instant};

use crate::cards::Card;
use crate::check::ledger::{Breach, Demand, Ledger, unseen};
use crate::check::{BY_CHANCE, Fault, Options, Rule};
use crate::wording::listed;

const SHUFFLED: Demand = Demand::new(Rule::Deck, Fault::OF_THE_PROGRAM, "The deck is shuffled afresh for each game.");
const WHOLE: Demand = Demand::new(Rule::Deck, Fault::OF_THE_PROGRAM, "The deck has all 52 cards.");

/// A program that seeds its shuffle with the time in seconds repeats a game, but not for this long.
const LONGER_THAN_A_SEED: Duration = Duration::from_millis(2100);
/// Games whose first cards agree, and are this many, are the same deal.
const CARDS_OF_A_DEAL: usize = 8;
/// Among this many deals, a fair shuffle all but never puts one card in the same place in most.
const DEALS_TO_SEE_A_HABIT: usize = 10;

#[derive(Default)]
pub(super) struct Deals {
    /// The cards of each different deal, as far as it was played.
    distinct: Vec<Vec<Card>>,
    games: usize,
    /// When the first and the last of those ended.
    first_and_last: Option<(Duration, Duration)>,
    has_waited: bool,
}

impl Deals {
    pub(super) fn add(&mut self, dealt: Vec<Card>, started: Instant) {
        let Some(opening) = dealt.get(..CARDS_OF_A_DEAL) else { return };
        let now = started.elapsed();
        self.games += 1;
        self.first_and_last = Some((self.first_and_last.map_or(now, |(first, _)| first), now));
        if !self.distinct.iter().any(|deal| deal.starts_with(opening)) {
            self.distinct.push(dealt);
        }
    }

    fn is_one_deal(&self) -> bool {
        self.games > 1 && self.distinct.len() == 1
    }

    fn span(&self) -> Duration {
        self.first_and_last.map_or(Duration::ZERO, |(first, last)| last - first)
    }

    /// If quick games have all been alike, waits until the time would seed another. Returns whether to play one more.
    pub(super) fn wait_for_the_clock(&mut self, started: Instant, options: &Options) -> bool {
        let is_needed = self.is_one_deal() && self.span() < LONGER_THAN_A_SEED && started.elapsed() < options.budget;
        if !is_needed || std::mem::replace(&mut self.has_waited, true) {
            return false;
        }
        std::thread::sleep(LONGER_THAN_A_SEED - self.span());
        true
    }

    /// Returns what there were too few games to check.
    pub(super) fn judge(&self, ledger: &mut Ledger) -> Vec<String> {
        let first_cards = |deal: &Vec<Card>| deal.iter().map(Card::to_string).collect::<Vec<_>>().join(" ");
        let breach =
            |message| Breach { message, example: self.distinct.iter().take(3).map(first_cards).collect(), size: 0 };
        if self.is_one_deal() && self.span() >= LONGER_THAN_A_SEED {
            ledger.judge(
                &SHUFFLED,
                Some(breach(format!("All {} games dealt the same cards in the same order.", self.games))),
            );
            return Vec::new();
        }
        if self.distinct.len() > 1 && self.distinct.len() < self.games {
            ledger.note(format!(
                "{} games had only {} different deals, so less was checked. Is the shuffle seeded with the time in seconds?",
                self.games,
                self.distinct.len()
            ));
        }
        let barely_shuffled =
            self.is_barely_shuffled().then(|| breach("Most cards came in the same place in most games.".into()));
        ledger.judge(&SHUFFLED, barely_shuffled);
        let missing: Vec<_> =
            Card::all().filter(|card| !self.distinct.iter().flatten().any(|dealt| dealt == card)).collect();
        if self.chance_of_missing(missing.len()) < BY_CHANCE && ledger.breaches_of(Rule::Deck) == 0 {
            let names: Vec<_> = missing.iter().map(Card::to_string).collect();
            let message = format!("In {} games the program never dealt {}.", self.games, listed(&names));
            ledger.judge(&WHOLE, Some(Breach { message, example: Vec::new(), size: 0 }));
            return Vec::new();
        }
        unseen([
            ("a second deal, to show the shuffle", self.distinct.len() < 2),
            ("every card of the deck", !missing.is_empty()),
        ])
    }

    fn is_barely_shuffled(&self) -> bool {
        let has_a_habit = |place: usize| {
            let times = |card| self.distinct.iter().filter(|deal| deal[place] == card).count();
            Card::all().any(|card| 2 * times(card) > self.distinct.len())
        };
        self.distinct.len() >= DEALS_TO_SEE_A_HABIT
            && 2 * (0..CARDS_OF_A_DEAL).filter(|&place| has_a_habit(place)).count() > CARDS_OF_A_DEAL
    }

    /// At most the chance that fair deals of these lengths leave out some `cards` of the deck.
    fn chance_of_missing(&self, cards: usize) -> f64 {
        let ways_to_pick: f64 = (0..cards).map(|picked| (52 - picked) as f64 / (picked + 1) as f64).product();
        let misses = |deal: &Vec<Card>| {
            (0..deal.len())
                .map(|dealt| (52 - dealt).saturating_sub(cards) as f64 / (52 - dealt) as f64)
                .product::<f64>()
        };
        ways_to_pick * self.distinct.iter().map(misses).product::<f64>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::Report;
    use crate::check::tests::options;
    use crate::wording::GameName;

    /// Each deal is given as its cards' places in the deck.
    fn deals<D: IntoIterator<Item = usize>>(places: impl IntoIterator<Item = D>) -> Deals {
        let (mut deals, deck) = (Deals::default(), Card::all().collect::<Vec<_>>());
        for deal in places {
            deals.add(deal.into_iter().map(|place| deck[place]).collect(), Instant::now());
        }
        deals
    }

    fn judged(deals: &Deals) -> Report {
        let mut ledger = Ledger::default();
        let unseen = deals.judge(&mut ledger);
        ledger.report(deals.games, None, unseen)
    }

    fn faults(deals: &Deals) -> String {
        judged(deals).faults.into_iter().map(|fault| fault.message).collect()
    }

    #[test]
    fn one_deal_is_a_fault_only_if_it_outlasts_a_seed_from_the_clock() {
        let between = |games, first, last| Deals {
            first_and_last: Some((Duration::from_secs(first), Duration::from_secs(last))),
            ..deals(vec![0..16; games])
        };
        assert_eq!(faults(&between(2, 3, 6)), "All 2 games dealt the same cards in the same order.");
        for deals in [between(2, 3, 5), between(1, 3, 6)] {
            let report = judged(&deals);
            assert!(report.faults.is_empty() && report.notes.is_empty(), "{report:#?}");
            assert_eq!(report.unseen, ["a second deal, to show the shuffle", "every card of the deck"]);
        }
    }

    #[test]
    fn the_clock_is_waited_for_once_and_only_after_one_quick_deal_with_time_to_spare() {
        let waits = |span, budget| {
            let mut deals = Deals { first_and_last: Some((Duration::ZERO, span)), ..deals([0..16, 0..16]) };
            let options = Options { budget, ..options(GameName::Solitaire) };
            [(); 2].map(|()| deals.wait_for_the_clock(Instant::now(), &options))
        };
        let nearly = LONGER_THAN_A_SEED - Duration::from_millis(1);
        assert_eq!(waits(nearly, Duration::MAX), [true, false]);
        assert_eq!([waits(nearly, Duration::ZERO), waits(LONGER_THAN_A_SEED, Duration::MAX)], [[false; 2]; 2]);
    }

    #[test]
    fn some_repeated_deals_are_a_note() {
        assert!(judged(&deals([0..16, 0..20, 1..17])).notes[0].starts_with("3 games had only 2 different deals"));
        let whole = judged(&deals([0..26, 26..52]));
        assert!(whole.notes.is_empty() && whole.unseen.is_empty(), "{whole:#?}");
    }

    #[test]
    fn a_deck_is_barely_shuffled_if_most_places_have_one_card_in_most_of_ten_games() {
        let is_barely_shuffled = |games: usize, alike: usize, places: usize| {
            let card = move |game, place| if game < alike && place < places { place } else { 8 + game + place };
            deals((0..games).map(|game| (0..16).map(move |place| card(game, place)))).is_barely_shuffled()
        };
        assert!(is_barely_shuffled(10, 6, 5));
        assert!(!is_barely_shuffled(9, 6, 5) && !is_barely_shuffled(10, 5, 5) && !is_barely_shuffled(10, 6, 4));
    }

    #[test]
    fn a_card_that_never_comes_is_a_fault_only_beyond_chance() {
        // Half of the deck misses a given card half of the time, and two given cards 25 times in 102.
        let halves = |games: usize| deals((0..games).map(|game| (0..26).map(move |place| (2 * game + place) % 51)));
        assert!((halves(2).chance_of_missing(2) - 1326.0 * (25.0f64 / 102.0).powi(2)).abs() < 1e-9);
        // 52 / 2^26 is the first such chance below a millionth.
        assert_eq!(faults(&halves(25)), "");
        assert_eq!(faults(&halves(26)), "In 26 games the program never dealt KS.");
    }
}
