//! The coaches' speed.
//!
//! `cargo bench --features criterion --bench coach`

use std::hint::black_box;

use blackjack::arena::Simulation;
use blackjack::cards::DealNumber;
use blackjack::solitaire::{Game, Position};
use blackjack::table::Bot;
use blackjack::{coach, lab};
use criterion::{Criterion, Throughput, criterion_group, criterion_main};

/// Every position of ten games.
fn positions() -> Vec<Position> {
    let play = |deal: u32| {
        let mut game = Game::from(DealNumber::from(deal));
        std::iter::from_fn(move || game.position().inspect(|position| game.apply(lab::network_move(position)).unwrap()))
    };
    (0..10).flat_map(play).collect()
}

fn network(criterion: &mut Criterion) {
    let positions = positions();
    let total = |portable| positions.iter().map(|position| lab::evaluate(black_box(position), portable)).sum::<f32>();
    assert!((total(true) - total(false)).abs() < 0.05);
    let mut group = criterion.benchmark_group("rate every move of a position");
    group.throughput(Throughput::Elements(positions.len() as u64));
    group.bench_function("best instructions", |bencher| bencher.iter(|| total(false)));
    group.bench_function("portable", |bencher| bencher.iter(|| total(true)));
}

fn players(criterion: &mut Criterion) {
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

criterion_group!(benches, network, players);
criterion_main!(benches);
