//! The arena's pace at the table, beside a bare loop that knows only this one case: every seat
//! low-risk, no views, no positions, no statistics.
//!
//! `cargo bench --bench table_pace`

use std::time::Instant;

use blackjack::arena::Simulation;
use blackjack::table::Bot;

const GAMES: u64 = 200_000;
const ROUNDS: u64 = 100;
const REPEATS: usize = 3;

/// Card values, shuffled one draw at a time by a one-multiplication generator.
struct Shoe {
    values: [u32; 52],
    dealt: usize,
    cleared: usize,
    counter: u64,
}

impl Shoe {
    fn roll(&mut self, sides: u64) -> u64 {
        self.counter = self.counter.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let square = u128::from(self.counter) * u128::from(self.counter ^ 0xd134_2543_de82_ef95);
        (u64::from((square >> 64 ^ square) as u32) * sides) >> 32
    }

    fn card(&mut self) -> u32 {
        if self.dealt == 52 {
            self.values.rotate_left(self.cleared);
            self.dealt -= std::mem::take(&mut self.cleared);
        }
        let (top, other) = (self.dealt, self.dealt + self.roll(52 - self.dealt as u64) as usize);
        self.values.swap(top, other);
        self.dealt += 1;
        self.values[top]
    }

    /// Plays a hand to `limit`. Bust is 0 and blackjack 22.
    fn turn(&mut self, limit: u32) -> u32 {
        let best = |sum, lowest| if lowest == 1 && sum <= 11 { sum + 10 } else { sum };
        let opening = [self.card(), self.card()];
        let (mut sum, mut lowest) = (opening[0] + opening[1], opening[0].min(opening[1]));
        if best(sum, lowest) == 21 {
            return 22;
        }
        while best(sum, lowest) < limit {
            let card = self.card();
            (sum, lowest) = (sum + card, lowest.min(card));
        }
        if sum > 21 { 0 } else { best(sum, lowest) }
    }
}

fn bare_loop() -> f64 {
    let values = std::array::from_fn(|card| (card as u32 % 13 + 1).min(10));
    let (mut shoe, mut chips) = (Shoe { values, dealt: 0, cleared: 0, counter: 0 }, 0);
    for _ in 0..GAMES {
        let mut net_wins = [0; 3];
        shoe.dealt = 0;
        for _ in 0..ROUNDS {
            shoe.cleared = shoe.dealt;
            let bets = [(); 3].map(|()| 10 + shoe.roll(41) as i64);
            let totals = [(); 3].map(|()| shoe.turn(17));
            let [a, b, c] = if net_wins.iter().all(|&net| net < 2) { bets } else { net_wins };
            let hunted = totals[if c > a.max(b) { 2 } else { usize::from(b > a) }];
            let dealer = shoe.turn(if hunted == 22 { 17 } else { hunted });
            let results = totals.map(|total| 2 * i64::from(total > dealer) - 1);
            net_wins = [0, 1, 2].map(|seat| net_wins[seat] + results[seat]);
            chips += results[0] * bets[0];
        }
    }
    chips as f64 / (GAMES * ROUNDS) as f64
}

fn arena(threads: usize) -> f64 {
    let simulation = Simulation::table(Bot::LowRisk, ROUNDS).built_in("low-risk").unwrap();
    simulation.games(GAMES).threads(threads).run().unwrap().players()[0].result().mean()
}

fn main() {
    let contenders: [(_, fn() -> f64); 3] =
        [("bare loop", bare_loop), ("arena, 1 thread", || arena(1)), ("arena, 2 threads", || arena(2))];
    let mut paces = [0.0f64; 3];
    // Taking turns, and keeping each one's best, evens out a busy machine.
    for _ in 0..REPEATS {
        for ((name, play), pace) in contenders.iter().zip(&mut paces) {
            let (started, mean) = (Instant::now(), play());
            *pace = pace.max((GAMES * ROUNDS) as f64 / started.elapsed().as_secs_f64() / 1e6);
            assert!((mean + 3.68).abs() < 0.05, "{name} gives {mean} chips a round");
        }
    }
    for ((name, _), pace) in contenders.iter().zip(paces) {
        println!("{name:<18}{pace:>6.1} million rounds a second, {:.2} times the bare loop", pace / paces[0]);
    }
    println!("two threads are {:.2} times one", paces[2] / paces[1]);
}
