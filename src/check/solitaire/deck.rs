//! Judging whether the games, taken together, were dealt from a whole deck that is shuffled.

use std::time::{Duration, Instant};

use crate::cards::Card;
use crate::check::report::{Rule, RuleFault};
use crate::check::tally::{Requirement, Tally, Violation};
use crate::check::{CheckOptions, MAX_FALSE_ALARM_CHANCE};
use crate::wording::join_with_and;

const DECK_IS_SHUFFLED: Requirement =
    Requirement::new(Rule::Deck, RuleFault::WHOLE_PROGRAM, "The deck is shuffled afresh for each game.");
const DECK_IS_WHOLE: Requirement = Requirement::new(Rule::Deck, RuleFault::WHOLE_PROGRAM, "The deck has all 52 cards.");

const DECK_SIZE: usize = 52;
/// A program that seeds its shuffle with the time in seconds repeats a deal, but not for this long.
const TIME_FOR_NEW_SEED: Duration = Duration::from_millis(2100);
/// Two games have the same deal if this many of their first cards agree.
const OPENING_CARDS: usize = 8;
/// Among this many deals, a fair shuffle almost never puts one card at the same index in most of them.
const MIN_DEALS_TO_JUDGE_SHUFFLE: usize = 10;
/// How many deals a report shows as the example of a bad shuffle.
const MAX_EXAMPLE_DEALS: usize = 3;

/// The cards that one program has dealt in all its games.
#[derive(Default)]
pub(super) struct SeenDeals {
    /// The cards of each different deal, as far as it was played.
    distinct: Vec<Vec<Card>>,
    /// How many games went far enough to tell their deal.
    games: usize,
    /// When the first and the last of the counted games ended, measured from the start of the check.
    first_and_last_end: Option<(Duration, Duration)>,
    has_waited_for_new_seed: bool,
}

impl SeenDeals {
    /// Records the cards `dealt` in a game that has just ended. A game too short to tell its deal is ignored.
    pub(super) fn add(&mut self, dealt: Vec<Card>, check_started: Instant) {
        let Some(opening) = dealt.get(..OPENING_CARDS) else { return };
        let now = check_started.elapsed();
        let first_end = self.first_and_last_end.map_or(now, |(first, _)| first);
        self.first_and_last_end = Some((first_end, now));
        self.games += 1;
        if !self.distinct.iter().any(|deal| deal.starts_with(opening)) {
            self.distinct.push(dealt);
        }
    }

    /// Whether there were several games, and all had the same deal.
    fn is_always_same_deal(&self) -> bool {
        self.games > 1 && self.distinct.len() == 1
    }

    /// The time from the end of the first game to the end of the last.
    fn time_span(&self) -> Duration {
        self.first_and_last_end.map_or(Duration::ZERO, |(first, last)| last - first)
    }

    /// Whether to wait and play one extra game, because all the games had one deal but were so quick that a shuffle
    /// seeded with the time would explain that. This is done only once, and only within the time budget.
    pub(super) fn needs_game_with_new_seed(&self, check_started: Instant, options: &CheckOptions) -> bool {
        self.is_always_same_deal()
            && self.time_span() < TIME_FOR_NEW_SEED
            && check_started.elapsed() < options.budget
            && !self.has_waited_for_new_seed
    }

    /// Sleeps until a program that seeds its shuffle with the time would deal other cards than in its first game.
    pub(super) fn wait_for_new_seed(&mut self) {
        self.has_waited_for_new_seed = true;
        std::thread::sleep(TIME_FOR_NEW_SEED.saturating_sub(self.time_span()));
    }

    /// Records in `tally` whether the deck is shuffled and whole. Returns the names of the cases that there were too
    /// few games to check.
    pub(super) fn judge(&self, tally: &mut Tally) -> Vec<String> {
        if self.is_always_same_deal() && self.time_span() >= TIME_FOR_NEW_SEED {
            let message = format!("All {} games dealt the same cards in the same order.", self.games);
            tally.record_violation(&DECK_IS_SHUFFLED, self.shuffle_violation(message));
            return Vec::new();
        }
        if self.distinct.len() > 1 && self.distinct.len() < self.games {
            tally.add_note(format!(
                "{} games had only {} different deals, so less was checked. Is the shuffle seeded with the time in seconds?",
                self.games,
                self.distinct.len()
            ));
        }
        if self.is_barely_shuffled() {
            let message = "Most cards came in the same place in most games.".into();
            tally.record_violation(&DECK_IS_SHUFFLED, self.shuffle_violation(message));
        } else {
            tally.record_obeyed(&DECK_IS_SHUFFLED);
        }

        let missing = self.cards_never_dealt();
        if self.chance_of_missing(missing.len()) < MAX_FALSE_ALARM_CHANCE && tally.violation_count(Rule::Deck) == 0 {
            let names: Vec<_> = missing.iter().map(Card::to_string).collect();
            let message = format!("In {} games the program never dealt {}.", self.games, join_with_and(&names));
            tally.record_violation(&DECK_IS_WHOLE, Violation::without_example(message));
            return Vec::new();
        }

        let mut unseen = Vec::new();
        if self.distinct.len() < 2 {
            unseen.push("a second deal, to show the shuffle".into());
        }
        if !missing.is_empty() {
            unseen.push("every card of the deck".into());
        }
        unseen
    }

    /// A violation whose example is the cards of the first few deals, one deal on a line.
    fn shuffle_violation(&self, message: String) -> Violation {
        let as_line = |deal: &Vec<Card>| deal.iter().map(Card::to_string).collect::<Vec<_>>().join(" ");
        Violation { message, example: self.distinct.iter().take(MAX_EXAMPLE_DEALS).map(as_line).collect(), size: 0 }
    }

    fn cards_never_dealt(&self) -> Vec<Card> {
        Card::all().filter(|card| !self.distinct.iter().any(|deal| deal.contains(card))).collect()
    }

    /// Whether most of the opening cards are the same card at the same index in most deals. With few deals this is
    /// false.
    fn is_barely_shuffled(&self) -> bool {
        let usually_has_one_card = |&index: &usize| {
            let deals_with = |card| self.distinct.iter().filter(|deal| deal[index] == card).count();
            Card::all().any(|card| 2 * deals_with(card) > self.distinct.len())
        };
        self.distinct.len() >= MIN_DEALS_TO_JUDGE_SHUFFLE
            && 2 * (0..OPENING_CARDS).filter(usually_has_one_card).count() > OPENING_CARDS
    }

    /// An upper bound on the chance that fair deals, as long as the ones seen, all leave out the same `missing_count`
    /// cards, whichever cards those are.
    fn chance_of_missing(&self, missing_count: usize) -> f64 {
        let ways_to_pick_cards: f64 =
            (0..missing_count).map(|picked| (DECK_SIZE - picked) as f64 / (picked + 1) as f64).product();
        let chance_for_one_card = |already_dealt: usize| {
            let cards_left = DECK_SIZE - already_dealt;
            cards_left.saturating_sub(missing_count) as f64 / cards_left as f64
        };
        let chance_for_one_deal = |deal: &Vec<Card>| (0..deal.len()).map(chance_for_one_card).product::<f64>();
        ways_to_pick_cards * self.distinct.iter().map(chance_for_one_deal).product::<f64>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::report::CheckReport;
    use crate::check::tests::options;
    use crate::wording::GameName;

    /// SeenDeals that are each given as the indexes of their cards in a sorted deck.
    fn deals<D: IntoIterator<Item = usize>>(indexes: impl IntoIterator<Item = D>) -> SeenDeals {
        let mut deals = SeenDeals::default();
        let deck: Vec<_> = Card::all().collect();
        for deal in indexes {
            deals.add(deal.into_iter().map(|index| deck[index]).collect(), Instant::now());
        }
        deals
    }

    fn report_on(deals: &SeenDeals) -> CheckReport {
        let mut tally = Tally::default();
        let unseen = deals.judge(&mut tally);
        tally.into_report(deals.games, None, unseen)
    }

    fn fault_messages(deals: &SeenDeals) -> String {
        report_on(deals).faults.into_iter().map(|fault| fault.message).collect()
    }

    #[test]
    fn one_deal_is_a_fault_only_if_it_outlasts_a_seed_from_the_clock() {
        let between = |games, first, last| SeenDeals {
            first_and_last_end: Some((Duration::from_secs(first), Duration::from_secs(last))),
            ..deals(vec![0..16; games])
        };
        assert_eq!(fault_messages(&between(2, 3, 6)), "All 2 games dealt the same cards in the same order.");
        for deals in [between(2, 3, 5), between(1, 3, 6)] {
            let report = report_on(&deals);
            assert!(report.faults.is_empty(), "{report:#?}");
            assert!(report.notes.is_empty(), "{report:#?}");
            assert_eq!(report.unseen, ["a second deal, to show the shuffle", "every card of the deck"]);
        }
    }

    #[test]
    fn the_clock_is_waited_for_once_and_only_after_one_quick_deal_with_time_to_spare() {
        let waits = |span, budget| {
            let mut deals = SeenDeals { first_and_last_end: Some((Duration::ZERO, span)), ..deals([0..16, 0..16]) };
            let options = CheckOptions { budget, ..options(GameName::Solitaire) };
            let at_first = deals.needs_game_with_new_seed(Instant::now(), &options);
            if at_first {
                deals.wait_for_new_seed();
            }
            [at_first, deals.needs_game_with_new_seed(Instant::now(), &options)]
        };
        let nearly = TIME_FOR_NEW_SEED - Duration::from_millis(1);
        assert_eq!(waits(nearly, Duration::MAX), [true, false]);
        assert_eq!([waits(nearly, Duration::ZERO), waits(TIME_FOR_NEW_SEED, Duration::MAX)], [[false; 2]; 2]);
    }

    #[test]
    fn some_repeated_deals_are_a_note() {
        assert!(report_on(&deals([0..16, 0..20, 1..17])).notes[0].starts_with("3 games had only 2 different deals"));
        let whole = report_on(&deals([0..26, 26..52]));
        assert!(whole.notes.is_empty(), "{whole:#?}");
        assert!(whole.unseen.is_empty(), "{whole:#?}");
    }

    #[test]
    fn a_deck_is_barely_shuffled_if_most_positions_have_one_card_in_most_of_ten_games() {
        let is_barely_shuffled = |games: usize, alike: usize, indexes: usize| {
            let card = move |game, index| if game < alike && index < indexes { index } else { 8 + game + index };
            deals((0..games).map(|game| (0..16).map(move |index| card(game, index)))).is_barely_shuffled()
        };
        assert!(is_barely_shuffled(10, 6, 5));
        assert!(!is_barely_shuffled(9, 6, 5));
        assert!(!is_barely_shuffled(10, 5, 5));
        assert!(!is_barely_shuffled(10, 6, 4));
    }

    #[test]
    fn a_card_that_never_comes_is_a_fault_only_beyond_chance() {
        // Half of the deck misses a given card half of the time, and two given cards 25 times in 102.
        let halves = |games: usize| deals((0..games).map(|game| (0..26).map(move |index| (2 * game + index) % 51)));
        assert!((halves(2).chance_of_missing(2) - 1326.0 * (25.0f64 / 102.0).powi(2)).abs() < 1e-9);
        // 52 / 2^26 is the first such chance below a millionth.
        assert_eq!(fault_messages(&halves(25)), "");
        assert_eq!(fault_messages(&halves(26)), "In 26 games the program never dealt KS.");
    }
}
