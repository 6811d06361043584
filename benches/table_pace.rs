//! Compares the arena's speed at the table with that of a bare loop. The bare loop handles only one case, in which
//! every seat plays `low-risk`, and it has no views, positions or statistics.
//!
//! `cargo bench --bench table_pace`

use std::time::Instant;

use blackjack::arena::Simulation;
use blackjack::table::Bot;

const GAMES: u64 = 200_000;
const ROUNDS: u64 = 100;
const REPEATS: usize = 3;

const DECK_SIZE: usize = 52;
/// The result of a bust hand, which is below every total.
const BUST: u32 = 0;
/// The result of a blackjack, which is above every total.
const BLACKJACK: u32 = 22;
/// The total on which a `low-risk` bot holds. The dealer also holds on it against a blackjack.
const HOLDS_ON: u32 = 17;
/// The chips that a `low-risk` player wins in an average round beside two others.
const EXPECTED_CHIPS: f64 = -3.68;

/// The bare loop's deck. It holds only card values, and is shuffled one card at a time as it is dealt.
struct BareDeck {
    values: [u32; DECK_SIZE],
    /// How many of `values`, from the start, have been dealt.
    dealt: usize,
    /// How many of the dealt cards belong to earlier rounds, and so can be shuffled back in.
    discarded: usize,
    /// The state of the random number generator.
    counter: u64,
}

impl BareDeck {
    /// A random number from 0 to `bound - 1`, from a very fast generator that mixes a counter with one multiplication.
    fn random_below(&mut self, bound: u64) -> u64 {
        self.counter = self.counter.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let product = u128::from(self.counter) * u128::from(self.counter ^ 0xd134_2543_de82_ef95);
        (u64::from((product >> 64 ^ product) as u32) * bound) >> 32
    }

    /// Deals a random card and returns its value. If the deck is empty, the cards of earlier rounds are put back first.
    fn deal_card(&mut self) -> u32 {
        if self.dealt == DECK_SIZE {
            self.values.rotate_left(self.discarded);
            self.dealt -= std::mem::take(&mut self.discarded);
        }
        let top = self.dealt;
        let other = top + self.random_below((DECK_SIZE - top) as u64) as usize;
        self.values.swap(top, other);
        self.dealt += 1;
        self.values[top]
    }

    /// Deals a hand that hits while its total is below `limit`. Returns its total, or [`BUST`] or [`BLACKJACK`].
    fn deal_hand(&mut self, limit: u32) -> u32 {
        // The hand has an ace if its lowest card is 1.
        let total = |sum, lowest| if lowest == 1 && sum <= 11 { sum + 10 } else { sum };
        let first = self.deal_card();
        let second = self.deal_card();
        let mut sum = first + second;
        let mut lowest = first.min(second);
        if total(sum, lowest) == 21 {
            return BLACKJACK;
        }
        while total(sum, lowest) < limit {
            let card = self.deal_card();
            sum += card;
            lowest = lowest.min(card);
        }
        if sum > 21 { BUST } else { total(sum, lowest) }
    }

    /// A `low-risk` bot's bet: 10 to 50 chips, all equally likely.
    fn random_bet(&mut self) -> i64 {
        10 + self.random_below(41) as i64
    }
}

/// Plays all the games without the library, and returns the first seat's mean chips a round.
fn play_in_bare_loop() -> f64 {
    let values = std::array::from_fn(|card| (card as u32 % 13 + 1).min(10));
    let mut deck = BareDeck { values, dealt: 0, discarded: 0, counter: 0 };
    let mut chips = 0;
    for _ in 0..GAMES {
        let mut net_wins = [0; 3];
        deck.dealt = 0;
        for _ in 0..ROUNDS {
            deck.discarded = deck.dealt;
            let bets: [i64; 3] = std::array::from_fn(|_| deck.random_bet());
            let hands: [u32; 3] = std::array::from_fn(|_| deck.deal_hand(HOLDS_ON));
            // The dealer targets the highest bidder, or the top winner once someone has 2 net wins. Ties go to the
            // earlier seat.
            let [first, second, third] = if net_wins.iter().all(|&net| net < 2) { bets } else { net_wins };
            let target = hands[if third > first.max(second) { 2 } else { usize::from(second > first) }];
            let dealer = deck.deal_hand(if target == BLACKJACK { HOLDS_ON } else { target });
            // A win is 1 and a loss is -1.
            let results = hands.map(|hand| 2 * i64::from(hand > dealer) - 1);
            net_wins = [0, 1, 2].map(|seat| net_wins[seat] + results[seat]);
            chips += results[0] * bets[0];
        }
    }
    chips as f64 / (GAMES * ROUNDS) as f64
}

/// Plays all the games in the arena with this many threads, and returns the first seat's mean chips a round.
fn play_in_arena(threads: usize) -> f64 {
    let simulation = Simulation::table(Bot::LowRisk, ROUNDS).built_in("low-risk").unwrap();
    simulation.games(GAMES).threads(threads).run().unwrap().players()[0].result().mean()
}

/// Times the bare loop and the arena, checks that they get the same result, and prints their speeds.
fn main() {
    let methods: [(_, fn() -> f64); 3] = [
        ("bare loop", play_in_bare_loop),
        ("arena, 1 thread", || play_in_arena(1)),
        ("arena, 2 threads", || play_in_arena(2)),
    ];
    // The best speed of each method, in millions of rounds a second.
    let mut paces = [0.0f64; 3];
    // The methods take turns and each one's best speed counts, so that a busy machine distorts the comparison less.
    for _ in 0..REPEATS {
        for ((name, play), pace) in methods.iter().zip(&mut paces) {
            let started = Instant::now();
            let mean = play();
            *pace = pace.max((GAMES * ROUNDS) as f64 / started.elapsed().as_secs_f64() / 1e6);
            assert!((mean - EXPECTED_CHIPS).abs() < 0.05, "{name} gives {mean} chips a round");
        }
    }
    for ((name, _), pace) in methods.iter().zip(paces) {
        println!("{name:<18}{pace:>6.1} million rounds a second, {:.2} times the bare loop", pace / paces[0]);
    }
    println!("two threads are {:.2} times one", paces[2] / paces[1]);
}
