//! Judging whether the games, taken together, were dealt from a whole deck that is shuffled.

use crate::cards::Card;
use crate::check::chance::{MAX_FALSE_ALARM_CHANCE, Repeats, ways_to_pick};
use crate::check::report::{Rule, RuleFault};
use crate::check::tally::{Requirement, Tally, Violation};
use crate::wording::{count, join_with_and};

pub(in crate::check) const NO_REPEATED_CARDS: Requirement =
    Requirement::new(Rule::Deck, "game", "The cards come from one deck, so none is dealt twice.");
const DECK_IS_SHUFFLED: Requirement =
    Requirement::new(Rule::Deck, RuleFault::WHOLE_PROGRAM, "The deck is shuffled again for each game.");
const DECK_IS_WHOLE: Requirement = Requirement::new(Rule::Deck, RuleFault::WHOLE_PROGRAM, "The deck has all 52 cards.");

const DECK_SIZE: usize = 52;
/// Two games have the same deal if this many of their first cards agree.
const OPENING_CARDS: usize = 8;
/// Among this many deals, a fair shuffle almost never puts one card at the same index in most of them.
const MIN_DEALS_TO_JUDGE_SHUFFLE: usize = 10;
/// How many deals a report shows as the example of a bad shuffle.
const MAX_EXAMPLE_DEALS: usize = 3;

/// The cards that one program has dealt in all its games.
#[derive(Default)]
pub(in crate::check) struct SeenDeals {
    /// The cards of each different deal, as far as it was played.
    distinct: Vec<Vec<Card>>,
    /// How many games went far enough to tell their deal.
    games: usize,
    pub(in crate::check) repeats: Repeats,
}

impl SeenDeals {
    /// Records the cards `dealt` in a game that has just ended. A game too short to tell its deal is ignored.
    pub(super) fn add(&mut self, dealt: &[Card]) {
        let Some(opening) = dealt.get(..OPENING_CARDS) else { return };
        self.games += 1;
        let is_repeat = self.distinct.iter().any(|deal| deal.starts_with(opening));
        self.repeats.add_game(is_repeat);
        if !is_repeat {
            self.distinct.push(dealt.to_vec());
        }
    }

    pub(super) const fn games(&self) -> usize {
        self.games
    }

    pub(super) fn distinct_count(&self) -> usize {
        self.distinct.len()
    }

    /// Whether more games may tell if the deck is whole and shuffled.
    pub(super) fn wants_more(&self) -> bool {
        let missing = self.cards_never_dealt().len();
        let is_undecided = missing > 0 && self.chance_of_missing(missing) >= MAX_FALSE_ALARM_CHANCE;
        !self.repeats.has_stopped_changing() && (is_undecided || self.distinct.len() < MIN_DEALS_TO_JUDGE_SHUFFLE)
    }

    /// Records in `tally` whether the deck is shuffled and whole, or that there were too few deals to tell.
    pub(super) fn judge(&self, tally: &mut Tally) {
        let deals = count(self.distinct.len() as u64, "different deal");
        if self.repeats.has_stopped_changing() {
            let message = format!("{} games had only {deals}, even with waits for the clock.", self.games);
            return tally.record_violation(&DECK_IS_SHUFFLED, self.shuffle_violation(message));
        }
        if self.is_barely_shuffled() {
            let message = "Most cards came in the same place in most games.".into();
            return tally.record_violation(&DECK_IS_SHUFFLED, self.shuffle_violation(message));
        }
        if self.distinct.len() < self.games {
            tally.add_note(format!("{} games had only {deals}. Is the shuffle seeded with the time?", self.games));
        }
        let missing: Vec<_> = self.cards_never_dealt().iter().map(Card::to_string).collect();
        // A program may crash or hang on a card before it shows that card.
        let may_hide_a_card = tally.violation_count(Rule::Crash) + tally.violation_count(Rule::Timeout) > 0;
        if self.chance_of_missing(missing.len()) < MAX_FALSE_ALARM_CHANCE && !may_hide_a_card {
            let message = format!("In {deals} the program never dealt {}.", join_with_and(&missing));
            tally.record_violation(&DECK_IS_WHOLE, Violation::without_example(message));
        } else if !missing.is_empty() {
            tally.add_unseen(Rule::Deck, "every card of the deck");
        }
        if self.distinct.len() < MIN_DEALS_TO_JUDGE_SHUFFLE {
            tally.add_unseen(Rule::Deck, format!("{MIN_DEALS_TO_JUDGE_SHUFFLE} different deals"));
        }
    }

    /// A violation whose example is the cards of the first few deals, one deal on a line.
    fn shuffle_violation(&self, message: String) -> Violation {
        let as_line = |deal: &Vec<Card>| deal.iter().map(Card::to_string).collect::<Vec<_>>().join(" ");
        Violation::new(message, self.distinct.iter().take(MAX_EXAMPLE_DEALS).map(as_line).collect(), 0)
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
        let chance_for_one_card = |already_dealt: usize| {
            let cards_left = DECK_SIZE - already_dealt;
            cards_left.saturating_sub(missing_count) as f64 / cards_left as f64
        };
        let chance_for_one_deal = |deal: &Vec<Card>| (0..deal.len()).map(chance_for_one_card).product::<f64>();
        ways_to_pick(missing_count, DECK_SIZE) * self.distinct.iter().map(chance_for_one_deal).product::<f64>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::report::CheckReport;
    use crate::wording::GameName;

    /// Deals that are each given as the indexes of their cards in a sorted deck.
    fn deals<D: IntoIterator<Item = usize>>(indexes: impl IntoIterator<Item = D>) -> SeenDeals {
        let mut deals = SeenDeals::default();
        let deck: Vec<_> = Card::all().collect();
        for deal in indexes {
            deals.add(&Vec::from_iter(deal.into_iter().map(|index| deck[index])));
        }
        deals
    }

    fn report_on(deals: &SeenDeals) -> CheckReport {
        let mut tally = Tally::default();
        deals.judge(&mut tally);
        tally.into_report(GameName::Solitaire, deals.games)
    }

    fn fault_messages(deals: &SeenDeals) -> String {
        report_on(deals).faults.into_iter().map(|fault| fault.message).collect()
    }

    #[test]
    fn one_deal_is_a_fault_only_if_it_outlasts_three_waits_for_the_clock() {
        let waits = |games| deals(vec![0..16; games]).repeats.should_wait_for_new_seed();
        assert_eq!([1, 2, 3, 4, 5].map(waits), [false, true, true, true, false]);
        assert_eq!(
            fault_messages(&deals(vec![0..16; 5])),
            "5 games had only 1 different deal, even with waits for the clock."
        );
        let report = report_on(&deals(vec![0..16; 4]));
        assert!(report.faults.is_empty(), "{report:#?}");
        assert_eq!(report.unseen, ["every card of the deck", "10 different deals"]);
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
        assert_eq!(fault_messages(&halves(26)), "In 26 different deals the program never dealt KS.");
    }
}
