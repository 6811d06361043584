//! Training the solitaire coach's two networks by self-play.
//!
//! Training goes in rounds. A round plays many games, and each state of a game becomes an example with a target value.
//! The examples are shuffled and split into batches. After each batch, the weights move a little towards the targets.

mod adam;
mod forecast_model;
mod self_play;
mod value_model;

use rayon::prelude::*;

use self::adam::Adam;
use crate::cards::Dice;
use crate::coach::assets::DataFile;
use crate::coach::solitaire::block::{Block, LANES};
use crate::coach::solitaire::forecast_network::ForecastNetwork;
use crate::coach::solitaire::packing::pack;
use crate::coach::solitaire::value_network::ValueNetwork;

/// How many times a round learns from each example. Making an example costs far more than learning from it.
const PASSES: usize = 4;
/// How many examples contribute to each change of the weights.
const BATCH_SIZE: usize = 256;
/// How many rounds the learning rate takes to rise at the start of a run.
const WARM_UP_ROUNDS: f64 = 5.0;

/// The settings that completely determine a training run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TrainingSettings {
    /// The seed for the first weights and for every game.
    pub seed: u64,
    /// How many rounds of self-play and learning there are.
    pub rounds: u64,
    /// How many games each round plays.
    pub games: u64,
    /// The learning rate at its peak. It falls to zero over the run.
    pub rate: f64,
}

/// The error for a checkpoint that is damaged, or that belongs to another network or other settings.
#[derive(Debug, PartialEq, Eq)]
pub struct InvalidCheckpoint;

/// A training run. Its result does not depend on the number of threads or on being resumed.
pub trait Trainer {
    /// Restores the run to the point at which [`Self::checkpoint`] returned these bytes.
    fn resume(&mut self, checkpoint: &[u8]) -> Result<(), InvalidCheckpoint>;

    /// The whole state of the run as bytes, from which [`Self::resume`] can continue it.
    fn checkpoint(&self) -> Vec<u8>;

    /// The network's current weights, as the contents of its file in `assets/`.
    fn weights_file(&self) -> Vec<u8>;

    /// How many rounds of training are finished.
    fn rounds_done(&self) -> u64;

    /// Plays a round of games and learns from them. Returns the root mean square error, in points,
    /// on those games before they were learnt from.
    fn train_round(&mut self) -> f64;

    /// The network's mean score over this many `games` without search, with the luck of the draw taken out. Returns
    /// `None` for a network that does not choose moves.
    fn mean_score(&self, games: u64) -> Option<f64>;
}

/// Starts a run that trains the value network from random weights.
pub fn value_trainer(settings: TrainingSettings) -> Box<dyn Trainer> {
    Box::new(TrainingRun::<ValueNetwork>::new(settings))
}

/// Starts a run that trains the forecast network from random weights, on games of the value network that is compiled
/// in.
pub fn forecast_trainer(settings: TrainingSettings) -> Box<dyn Trainer> {
    Box::new(TrainingRun::<ForecastNetwork>::new(settings))
}

/// A network that can be trained. A gradient has one number for each weight, so it is held in a value of the same type.
trait Model: Sync {
    /// A state, with the result that the network should give for it.
    type Example: Send;
    /// The file that holds the network's weights.
    const FILE: DataFile;

    /// A network whose weights are all zero.
    fn zeroed() -> Self;

    /// A network with small random weights, for training to start from.
    fn untrained(dice: &mut Dice) -> Self;

    fn weights(&self) -> &[Block];

    fn weights_mut(&mut self) -> &mut [Block];

    /// Plays one game, and returns a training example for each of its states.
    fn examples_from_game(&self, dice: Dice) -> Vec<Self::Example>;

    /// Adds the gradient of every example in `batch` to `gradient`, and returns the sum of their squared errors.
    fn add_gradient(&self, batch: &[Self::Example], gradient: &mut Self) -> f64;

    /// Plays one game, and returns its score minus the luck of the cards drawn. Returns `None` for a network that does
    /// not choose moves.
    fn score_without_luck(&self, _: Dice) -> Option<f64> {
        None
    }
}

/// Sets every weight in `blocks` to a uniform random number between `-max_size` and `max_size`.
fn fill_with_noise(blocks: &mut [Block], max_size: f32, dice: &mut Dice) {
    for block in blocks {
        for weight in &mut block.0 {
            *weight = (dice.fraction() as f32 * 2.0 - 1.0) * max_size;
        }
    }
}

/// Puts `items` in random order, with a Fisher-Yates shuffle.
fn shuffle<T>(items: &mut [T], dice: &mut Dice) {
    for last in 1..items.len() {
        items.swap(last, (dice.fraction() * (last + 1) as f64) as usize);
    }
}

/// The state of a run that trains a network of type `M`.
struct TrainingRun<M> {
    settings: TrainingSettings,
    rounds_done: u64,
    model: M,
    adam: Adam,
}

impl<M: Model> TrainingRun<M> {
    /// Starts a run from random weights.
    fn new(settings: TrainingSettings) -> Self {
        let model = M::untrained(&mut Dice::from_seed(settings.seed));
        Self { settings, rounds_done: 0, adam: Adam::new(model.weights().len()), model }
    }

    /// The random numbers of one numbered `stream` of this run. Each game has a stream of its own, so the order in
    /// which threads play the games does not matter.
    fn dice_for_stream(&self, stream: u64) -> Dice {
        /// Multiplying by a large odd number spreads neighbouring seeds far apart.
        const SCRAMBLE: u64 = 0xd134_2543_de82_ef95;
        /// The run's seed goes above the bits that the streams of training games use.
        const SEED_SHIFT: u32 = 40;
        Dice::from_seed(((self.settings.seed << SEED_SHIFT) ^ stream).wrapping_mul(SCRAMBLE))
    }

    /// The learning rate for the next round. It rises over the first few rounds, and falls to zero by the end of the
    /// run.
    fn learning_rate(&self) -> f32 {
        let warm_up = ((self.rounds_done + 1) as f64 / WARM_UP_ROUNDS).min(1.0);
        let share_left = 1.0 - self.rounds_done as f64 / self.settings.rounds as f64;
        (self.settings.rate * warm_up * share_left * share_left) as f32
    }

    /// The run's settings as bytes. A checkpoint starts with them, so that it cannot be resumed with other settings.
    fn checkpoint_header(&self) -> Vec<u8> {
        let TrainingSettings { seed, rounds, games, rate } = self.settings;
        [seed, rounds, games, rate.to_bits()].map(u64::to_le_bytes).concat()
    }
}

impl<M: Model> Trainer for TrainingRun<M> {
    /// Restores the number of rounds done, the weights and the optimiser's state from `checkpoint`. Changes nothing if
    /// the checkpoint has other settings or the wrong length.
    fn resume(&mut self, checkpoint: &[u8]) -> Result<(), InvalidCheckpoint> {
        let body = checkpoint.strip_prefix(&self.checkpoint_header()[..]).ok_or(InvalidCheckpoint)?;
        let (rounds_done, floats) = body.split_first_chunk().ok_or(InvalidCheckpoint)?;
        let lists = [self.model.weights_mut(), &mut self.adam.mean, &mut self.adam.mean_square];
        let block_count: usize = lists.iter().map(|blocks| blocks.len()).sum();
        if floats.len() != block_count * LANES * size_of::<f32>() {
            return Err(InvalidCheckpoint);
        }
        for (float, bytes) in lists.into_iter().flatten().flat_map(|block| &mut block.0).zip(floats.as_chunks().0) {
            *float = f32::from_le_bytes(*bytes);
        }
        self.rounds_done = u64::from_le_bytes(*rounds_done);
        Ok(())
    }

    /// Encodes the run's settings, the number of rounds done, the weights and the optimiser's state, in that order.
    fn checkpoint(&self) -> Vec<u8> {
        let blocks = [self.model.weights(), &self.adam.mean, &self.adam.mean_square].into_iter().flatten();
        let floats = blocks.flat_map(|block| block.0).flat_map(f32::to_le_bytes);
        self.checkpoint_header().into_iter().chain(self.rounds_done.to_le_bytes()).chain(floats).collect()
    }

    /// Packs the weights as the contents of their file in `assets/`. A block that training never changed still holds
    /// its random start, so it is written as zeros, which take almost no space.
    fn weights_file(&self) -> Vec<u8> {
        let mut blocks = self.model.weights().to_vec();
        for (block, mean_square) in blocks.iter_mut().zip(&self.adam.mean_square) {
            if *mean_square == Block::ZERO {
                *block = Block::ZERO;
            }
        }
        M::FILE.with_header(pack(&blocks))
    }

    fn rounds_done(&self) -> u64 {
        self.rounds_done
    }

    /// Plays a round of games in parallel, and learns from their examples in several shuffled passes. Returns the root
    /// mean square error of the first pass.
    fn train_round(&mut self) -> f64 {
        // A round has one stream of random numbers for shuffling, and then one for each game.
        let first_stream = self.rounds_done * (self.settings.games + 1);
        let mut dice = self.dice_for_stream(first_stream);
        let games = (1..=self.settings.games).into_par_iter();
        let mut examples: Vec<_> = games
            .flat_map_iter(|game| self.model.examples_from_game(self.dice_for_stream(first_stream + game)))
            .collect();

        let learning_rate = self.learning_rate();
        let mut gradient = M::zeroed();
        let mut first_pass_errors = 0.0;
        for pass in 0..PASSES {
            shuffle(&mut examples, &mut dice);
            for batch in examples.chunks_exact(BATCH_SIZE) {
                let squared_errors = self.model.add_gradient(batch, &mut gradient);
                adam::update_weights(&mut self.adam, self.model.weights_mut(), gradient.weights_mut(), learning_rate);
                if pass == 0 {
                    first_pass_errors += squared_errors;
                }
            }
        }
        self.rounds_done += 1;
        (first_pass_errors / examples.len() as f64).sqrt()
    }

    /// Plays this many test `games` in parallel, and returns their mean score with the luck taken out. Returns `None`
    /// for a network that does not choose moves.
    fn mean_score(&self, games: u64) -> Option<f64> {
        // Test games count their streams down from the top, so that they are not games which training has played.
        let play = |game| self.model.score_without_luck(self.dice_for_stream(u64::MAX - game));
        let scores: Vec<f64> = (0..games).into_par_iter().map(play).collect::<Option<_>>()?;
        Some(scores.iter().sum::<f64>() / games as f64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::coach::solitaire::state::BoardState;

    const SETTINGS: TrainingSettings = TrainingSettings { seed: 5, rounds: 100, games: 60, rate: 0.004 };

    #[test]
    fn training_learns_and_resumes_exactly() {
        let mut trainer = value_trainer(SETTINGS);
        let untrained_score = trainer.mean_score(100).unwrap();
        for _ in 0..12 {
            trainer.train_round();
        }
        assert!(trainer.mean_score(100).unwrap() > untrained_score + 5.0);

        let checkpoint = trainer.checkpoint();
        let mut resumed = value_trainer(SETTINGS);
        assert_eq!(resumed.resume(&checkpoint), Ok(()));
        assert_eq!(resumed.train_round(), trainer.train_round());
        assert!(resumed.checkpoint() == trainer.checkpoint());
        assert!(trainer.weights_file().len() < 300_000, "blocks that no game used are left out");

        let other_settings = TrainingSettings { seed: 6, ..SETTINGS };
        assert_eq!(value_trainer(other_settings).resume(&checkpoint), Err(InvalidCheckpoint));
        assert_eq!(forecast_trainer(SETTINGS).resume(&checkpoint), Err(InvalidCheckpoint));
        assert_eq!(resumed.resume(&checkpoint[..checkpoint.len() - 1]), Err(InvalidCheckpoint));
    }

    #[test]
    #[ignore = "slow"]
    fn the_forecast_network_learns_the_expected_score_of_an_empty_board() {
        let expected_score =
            |network: &ForecastNetwork| network.line_points(&BoardState::start(), 0).iter().sum::<f32>();
        let mut run = TrainingRun::<ForecastNetwork>::new(SETTINGS);
        assert!(expected_score(&run.model) < 10.0);
        for _ in 0..40 {
            run.train_round();
        }
        let score = expected_score(&run.model);
        assert!((score - 44.0).abs() < 6.0, "{score}");
    }
}
