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
            ledger
                .judge(&SHUFFLED, Some(breach(format!("All {} games dealt these cards, in this order.", self.games))));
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
