//! The quick odds: the rest of the round as independent hands.
//!
//! Each hand's first three cards are drawn without replacement, and any more with it. A hand that
//! may meet the end of the deck draws from a blend of the deck and its refill.

use std::cell::OnceCell;

use multiversion::multiversion;

use super::rivals::{Habit, Rivals};
use super::shoe::{Shoe, shares};
use super::tree::Prospects;
use crate::cards::Total;
use crate::table::settlement::{Finish, TURN_ENDS_AT};
use crate::table::{Bet, dealer};

/// With this many cards left after the mover's turn, the end of the deck is ignored.
const OUT_OF_SIGHT: usize = 11;

/// A change this small in the chance of drawing from the deck is not worth playing a hand again for.
const NEGLIGIBLE: f32 = 0.03;

/// A hand is played in every way at once. Lane `n` draws as the dealer does against finish `n`,
/// which up to 21 means holding on `n`; the last lane tosses a coin.
type Lanes = [f32; COIN_TOSS + 1];
const COIN_TOSS: usize = Finish::COUNT;
const NONE: Lanes = [0.0; COIN_TOSS + 1];

/// The chance of hitting on each total.
static HITS: [Lanes; 22] = {
    let (mut hits, mut case) = ([NONE; 22], 0);
    while case < TURN_ENDS_AT as usize * Finish::COUNT {
        let (total, lane) = (case / Finish::COUNT, case % Finish::COUNT);
        hits[total][lane] = if (total as u8) < dealer::holds_on(Finish(lane as u8)) { 1.0 } else { 0.0 };
        hits[total][COIN_TOSS] = 0.5;
        case += 1;
    }
    hits
};

/// Against each finish of the dealer, 1 in the lanes of the finishes that win.
static WINS: Finishes<Lanes> = {
    let (mut wins, mut case) = ([NONE; Finish::COUNT], 0);
    while case < Finish::COUNT * Finish::COUNT {
        let (dealer, lane) = (case / Finish::COUNT, case % Finish::COUNT);
        wins[dealer][lane] = if Finish(lane as u8).beats(Finish(dealer as u8)) { 1.0 } else { 0.0 };
        case += 1;
    }
    wins
};

/// The chance of each [`Finish`].
type Finishes<T> = [T; Finish::COUNT];

/// For each place from the start of a hand, the chance that its card comes before the deck runs out.
#[derive(Clone, Copy)]
struct Supply([f32; OUT_OF_SIGHT + 1]);

impl Supply {
    fn new(cards_left: usize) -> Self {
        Self(std::array::from_fn(|place| f32::from(place < cards_left || cards_left >= OUT_OF_SIGHT)))
    }

    /// The supply of the hand after `hand`, when that is played as in `lane`.
    fn after(self, hand: &HandForecast, lane: usize) -> Self {
        if self.0[OUT_OF_SIGHT] > 0.0 {
            return self;
        }
        // Each hit after the first is taken to be as likely as the last.
        let (first, all) = (hand.first_hits[lane], hand.all_hits[lane]);
        let again = (all - first) / all.max(f32::MIN_POSITIVE);
        let sizes = [1.0 - first, first * (1.0 - again), first * again * (1.0 - again), first * again * again];
        let at = |place: usize| self.0[place.min(OUT_OF_SIGHT)];
        Self(std::array::from_fn(|place| (2..).zip(sizes).map(|(size, share)| share * at(place + size)).sum()))
    }
}

#[derive(Default)]
struct HandForecast {
    finishes: Finishes<Lanes>,
    /// The chance of hitting at all, and the mean number of hits.
    first_hits: Lanes,
    all_hits: Lanes,
}

/// Makes the forecasts of one position. They share its rivals and its refill.
pub(super) struct Forecaster<'a> {
    rivals: &'a Rivals,
    targets: [bool; 3],
    from_refill: OnceCell<Box<HandForecast>>,
}

impl<'a> Forecaster<'a> {
    pub(super) fn new(rivals: &'a Rivals, bet: Option<Bet>) -> Self {
        Self { rivals, targets: rivals.possible_targets(bet), from_refill: OnceCell::new() }
    }

    /// Shows `read` the forecast for a deck of `cards_left` cards in the proportions of `shoe`.
    pub(super) fn forecast<T>(&self, shoe: &Shoe, cards_left: usize, read: impl FnOnce(&Forecast<'_>) -> T) -> T {
        let (mut supply, mut hands) = (Supply::new(cards_left), [NONE; 2]);
        let played = [const { OnceCell::new() }; 3];
        let mut changes = 0;
        let next_hand = |supply: &Supply, changes: usize| {
            if supply.0[0] > NEGLIGIBLE { &played[changes] } else { &self.from_refill }
                .get_or_init(|| play(shoe, supply))
        };
        for (hand, habit) in hands.iter_mut().zip(self.rivals.habits) {
            let lane = match habit {
                Habit::Finished(finish) => {
                    hand[finish.index()] = 1.0;
                    continue;
                }
                Habit::HoldsOn(limit) => limit.into(),
                Habit::CoinToss => COIN_TOSS,
            };
            let played = next_hand(&supply, changes);
            hand.iter_mut().zip(&played.finishes).for_each(|(chance, lanes)| *chance = lanes[lane]);
            let rest = supply.after(played, lane);
            if (0..4).any(|place| (rest.0[place] - supply.0[place]).abs() > NEGLIGIBLE) {
                changes += 1;
            }
            supply = rest;
        }
        read(&Forecast::new(&hands, &next_hand(&supply, changes).finishes, self.targets))
    }
}

/// Hard totals up to 21, then soft ones up to 21. An ace that can no longer count 11 is forgotten.
const STATES: usize = 32;

#[inline(always)]
fn state(total: Total) -> usize {
    usize::from(total.hard + 20 * u8::from(total.is_soft())) % STATES
}

/// Unless their `share` is nothing, tells `note` each two cards' state, first value and chance.
#[inline(always)]
fn pairs(share: f32, first: &[f32; 10], second: &[u16; 10], same_cards: bool, mut note: impl FnMut(usize, usize, f32)) {
    let each = 1.0 / f32::from(second.iter().sum::<u16>().saturating_sub(same_cards.into()).max(1));
    for (a, &chance) in first.iter().enumerate() {
        if share * chance > 0.0 {
            for (b, &count) in second.iter().enumerate() {
                let left = f32::from(count - u16::from(same_cards && a == b));
                note(state(Total::default().with(a as u8 + 1).with(b as u8 + 1)), a, chance * each * left);
            }
        }
    }
}

/// There is no fused multiply-add here, so every processor gets the same bits.
#[multiversion(targets("x86_64+avx2"))]
fn play(shoe: &Shoe, supply: &Supply) -> Box<HandForecast> {
    let Supply(supply) = supply;
    let (deck, refill) = (shares(&shoe.deck), shares(&shoe.refill));
    // For each total: the chance of opening on it, of that with a third card from the deck, and how
    // much of that second chance uses up a card of each value.
    let (mut opening, mut with_third, mut held) = ([0.0; STATES], [0.0; STATES], [[0.0; 10]; STATES]);
    pairs(supply[1], &deck, &shoe.deck, true, |at, first, chance| {
        opening[at] += supply[1] * chance;
        with_third[at] += supply[2] * chance;
        held[at][first] = 2.0 * supply[2] * chance;
    });
    for (share, first, same_cards) in [(supply[0] - supply[1], &deck, false), (1.0 - supply[0], &refill, true)] {
        pairs(share, first, &shoe.refill, same_cards, |at, _, chance| opening[at] += share * chance);
    }
    let counts = shoe.deck.map(f32::from);
    let after_two = 1.0 / shoe.cards_in_deck().saturating_sub(2).max(1) as f32;
    let late = 0.8 * supply[3] + 0.2 * supply[4];
    let late_cards: [f32; 10] = std::array::from_fn(|value| late * deck[value] + (1.0 - late) * refill[value]);

    // Boxed, because copying it about would cost a tenth of the expert's time.
    let mut played = Box::<HandForecast>::default();
    let HandForecast { finishes, first_hits, all_hits } = &mut *played;
    finishes[Finish::BLACKJACK.index()].fill(std::mem::take(&mut opening[STATES - 1]));
    // The chance of reaching each total by hitting.
    let mut reached = [NONE; STATES];
    for (hard, ace) in (4..44).map(|state| (state / 2, state % 2 == 1)) {
        if ace && hard > 11 {
            continue;
        }
        let total = Total { hard: hard as u8, ace };
        let at = state(total);
        let (opened, by_hitting) = (opening[at], reached[at][usize::from(TURN_ENDS_AT)]);
        let mut hitting = NONE;
        for lane in 0..NONE.len() {
            let here = opened + reached[at][lane];
            hitting[lane] = here * HITS[usize::from(total.value())][lane];
            finishes[usize::from(total.value())][lane] += here - hitting[lane];
        }
        if opened + by_hitting <= 0.0 || total.value() == TURN_ENDS_AT {
            continue;
        }
        add_scaled(first_hits, &HITS[usize::from(total.value())], opened);
        add_scaled(all_hits, &hitting, 1.0);
        let (third, each) = (with_third[at], 1.0 / (opened + by_hitting));
        let chances: [f32; 10] = std::array::from_fn(|value| {
            let from_deck = (third * counts[value] - held[at][value]) * after_two;
            (from_deck + (opened - third) * refill[value] + by_hitting * late_cards[value]) * each
        });
        for (value, &chance) in (1..).zip(&chances).take(21 - hard) {
            add_scaled(&mut reached[state(total.with(value))], &hitting, chance);
        }
    }
    let mut bust = NONE.map(|_| 1.0);
    for chances in &*finishes {
        add_scaled(&mut bust, chances, -1.0);
    }
    finishes[Finish::BUST.index()] = bust;
    played
}

#[inline(always)]
fn add_scaled<const N: usize>(sum: &mut [f32; N], terms: &[f32; N], scale: f32) {
    for (sum, term) in sum.iter_mut().zip(terms) {
        *sum += term * scale;
    }
}

/// The rivals' finishes joined to the dealer's, whose lane is the finish of the target.
pub(super) struct Forecast<'a> {
    dealer: &'a Finishes<Lanes>,
    /// The chances of the rivals' four results against each finish of the dealer, if the mover is hunted.
    ignored: Finishes<[f32; 4]>,
    /// The same with each rival hunted, summed over the dealer's finishes below each finish.
    below: [[[f32; 4]; Finish::COUNT + 1]; 2],
    mover_hunted: bool,
}

impl<'a> Forecast<'a> {
    #[inline]
    fn new(hands: &[Lanes; 2], dealer: &'a Finishes<Lanes>, targets: [bool; 3]) -> Self {
        let both = |a: [f32; 2], b: [f32; 2]| [a[0] * b[0], a[0] * b[1], a[1] * b[0], a[1] * b[1]];
        let mut forecast =
            Self { dealer, ignored: Default::default(), below: Default::default(), mover_hunted: targets[0] };
        let (mut losing, mut sums) = ([0.0; 2], [[0.0; 4]; 2]);
        for (finish, by_target) in dealer.iter().enumerate() {
            losing = [losing[0] + hands[0][finish], losing[1] + hands[1][finish]];
            let [first, second] = losing.map(|losing| [losing, 1.0 - losing]);
            forecast.ignored[finish] = both(first, second);
            if targets[1] {
                add_scaled(&mut sums[0], &both(when_hunted(&hands[0], by_target, finish), second), 1.0);
            }
            if targets[2] {
                add_scaled(&mut sums[1], &both(first, when_hunted(&hands[1], by_target, finish)), 1.0);
            }
            [forecast.below[0][finish + 1], forecast.below[1][finish + 1]] = sums;
        }
        forecast
    }

    pub(super) fn prospects(&self, mine: Finish) -> Prospects {
        let results =
            |lost: [f32; 4], won: [f32; 4]| [lost[0], lost[1], lost[2], lost[3], won[0], won[1], won[2], won[3]];
        let (mut lost, mut won) = ([0.0; 4], [0.0; 4]);
        if self.mover_hunted {
            for (finish, rivals) in self.ignored.iter().enumerate() {
                let (chance, wins) = (self.dealer[finish][mine.index()], WINS[finish][mine.index()]);
                add_scaled(&mut won, rivals, chance * wins);
                add_scaled(&mut lost, rivals, chance - chance * wins);
            }
        }
        // When a rival is hunted the dealer's play does not depend on the mover, who beats its lower finishes.
        let [first, second] = self.below.each_ref().map(|below| {
            let won = below[mine.index()];
            results(std::array::from_fn(|result| below[Finish::COUNT][result] - won[result]), won)
        });
        [results(lost, won), first, second]
    }
}

/// The chance that the dealer hunts `hand` and ends on `finish`, with the hand losing and winning.
#[inline(always)]
fn when_hunted(hand: &Lanes, by_target: &Lanes, finish: usize) -> [f32; 2] {
    let (mut all, mut won) = ([0.0; 4], [0.0; 4]);
    for ((hand, dealer), wins) in
        hand.as_chunks::<4>().0.iter().zip(by_target.as_chunks::<4>().0).zip(WINS[finish].as_chunks::<4>().0)
    {
        for lane in 0..4 {
            all[lane] += hand[lane] * dealer[lane];
            won[lane] += hand[lane] * dealer[lane] * wins[lane];
        }
    }
    let [all, won] = [all, won].map(|sums| (sums[0] + sums[2]) + (sums[1] + sums[3]));
    [all - won, won]
}
