//! How one hand is likely to finish, for every style of playing it at once.

use multiversion::multiversion;

use super::{Fate, PerFinish};
use crate::cards::Total;
use crate::coach::table::lanes::Lanes;
use crate::coach::table::shoe::{CardValue, PerValue, Shoe};
use crate::table::bots::Hitting;
use crate::table::dealer;
use crate::table::settlement::{Finish, TURN_ENDS_AT};

/// A number for each style: hitting below 0, below 1, and so on to 21, and then on a coin toss.
type PerStyle = Lanes<STYLES>;
const COIN_TOSS: usize = TURN_ENDS_AT as usize + 1;
const STYLES: usize = (COIN_TOSS + 1).next_multiple_of(8);

const fn style(hitting: Hitting) -> usize {
    match hitting {
        Hitting::Below(limit) if limit < TURN_ENDS_AT => limit as usize,
        Hitting::Below(_) => TURN_ENDS_AT as usize,
        Hitting::OnACoinToss => COIN_TOSS,
    }
}

/// How the dealer plays against this target.
pub(super) const fn chasing(target: Finish) -> Hitting {
    Hitting::Below(dealer::holds_on(target))
}

/// Each style's chance of hitting on `total`.
#[inline(always)]
fn chance_of_hitting(total: u8) -> PerStyle {
    let mut chances = Lanes(std::array::from_fn(|limit| f32::from(usize::from(total) < limit)));
    chances.0[COIN_TOSS] = 0.5;
    chances * f32::from(total < TURN_ENDS_AT)
}

/// Something for each total that is not bust.
struct PerTotal<T>([T; 32]);

impl<T> PerTotal<T> {
    /// An ace that can no longer count 11 is forgotten. The soft totals follow the hard ones.
    #[inline(always)]
    fn at(&mut self, total: Total) -> &mut T {
        &mut self.0[usize::from(total.hard + 20 * u8::from(total.is_soft())) % 32]
    }
}

/// The totals of two or more cards, each before all that a hit can make of it.
#[inline(always)]
fn totals() -> impl Iterator<Item = Total> {
    let all = (2..=21).flat_map(|hard| [false, true].map(|ace| Total { hard, ace }));
    all.filter(|total| total.is_soft() || !total.ace)
}

/// The cards that a hand is dealt from.
pub(super) struct Source {
    deck: PerValue<f32>,
    deck_size: f32,
    refill: PerValue<f32>,
    /// How many of the deck's cards are left when the hand starts. Which ones is not known.
    /// It is an average: with 2.4 left, the hand's third card is from the deck 4 times in 10.
    cards_left: f32,
}

impl Source {
    pub(super) fn new(shoe: &Shoe, cards_left: f32) -> Self {
        let deck = shoe.deck.0.map(|_, count| count.into());
        Self { deck, deck_size: shoe.deck.len() as f32, refill: shoe.refill.chances(), cards_left }
    }

    /// The chances for the card that follows `dealt` others, when `held` is how many of each value are known to be gone.
    #[inline(always)]
    fn next_card(&self, dealt: u8, held: &PerValue<f32>) -> PerValue<f32> {
        let from_deck = (self.cards_left - f32::from(dealt)).clamp(0.0, 1.0);
        let each = from_deck / (self.deck_size - held.values().sum::<f32>()).max(1.0);
        PerValue::from_fn(|value| each * (self.deck[value] - held[value]) + (1.0 - from_deck) * self.refill[value])
    }
}

pub(super) struct HandForecast {
    /// The chance of each [`Finish`].
    finishes: [PerStyle; Finish::COUNT],
    /// The mean number of hits.
    hits: PerStyle,
}

impl HandForecast {
    pub(super) fn of(source: &Source) -> Self {
        play(source)
    }

    #[inline]
    pub(super) fn chance(&self, hitting: Hitting, finish: Finish) -> f32 {
        self.finishes[finish.index()][style(hitting)]
    }

    /// As the dealer's hand, against a target whose finishes have these chances: the chances that it ends on
    /// each finish with the target losing, and with the target winning.
    pub(super) fn hunting(&self, target: &PerFinish<f32>) -> PerFinish<Fate> {
        let mut fates = [Fate::default(); Finish::COUNT];
        for target_finish in Finish::ALL.into_iter().filter(|finish| target[finish.index()] > 0.0) {
            for (finish, fate) in Finish::ALL.into_iter().zip(&mut fates) {
                let both = target[target_finish.index()] * self.chance(chasing(target_finish), finish);
                if target_finish.beats(finish) { fate.wins += both } else { fate.loses += both }
            }
        }
        fates
    }

    pub(super) fn mean_cards(&self, hitting: Hitting) -> f32 {
        2.0 + self.hits[style(hitting)]
    }
}

/// The two-card hands that have one total.
#[derive(Clone, Copy, Default)]
struct Opening {
    chance: f32,
    /// How many cards of each value they hold, times their chance.
    cards: PerValue<f32>,
}

#[inline(always)]
fn openings(source: &Source) -> PerTotal<Opening> {
    let mut openings = PerTotal([Opening::default(); 32]);
    let only = |card: CardValue| PerValue::from_fn(|value| f32::from(value == card));
    let first_cards = source.next_card(0, &PerValue::default());
    for first in CardValue::ALL {
        if first_cards[first] > 0.0 {
            let second_cards = source.next_card(1, &only(first));
            for second in CardValue::ALL {
                let opening = openings.at(Total::default().with(first.points()).with(second.points()));
                let chance = first_cards[first] * second_cards[second];
                opening.chance += chance;
                opening.cards[first] += chance;
                opening.cards[second] += chance;
            }
        }
    }
    openings
}

/// Passes each total's chance on to the totals that a hit makes of it, or to its finish.
/// There is no fused multiply-add here, so every processor gets the same bits.
#[multiversion(targets("x86_64+avx2"))]
fn play(source: &Source) -> HandForecast {
    let mut forecast = HandForecast { finishes: [Lanes::ZERO; Finish::COUNT], hits: Lanes::ZERO };
    let (mut openings, mut reached_by_hitting) = (openings(source), PerTotal([PerStyle::ZERO; 32]));
    let later_cards = source.next_card(3, &PerValue::default());
    for total in totals() {
        let (opening, reached) = (*openings.at(total), *reached_by_hitting.at(total));
        if opening.chance == 0.0 && reached == Lanes::ZERO {
            continue;
        }
        let (opened, hits) = (PerStyle::all(opening.chance), chance_of_hitting(total.value()));
        forecast.finishes[Finish::new(total, 2).index()] += opened - opened * hits;
        forecast.finishes[Finish::new(total, 3).index()] += reached - reached * hits;

        let (first_hits, later_hits) = (opened * hits, reached * hits);
        forecast.hits += first_hits + later_hits;
        let each = 1.0 / opening.chance.max(f32::MIN_POSITIVE);
        let third_cards = source.next_card(2, &opening.cards.map(|_, cards| cards * each));
        for value in CardValue::ALL {
            let next = total.with(value.points());
            if next.is_bust() {
                break;
            }
            *reached_by_hitting.at(next) += first_hits * third_cards[value] + later_hits * later_cards[value];
        }
    }
    let standing = forecast.finishes.iter().fold(Lanes::ZERO, |sum, &chances| sum + chances);
    forecast.finishes[Finish::BUST.index()] = Lanes::all(1.0) - standing;
    forecast
}
