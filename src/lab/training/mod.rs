//! Training the solitaire network by self-play.

mod adam;
mod gradient;
mod self_play;

use rayon::prelude::*;

use self::adam::Adam;
use self::self_play::Sample;
use crate::cards::Dice;
use crate::coach::solitaire::network::{Block, HIDDEN, LANES, Network, OUTPUT, SECOND_LAYER};

/// Labelling a position costs far more than learning from it, so each is used several times.
const PASSES: usize = 4;
const BATCH: usize = 256;
const WARM_UP_ROUNDS: f64 = 5.0;

/// What fixes a training run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Schedule {
    /// Seeds the first weights and every game.
    pub seed: u64,
    /// How many rounds of self-play and learning there are.
    pub rounds: u64,
    /// How many games each round plays.
    pub games: u64,
    /// The learning rate at its peak. It falls to zero over the run.
    pub rate: f64,
}

/// A training run. Its result does not depend on the number of threads or on being resumed.
pub struct Trainer {
    schedule: Schedule,
    round: u64,
    network: Network,
    adam: Adam,
}

impl Trainer {
    /// Starts from random weights.
    pub fn new(schedule: Schedule) -> Self {
        let mut dice = Dice::from_seed(schedule.seed);
        let mut network = Network::zeroed();
        for (index, block) in network.0.iter_mut().enumerate() {
            let spread = if index < SECOND_LAYER { 0.04 } else { 0.08 };
            block.0.fill_with(|| (dice.fraction() as f32 * 2.0 - 1.0) * spread);
        }
        // Units start switched on, and half of them pull each way.
        let (biases, outputs) = network.0[OUTPUT].0.split_at_mut(HIDDEN);
        biases.fill(0.5);
        for (unit, weight) in outputs.iter_mut().enumerate() {
            *weight = if unit % 2 == 0 { 0.5 } else { -0.25 };
        }
        Self { schedule, round: 0, network, adam: Adam::new() }
    }

    /// Carries on from [`Self::checkpoint`]. `None` if that is damaged or of another schedule.
    pub fn resume(schedule: Schedule, checkpoint: &[u8]) -> Option<Self> {
        let (round, rest) = checkpoint.strip_prefix(&header(schedule)[..])?.split_first_chunk()?;
        let ([weights, mean, square], []) = rest.as_chunks() else { return None };
        let adam = Adam { mean: from_bytes(mean), square: from_bytes(square) };
        Some(Self { schedule, round: u64::from_le_bytes(*round), network: from_bytes(weights), adam })
    }

    /// Everything that [`Self::resume`] needs.
    pub fn checkpoint(&self) -> Vec<u8> {
        let round = self.round.to_le_bytes().to_vec();
        [header(self.schedule), round, to_bytes(&self.network), to_bytes(&self.adam.mean), to_bytes(&self.adam.square)]
            .concat()
    }

    /// The weights, in the form of `assets/solitaire.weights`.
    pub fn weights(&self) -> Vec<u8> {
        let mut network = self.network.clone();
        for (block, square) in network.0.iter_mut().zip(self.adam.square.0.iter()) {
            // No game has met it, so it is still the noise that it started as.
            if *square == Block::ZERO {
                *block = Block::ZERO;
            }
        }
        network.pack()
    }

    /// How many rounds are done.
    pub fn round(&self) -> u64 {
        self.round
    }

    /// Plays a round of games and learns from them. Returns the root mean square error, in points,
    /// on those games before they were learnt from.
    pub fn train_round(&mut self) -> f64 {
        let mut dice = self.dice(self.round * (self.schedule.games + 1));
        let mut samples: Vec<Sample> = (1..=self.schedule.games)
            .into_par_iter()
            .flat_map_iter(|game| {
                self_play::explore(&self.network, self.dice(self.round * (self.schedule.games + 1) + game))
            })
            .collect();
        let (rate, mut gradient, mut first_pass_error) = (self.rate(), Network::zeroed(), 0.0);
        for pass in 0..PASSES {
            for last in 1..samples.len() {
                samples.swap(last, (dice.fraction() * (last + 1) as f64) as usize);
            }
            for batch in samples.chunks_exact(BATCH) {
                let error = gradient::accumulate(&self.network, batch, &mut gradient);
                self.adam.step(&mut self.network, &mut gradient, rate);
                first_pass_error += if pass == 0 { error } else { 0.0 };
            }
        }
        self.round += 1;
        (first_pass_error / samples.len() as f64).sqrt()
    }

    /// The network's mean score when it plays alone, with the luck of the draw taken out.
    pub fn strength(&self, games: u64) -> f64 {
        let scores = (0..games).into_par_iter().map(|game| self_play::adjusted_score(&self.network, self.dice(!game)));
        scores.collect::<Vec<_>>().iter().sum::<f64>() / games as f64
    }

    fn dice(&self, stream: u64) -> Dice {
        Dice::from_seed((self.schedule.seed << 40 ^ stream).wrapping_mul(0xd134_2543_de82_ef95))
    }

    fn rate(&self) -> f32 {
        let warm_up = ((self.round + 1) as f64 / WARM_UP_ROUNDS).min(1.0);
        let left = 1.0 - self.round as f64 / self.schedule.rounds as f64;
        (self.schedule.rate * warm_up * left * left) as f32
    }
}

fn header(schedule: Schedule) -> Vec<u8> {
    [schedule.seed, schedule.rounds, schedule.games, schedule.rate.to_bits()].map(u64::to_le_bytes).concat()
}

/// A checkpoint keeps every bit of each weight.
fn to_bytes(network: &Network) -> Vec<u8> {
    network.0.iter().flat_map(|block| block.0).flat_map(f32::to_le_bytes).collect()
}

fn from_bytes(bytes: &[u8; (OUTPUT + 1) * LANES * 4]) -> Network {
    let mut network = Network::zeroed();
    for (weight, bytes) in network.0.iter_mut().flat_map(|block| &mut block.0).zip(bytes.as_chunks().0) {
        *weight = f32::from_le_bytes(*bytes);
    }
    network
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn training_learns_and_resumes_exactly() {
        let schedule = Schedule { seed: 5, rounds: 100, games: 60, rate: 0.004 };
        let mut trainer = Trainer::new(schedule);
        let untrained = trainer.strength(100);
        (0..12).for_each(|_| _ = trainer.train_round());
        assert!(trainer.strength(100) > untrained + 5.0);

        let checkpoint = trainer.checkpoint();
        let mut resumed = Trainer::resume(schedule, &checkpoint).unwrap();
        assert_eq!(resumed.train_round(), trainer.train_round());
        assert!(resumed.checkpoint() == trainer.checkpoint());
        assert!(trainer.weights().len() < 300_000, "what no game met is left out");
        assert!(Trainer::resume(Schedule { seed: 6, ..schedule }, &checkpoint).is_none());
        assert!(Trainer::resume(schedule, &checkpoint[..checkpoint.len() - 1]).is_none());
    }
}
