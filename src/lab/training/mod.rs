//! Training the solitaire coach's two networks by self-play.

mod adam;
mod hands;
mod self_play;
mod values;

use rayon::prelude::*;

use self::adam::Adam;
use crate::cards::Dice;
use crate::coach::assets::Asset;
use crate::coach::solitaire::forecaster::Forecaster;
use crate::coach::solitaire::network::{Block, LANES, Network};
use crate::coach::solitaire::packing::pack;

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
pub trait Trainer {
    /// Carries on from [`Self::checkpoint`]. False if that is damaged, or of another network or schedule.
    fn resume(&mut self, checkpoint: &[u8]) -> bool;

    /// Everything that [`Self::resume`] needs.
    fn checkpoint(&self) -> Vec<u8>;

    /// The weights, in the form of the files in `assets/`.
    fn weights(&self) -> Vec<u8>;

    /// How many rounds are done.
    fn round(&self) -> u64;

    /// Plays a round of games and learns from them. Returns the root mean square error, in points,
    /// on those games before they were learnt from.
    fn train_round(&mut self) -> f64;

    /// The network's mean score when it plays alone, with the luck of the draw taken out, if it can play.
    fn strength(&self, games: u64) -> Option<f64>;
}

/// Trains the value network from random weights.
pub fn value_trainer(schedule: Schedule) -> Box<dyn Trainer> {
    Box::new(Run::<Network>::new(schedule))
}

/// Trains the forecaster from random weights, on the play of the value network that is compiled in.
pub fn forecast_trainer(schedule: Schedule) -> Box<dyn Trainer> {
    Box::new(Run::<Forecaster>::new(schedule))
}

/// A network that can be trained. A gradient has the same shape.
trait Model: Sync {
    type Sample: Send;
    /// The file that holds its weights.
    const ASSET: Asset;

    fn zeroed() -> Self;
    fn untrained(dice: &mut Dice) -> Self;
    fn blocks(&self) -> &[Block];
    fn blocks_mut(&mut self) -> &mut [Block];

    /// Plays one game, and says what each of its states should be rated.
    fn label_game(&self, dice: Dice) -> Vec<Self::Sample>;

    /// Adds the batch's gradient to `gradient`, and returns its summed squared error.
    fn accumulate(&self, batch: &[Self::Sample], gradient: &mut Self) -> f64;

    /// One game's score less its luck, if this network chooses moves.
    fn play_game(&self, _: Dice) -> Option<f64> {
        None
    }
}

fn fill_with_noise(blocks: &mut [Block], spread: f32, dice: &mut Dice) {
    for block in blocks {
        block.0.fill_with(|| (dice.fraction() as f32 * 2.0 - 1.0) * spread);
    }
}

struct Run<M> {
    schedule: Schedule,
    round: u64,
    model: M,
    adam: Adam,
}

impl<M: Model> Run<M> {
    fn new(schedule: Schedule) -> Self {
        let model = M::untrained(&mut Dice::from_seed(schedule.seed));
        Self { schedule, round: 0, adam: Adam::new(model.blocks().len()), model }
    }

    fn dice(&self, stream: u64) -> Dice {
        Dice::from_seed((self.schedule.seed << 40 ^ stream).wrapping_mul(0xd134_2543_de82_ef95))
    }

    fn rate(&self) -> f32 {
        let warm_up = ((self.round + 1) as f64 / WARM_UP_ROUNDS).min(1.0);
        let left = 1.0 - self.round as f64 / self.schedule.rounds as f64;
        (self.schedule.rate * warm_up * left * left) as f32
    }

    fn header(&self) -> Vec<u8> {
        let Schedule { seed, rounds, games, rate } = self.schedule;
        [seed, rounds, games, rate.to_bits()].map(u64::to_le_bytes).concat()
    }
}

impl<M: Model> Trainer for Run<M> {
    fn resume(&mut self, checkpoint: &[u8]) -> bool {
        let size = 3 * self.model.blocks().len() * LANES * size_of::<f32>();
        let parts = checkpoint.strip_prefix(&self.header()[..]).and_then(<[u8]>::split_first_chunk);
        let Some((round, floats)) = parts.filter(|(_, floats)| floats.len() == size) else { return false };
        let blocks = [self.model.blocks_mut(), &mut self.adam.mean, &mut self.adam.square].into_iter().flatten();
        for (float, bytes) in blocks.flat_map(|block| &mut block.0).zip(floats.as_chunks().0) {
            *float = f32::from_le_bytes(*bytes);
        }
        self.round = u64::from_le_bytes(*round);
        true
    }

    fn checkpoint(&self) -> Vec<u8> {
        let blocks = [self.model.blocks(), &self.adam.mean, &self.adam.square].into_iter().flatten();
        let floats = blocks.flat_map(|block| block.0).flat_map(f32::to_le_bytes);
        self.header().into_iter().chain(self.round.to_le_bytes()).chain(floats).collect()
    }

    fn weights(&self) -> Vec<u8> {
        // A block that no game has met is still the noise that it started as.
        let learnt = |(block, square): (&Block, &Block)| if *square == Block::ZERO { Block::ZERO } else { *block };
        M::ASSET.with_header(pack(&self.model.blocks().iter().zip(&self.adam.square).map(learnt).collect::<Vec<_>>()))
    }

    fn round(&self) -> u64 {
        self.round
    }

    fn train_round(&mut self) -> f64 {
        let first_stream = self.round * (self.schedule.games + 1);
        let mut dice = self.dice(first_stream);
        let games = (1..=self.schedule.games).into_par_iter();
        let mut samples: Vec<_> =
            games.flat_map_iter(|game| self.model.label_game(self.dice(first_stream + game))).collect();
        let (rate, mut gradient, mut first_pass_error) = (self.rate(), M::zeroed(), 0.0);
        for pass in 0..PASSES {
            for last in 1..samples.len() {
                samples.swap(last, (dice.fraction() * (last + 1) as f64) as usize);
            }
            for batch in samples.chunks_exact(BATCH) {
                let error = self.model.accumulate(batch, &mut gradient);
                self.adam.step(self.model.blocks_mut(), gradient.blocks_mut(), rate);
                first_pass_error += if pass == 0 { error } else { 0.0 };
            }
        }
        self.round += 1;
        (first_pass_error / samples.len() as f64).sqrt()
    }

    fn strength(&self, games: u64) -> Option<f64> {
        let scores = (0..games).into_par_iter().map(|game| self.model.play_game(self.dice(!game)));
        Some(scores.collect::<Option<Vec<_>>>()?.iter().sum::<f64>() / games as f64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::coach::solitaire::state::State;

    const SCHEDULE: Schedule = Schedule { seed: 5, rounds: 100, games: 60, rate: 0.004 };

    #[test]
    fn training_learns_and_resumes_exactly() {
        let mut trainer = value_trainer(SCHEDULE);
        let untrained = trainer.strength(100).unwrap();
        (0..12).for_each(|_| _ = trainer.train_round());
        assert!(trainer.strength(100).unwrap() > untrained + 5.0);

        let (checkpoint, mut resumed) = (trainer.checkpoint(), value_trainer(SCHEDULE));
        assert!(resumed.resume(&checkpoint));
        assert_eq!(resumed.train_round(), trainer.train_round());
        assert!(resumed.checkpoint() == trainer.checkpoint());
        assert!(trainer.weights().len() < 300_000, "what no game met is left out");
        assert!(!value_trainer(Schedule { seed: 6, ..SCHEDULE }).resume(&checkpoint));
        assert!(!forecast_trainer(SCHEDULE).resume(&checkpoint));
        assert!(!resumed.resume(&checkpoint[..checkpoint.len() - 1]));
    }

    #[test]
    #[ignore = "slow"]
    fn the_forecaster_learns_what_the_first_cards_lead_to() {
        let mut run = Run::<Forecaster>::new(SCHEDULE);
        let total = |run: &Run<Forecaster>| run.model.ahead(&State::start(), 0).iter().sum::<f32>();
        assert!(total(&run) < 10.0);
        (0..40).for_each(|_| _ = run.train_round());
        assert!((total(&run) - 44.0).abs() < 6.0, "{}", total(&run));
    }
}
