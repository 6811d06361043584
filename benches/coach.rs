//! Measures the speed of the coaches.
//!
//! `cargo bench --features criterion --bench coach`

use std::hint::black_box;

use blackjack::arena::Simulation;
use blackjack::cards::DealNumber;
use blackjack::lab::Instructions;
use blackjack::solitaire::{Game, Position};
use blackjack::table::Bot;
use blackjack::{coach, lab};
use criterion::{Criterion, Throughput, criterion_group, criterion_main};

/// Every position of ten solitaire games of the `fast` player.
fn sample_positions() -> Vec<Position> {
    let mut positions = Vec::new();
    for deal in 0..10u32 {
        let mut game = Game::from(DealNumber::from(deal));
        while let Some(position) = game.position() {
            game.apply(lab::network_move(&position)).unwrap();
            positions.push(position);
        }
    }
    positions
}

/// Times the value network with the fastest instructions and with the portable ones, after checking that both agree.
fn time_network(criterion: &mut Criterion) {
    let positions = sample_positions();
    let sum_of_values = |instructions| {
        positions.iter().map(|position| lab::best_network_value(black_box(position), instructions)).sum::<f32>()
    };
    assert!((sum_of_values(Instructions::Portable) - sum_of_values(Instructions::Fastest)).abs() < 0.05);
    let mut group = criterion.benchmark_group("rate every move of a position");
    group.throughput(Throughput::Elements(positions.len() as u64));
    group.bench_function("best instructions", |bencher| bencher.iter(|| sum_of_values(Instructions::Fastest)));
    group.bench_function("portable", |bencher| bencher.iter(|| sum_of_values(Instructions::Portable)));
}

/// Times the `fast` solitaire player and the `expert` table player on one thread, and checks that both still play well.
fn time_players(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("one thread");
    group.sample_size(10).throughput(Throughput::Elements(2000));
    let fast = Simulation::solitaire().built_in("fast").unwrap().games(2000).threads(1);
    group.bench_function("solitaire games, fast", |bencher| {
        bencher.iter(|| assert!(fast.run().unwrap().players()[0].result().mean() > coach::solitaire::par() - 1.0));
    });
    let expert = Simulation::table(Bot::LowRisk, 100).built_in("expert").unwrap().games(100).threads(1);
    group.throughput(Throughput::Elements(10_000)).bench_function("table rounds, expert", |bencher| {
        bencher.iter(|| assert!(expert.run().unwrap().players()[0].result().mean() > 2.0));
    });
}

criterion_group!(benches, time_network, time_players);
criterion_main!(benches);
