//! How one hand is likely to end, calculated for every hitting rule at once.
//!
//! The calculation starts with the chance of each total after two cards, and goes through the totals from low to high.
//! At each total, the chance either stays there, because the hand holds, or moves on to higher totals, because it hits.
//! The first two cards are taken out of the deck before the third is drawn, but later cards ignore the cards before
//! them.

use multiversion::multiversion;

use super::PerFinish;
use crate::cards::Total;
use crate::coach::table::lanes::Lanes;
use crate::coach::table::shoe::{CardValue, PerCardValue, Shoe};
use crate::table::bots::HitRule;
use crate::table::dealer;
use crate::table::settlement::{Finish, TURN_ENDS_AT};

/// A number for each hitting rule. Lane `n`, for `n` from 0 to 21, is "hit below `n`". The next lane is the coin toss.
type PerRule = Lanes<RULE_LANES>;
const COIN_TOSS_LANE: usize = TURN_ENDS_AT as usize + 1;
/// The number of lanes is rounded up to whole vector registers, which hold eight floats each.
const RULE_LANES: usize = (COIN_TOSS_LANE + 1).next_multiple_of(8);

/// The lane of a [`PerRule`] that belongs to this hitting rule.
#[inline]
const fn lane_of(hitting: HitRule) -> usize {
    match hitting {
        HitRule::Below(limit) if limit < TURN_ENDS_AT => limit as usize,
        HitRule::Below(_) => TURN_ENDS_AT as usize,
        HitRule::OnACoinToss => COIN_TOSS_LANE,
    }
}

/// The rule by which the dealer hits when its target's hand has ended on `target`.
#[inline]
pub(super) const fn dealer_hitting(target: Finish) -> HitRule {
    HitRule::Below(dealer::holds_on(target))
}

/// For each hitting rule, the chance that a hand with this `total` takes another card.
#[inline(always)]
fn chance_of_hitting(total: u8) -> PerRule {
    let mut chances = Lanes(std::array::from_fn(|limit| f32::from(usize::from(total) < limit)));
    chances.0[COIN_TOSS_LANE] = 0.5;
    chances * f32::from(total < TURN_ENDS_AT)
}

/// How many entries a [`PerTotal`] has: hard totals use 2 to 21, and soft totals use 22 to 31.
const TOTAL_SLOTS: usize = 32;
/// The slot of a soft total is its hard total plus this number.
const SOFT_SLOT_OFFSET: u8 = 20;

/// An array indexed by the total of a hand that has two or more cards and is not bust.
struct PerTotal<T>([T; TOTAL_SLOTS]);

impl<T> PerTotal<T> {
    /// The entry for `total`. A hand whose ace can no longer count 11 shares the entry of a hand with no ace.
    #[inline(always)]
    fn entry(&mut self, total: Total) -> &mut T {
        let slot = usize::from(total.hard + SOFT_SLOT_OFFSET * u8::from(total.is_soft()));
        // The `%` changes no result. It shows the compiler that no bounds check is needed.
        &mut self.0[slot % TOTAL_SLOTS]
    }
}

/// Every hard and soft total that two or more cards can have without going bust. Each total comes before all those that
/// a hit can turn it into.
#[inline(always)]
fn totals_low_to_high() -> impl Iterator<Item = Total> {
    let all = (2..=21).flat_map(|hard| [false, true].map(|ace| Total { hard, has_ace: ace }));
    all.filter(|total| total.is_soft() || !total.has_ace)
}

/// The cards that a hand is dealt from: what is left of the deck, and then the refill.
pub(super) struct CardSource {
    deck_counts: PerCardValue<f32>,
    deck_size: f32,
    refill_chances: PerCardValue<f32>,
    /// How many of the deck's cards are left when the hand starts. Which ones they are is not known. The number is an
    /// average: with 2.4 left, the hand's third card comes from the deck 4 times in 10.
    cards_left: f32,
}

impl CardSource {
    /// The cards of `shoe`, for a hand that starts when only `cards_left` of the deck's cards remain.
    pub(super) fn new(shoe: &Shoe, cards_left: f32) -> Self {
        Self {
            deck_counts: shoe.deck.0.map(|_, count| count.into()),
            deck_size: shoe.deck.len() as f32,
            refill_chances: shoe.refill.chances(),
            cards_left,
        }
    }

    /// The chance of each value for the hand's next card, after it has been dealt `dealt` cards. `removed` says how
    /// many cards of each value are known to have left the deck.
    #[inline(always)]
    fn next_card_chances(&self, dealt: u8, removed: &PerCardValue<f32>) -> PerCardValue<f32> {
        let from_deck = (self.cards_left - f32::from(dealt)).clamp(0.0, 1.0);
        let per_deck_card = from_deck / (self.deck_size - removed.values().sum::<f32>()).max(1.0);
        PerCardValue::from_fn(|value| {
            per_deck_card * (self.deck_counts[value] - removed[value]) + (1.0 - from_deck) * self.refill_chances[value]
        })
    }
}

/// How one hand is likely to end, under each hitting rule.
pub(super) struct HandForecast {
    finish_chances: PerFinish<PerRule>,
    /// The average number of cards that the hand takes after its first two.
    mean_hits: PerRule,
}

impl HandForecast {
    /// Calculates how a hand that is dealt from `source` is likely to end.
    pub(super) fn of(source: &CardSource) -> Self {
        calculate_forecast(source)
    }

    /// The chance that the hand ends on `finish`, if it is played by this hitting rule.
    #[inline]
    pub(super) fn chance_of(&self, finish: Finish, hitting: HitRule) -> f32 {
        self.finish_chances[finish.index()][lane_of(hitting)]
    }

    /// The average number of cards in the finished hand, if it is played by this hitting rule.
    pub(super) fn mean_cards(&self, hitting: HitRule) -> f32 {
        2.0 + self.mean_hits[lane_of(hitting)]
    }
}

/// All the two-card hands that have one total, taken together.
#[derive(Clone, Copy, Default)]
struct TwoCardHands {
    /// The chance of being dealt one of these hands.
    chance: f32,
    /// For each card value: the sum over these hands of the hand's chance times its number of such cards.
    weighted_counts: PerCardValue<f32>,
}

/// Goes through every pair of first cards that `source` can deal, and groups the pairs by their total.
#[inline(always)]
fn two_card_hands(source: &CardSource) -> PerTotal<TwoCardHands> {
    let mut by_total = PerTotal([TwoCardHands::default(); TOTAL_SLOTS]);
    let first_chances = source.next_card_chances(0, &PerCardValue::default());
    for first in CardValue::ALL {
        if first_chances[first] > 0.0 {
            let removed = PerCardValue::from_fn(|value| f32::from(value == first));
            let second_chances = source.next_card_chances(1, &removed);
            for second in CardValue::ALL {
                let hands = by_total.entry(Total::default().with(first.points()).with(second.points()));
                let chance = first_chances[first] * second_chances[second];
                hands.chance += chance;
                hands.weighted_counts[first] += chance;
                hands.weighted_counts[second] += chance;
            }
        }
    }
    by_total
}

/// Calculates, for every hitting rule, the chance of each finish and the mean number of hits of a hand dealt from
/// `source`.
///
/// Fused multiply-add is not used, so that every processor gets exactly the same result.
#[multiversion(targets("x86_64+avx2"))]
fn calculate_forecast(source: &CardSource) -> HandForecast {
    let mut forecast = HandForecast { finish_chances: [Lanes::ZERO; Finish::COUNT], mean_hits: Lanes::ZERO };
    let mut dealt_hands = two_card_hands(source);
    let mut reached_by_hitting = PerTotal([PerRule::ZERO; TOTAL_SLOTS]);
    let later_card_chances = source.next_card_chances(3, &PerCardValue::default());
    for total in totals_low_to_high() {
        // A hand has this total either with its first two cards, or with more.
        let dealt = *dealt_hands.entry(total);
        let with_more_cards = *reached_by_hitting.entry(total);
        if dealt.chance == 0.0 && with_more_cards == Lanes::ZERO {
            continue;
        }
        let with_two_cards = PerRule::all(dealt.chance);
        let hit_chance = chance_of_hitting(total.value());
        let first_hits = with_two_cards * hit_chance;
        let later_hits = with_more_cards * hit_chance;

        // The hands that do not hit end on this total.
        forecast.finish_chances[Finish::new(total, 2).index()] += with_two_cards - first_hits;
        forecast.finish_chances[Finish::new(total, 3).index()] += with_more_cards - later_hits;

        // The hands that hit move on to higher totals.
        forecast.mean_hits += first_hits + later_hits;
        let per_chance = 1.0 / dealt.chance.max(f32::MIN_POSITIVE);
        let mean_first_cards = dealt.weighted_counts.map(|_, count| count * per_chance);
        let third_card_chances = source.next_card_chances(2, &mean_first_cards);
        for value in CardValue::ALL {
            let next = total.with(value.points());
            if next.is_bust() {
                break;
            }
            *reached_by_hitting.entry(next) +=
                first_hits * third_card_chances[value] + later_hits * later_card_chances[value];
        }
    }
    let not_bust = forecast.finish_chances.iter().fold(Lanes::ZERO, |sum, &chances| sum + chances);
    forecast.finish_chances[Finish::BUST.index()] = Lanes::all(1.0) - not_bust;
    forecast
}
