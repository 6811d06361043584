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
    fn after(self, hand: &Played, lane: usize) -> Self {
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

struct Played {
    finishes: Finishes<Lanes>,
    /// The chance of hitting at all, and the mean number of hits.
    first_hits: Lanes,
    all_hits: Lanes,
}

/// Makes the forecasts of one position. They share its rivals and its refill.
pub(super) struct Forecaster<'a> {
    rivals: &'a Rivals,
    targets: [bool; 3],
    from_refill: OnceCell<Played>,
}

impl<'a> Forecaster<'a> {
    pub(super) fn new(rivals: &'a Rivals, bet: Option<Bet>) -> Self {
        Self { rivals, targets: rivals.possible_targets(bet), from_refill: OnceCell::new() }
    }

    /// The mover's prospects for each finish, when the deck has `cards_left` cards in the
    /// proportions of `shoe`.
    pub(super) fn forecast(&self, shoe: &Shoe, cards_left: usize) -> Finishes<Prospects> {
        let (mut supply, mut hands) = (Supply::new(cards_left), [NONE; 2]);
        let played = (OnceCell::new(), OnceCell::new(), OnceCell::new());
        let played = [&played.0, &played.1, &played.2];
        let mut changes = 0;
        let next_hand = |supply: &Supply, changes: usize| {
            if supply.0[0] > NEGLIGIBLE { played[changes] } else { &self.from_refill }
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
        settle(&hands, &next_hand(&supply, changes).finishes, self.targets)
    }
}

/// The chance of each first and second card.
#[inline(always)]
fn pairs(first: &[f32; 10], second: &[u16; 10], same_cards: bool) -> [[f32; 10]; 10] {
    let each = 1.0 / f32::from(second.iter().sum::<u16>().saturating_sub(same_cards.into()).max(1));
    let mut pairs = [second.map(f32::from); 10];
    for (value, row) in pairs.iter_mut().enumerate() {
        row[value] -= f32::from(same_cards);
        row.iter_mut().for_each(|chance| *chance *= each * first[value]);
    }
    pairs
}

/// There is no fused multiply-add here, so every processor gets the same bits.
#[multiversion(targets("x86_64+avx2"))]
fn play(shoe: &Shoe, supply: &Supply) -> Played {
    let Supply(supply) = supply;
    let (deck, refill) = (shares(&shoe.deck), shares(&shoe.refill));
    let from_deck = pairs(&deck, &shoe.deck, true);
    let (mixed, from_refill) = (pairs(&deck, &shoe.refill, false), pairs(&refill, &shoe.refill, true));
    // By ace and hard total: the chance of that opening, and of it with a third card from the deck.
    let (mut opening, mut with_third) = ([[0.0; 22]; 2], [[0.0; 22]; 2]);
    // How much of that second chance uses up a card of each value.
    let mut held = [[[0.0; 10]; 22]; 2];
    for a in 0..10 {
        for b in 0..10 {
            let (ace, hard) = (usize::from(a == 0 || b == 0), a + b + 2);
            opening[ace][hard] += supply[1] * from_deck[a][b]
                + (supply[0] - supply[1]) * mixed[a][b]
                + (1.0 - supply[0]) * from_refill[a][b];
            with_third[ace][hard] += supply[2] * from_deck[a][b];
            held[ace][hard][a] = 2.0 * supply[2] * from_deck[a][b];
        }
    }
    let counts = shoe.deck.map(f32::from);
    let after_two = 1.0 / shoe.cards_in_deck().saturating_sub(2).max(1) as f32;
    let late = 0.8 * supply[3] + 0.2 * supply[4];
    let late_cards: [f32; 10] = std::array::from_fn(|value| late * deck[value] + (1.0 - late) * refill[value]);

    let (mut finishes, mut first_hits, mut all_hits) = ([NONE; Finish::COUNT], NONE, NONE);
    finishes[Finish::BLACKJACK.index()].fill(std::mem::take(&mut opening[1][11]));
    // The chance of reaching each total by hitting. An ace that can no longer count 11 is forgotten.
    let mut reached = [[NONE; 22]; 2];
    for (hard, ace) in (4..44).map(|state| (state / 2, state % 2 == 1)) {
        if ace && hard > 11 {
            continue;
        }
        let (total, side) = (Total { hard: hard as u8, ace }, usize::from(ace));
        let (opened, by_hitting) = (opening[side][hard], reached[side][hard][usize::from(TURN_ENDS_AT)]);
        let mut hitting = NONE;
        for lane in 0..NONE.len() {
            let here = opened + reached[side][hard][lane];
            hitting[lane] = here * HITS[usize::from(total.value())][lane];
            finishes[usize::from(total.value())][lane] += here - hitting[lane];
        }
        if opened + by_hitting <= 0.0 || total.value() == TURN_ENDS_AT {
            continue;
        }
        add_scaled(&mut first_hits, &HITS[usize::from(total.value())], opened);
        add_scaled(&mut all_hits, &hitting, 1.0);
        let (third, each) = (with_third[side][hard], 1.0 / (opened + by_hitting));
        let chances: [f32; 10] = std::array::from_fn(|value| {
            let from_deck = (third * counts[value] - held[side][hard][value]) * after_two;
            (from_deck + (opened - third) * refill[value] + by_hitting * late_cards[value]) * each
        });
        for (value, &chance) in (1..).zip(&chances).take(21 - hard) {
            let next = total.with(value);
            add_scaled(&mut reached[usize::from(next.is_soft())][usize::from(next.hard)], &hitting, chance);
        }
    }
    let mut bust = NONE.map(|_| 1.0);
    for chances in &finishes {
        add_scaled(&mut bust, chances, -1.0);
    }
    finishes[Finish::BUST.index()] = bust;
    Played { finishes, first_hits, all_hits }
}

#[inline(always)]
fn add_scaled<const N: usize>(sum: &mut [f32; N], terms: &[f32; N], scale: f32) {
    for (sum, term) in sum.iter_mut().zip(terms) {
        *sum += term * scale;
    }
}

/// Joins the rivals' finishes to the dealer's, whose lane is the finish of the target.
#[multiversion(targets("x86_64+avx2"))]
fn settle(hands: &[Lanes; 2], dealer: &Finishes<Lanes>, targets: [bool; 3]) -> Finishes<Prospects> {
    let both = |[a, b]: [[f32; 2]; 2]| [a[0] * b[0], a[0] * b[1], a[1] * b[0], a[1] * b[1]];
    // Against each finish of the dealer, each rival's chance of losing and of winning when not hunted.
    let (mut ignored, mut losing) = ([[[0.0; 2]; 2]; Finish::COUNT], [0.0; 2]);
    for (finish, chances) in ignored.iter_mut().enumerate() {
        losing = [losing[0] + hands[0][finish], losing[1] + hands[1][finish]];
        *chances = losing.map(|losing| [losing, 1.0 - losing]);
    }
    let mut prospects: Finishes<Prospects> = Default::default();
    if targets[0] {
        let mut results = [NONE; 8];
        for (finish, chances) in dealer.iter().enumerate() {
            let [lost, won] = split(chances, finish);
            for (result, chance) in both(ignored[finish]).into_iter().enumerate() {
                add_scaled(&mut results[result], &lost, chance);
                add_scaled(&mut results[4 + result], &won, chance);
            }
        }
        for (mine, prospects) in prospects.iter_mut().enumerate() {
            prospects[0] = std::array::from_fn(|result| results[result][mine]);
        }
    }
    for rival in (0..2).filter(|rival| targets[rival + 1]) {
        // The dealer's play does not depend on the mover, who beats the first so many of its finishes.
        let (mut beaten, mut so_far) = ([[0.0; 4]; Finish::COUNT], [0.0; 4]);
        for (finish, beaten) in beaten.iter_mut().enumerate() {
            let [lost, won] = split(&dealer[finish], finish);
            let (hunted, [first, second]) = ([dot(&hands[rival], &lost), dot(&hands[rival], &won)], ignored[finish]);
            *beaten = so_far;
            add_scaled(&mut so_far, &both(if rival == 0 { [hunted, second] } else { [first, hunted] }), 1.0);
        }
        for (prospects, won) in prospects.iter_mut().zip(beaten) {
            let lost = std::array::from_fn(|result| so_far[result] - won[result]);
            prospects[rival + 1].as_chunks_mut().0.copy_from_slice(&[lost, won]);
        }
    }
    prospects
}

/// The lanes whose finish loses to the dealer's `finish`, and those that beat it.
#[inline(always)]
fn split(chances: &Lanes, finish: usize) -> [Lanes; 2] {
    let (mut lost, mut won) = (NONE, NONE);
    for lane in 0..NONE.len() {
        won[lane] = chances[lane] * WINS[finish][lane];
        lost[lane] = chances[lane] - won[lane];
    }
    [lost, won]
}

#[inline(always)]
fn dot(a: &Lanes, b: &Lanes) -> f32 {
    let sums: [f32; 8] =
        std::array::from_fn(|lane| a[lane] * b[lane] + a[8 + lane] * b[8 + lane] + a[16 + lane] * b[16 + lane]);
    ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]))
}
