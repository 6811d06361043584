//! `lab train`: makes the weights of a solitaire network.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use blackjack::lab::{self, TrainingSettings};

/// How many games measure the network's mean score for each progress line.
const TEST_GAMES: u64 = 2000;

#[derive(clap::Args)]
pub struct Args {
    /// Train the forecaster of hands, not the value network
    #[arg(long)]
    forecaster: bool,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[arg(long, default_value_t = 1600, default_value_if("forecaster", "true", "400"))]
    rounds: u64,
    /// Games in each round
    #[arg(long, default_value_t = 2000, default_value_if("forecaster", "true", "500"))]
    games: u64,
    /// The peak learning rate
    #[arg(long, default_value_t = 0.002)]
    rate: f64,
    /// Rounds between checkpoints and progress lines
    #[arg(long, default_value_t = 50, value_parser = clap::value_parser!(u64).range(1..))]
    every: u64,
    /// A run carries on from this file if it exists
    #[arg(long, default_value = "solitaire.checkpoint", default_value_if("forecaster", "true", "forecast.checkpoint"))]
    checkpoint: PathBuf,
    #[arg(
        long,
        default_value = "assets/solitaire.weights",
        default_value_if("forecaster", "true", "assets/forecast.weights")
    )]
    out: PathBuf,
}

/// Trains a network and writes its weights file. The run continues from its checkpoint if there is one, and regularly
/// saves a checkpoint and prints its progress.
pub fn run(args: &Args) -> Result<()> {
    let settings = TrainingSettings { seed: args.seed, rounds: args.rounds, games: args.games, rate: args.rate };
    let mut trainer = if args.forecaster { lab::forecast_trainer(settings) } else { lab::value_trainer(settings) };
    if args.checkpoint.exists() {
        let is_resumed = trainer.resume(&fs::read(&args.checkpoint)?).is_ok();
        ensure!(is_resumed, "{} is not a checkpoint of this run", args.checkpoint.display());
    }
    let started = Instant::now();
    while trainer.rounds_done() < args.rounds {
        let error = trainer.train_round();
        if trainer.rounds_done() % args.every == 0 || trainer.rounds_done() == args.rounds {
            replace_file(&args.checkpoint, &trainer.checkpoint())?;
            let round = trainer.rounds_done();
            let seconds = started.elapsed().as_secs();
            let score = trainer.mean_score(TEST_GAMES);
            let score = score.map(|score| format!("  mean score {score:.3}")).unwrap_or_default();
            eprintln!("round {round}/{}  {seconds} s  error {error:.4}{score}", args.rounds);
        }
    }
    replace_file(&args.out, &trainer.weights_file())
}

/// Replaces the file at `path` with `bytes`. They are written to another file that is then renamed, so that an
/// interruption cannot leave half a file.
fn replace_file(path: &Path, bytes: &[u8]) -> Result<()> {
    let partial = path.with_extension("partial");
    fs::write(&partial, bytes).and_then(|()| fs::rename(&partial, path)).with_context(|| path.display().to_string())
}
