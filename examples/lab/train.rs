//! `lab train`: makes the weights of a solitaire network.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use blackjack::lab::{self, Schedule};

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

pub fn run(args: &Args) -> Result<()> {
    let schedule = Schedule { seed: args.seed, rounds: args.rounds, games: args.games, rate: args.rate };
    let mut trainer = if args.forecaster { lab::forecast_trainer(schedule) } else { lab::value_trainer(schedule) };
    if args.checkpoint.exists() {
        let is_resumed = trainer.resume(&fs::read(&args.checkpoint)?);
        ensure!(is_resumed, "{} is not a checkpoint of this run", args.checkpoint.display());
    }
    let started = Instant::now();
    while trainer.round() < args.rounds {
        let error = trainer.train_round();
        if trainer.round() % args.every == 0 || trainer.round() == args.rounds {
            replace(&args.checkpoint, &trainer.checkpoint())?;
            let (round, seconds, score) = (trainer.round(), started.elapsed().as_secs(), trainer.strength(2000));
            let score = score.map(|score| format!("  mean score {score:.3}")).unwrap_or_default();
            eprintln!("round {round}/{}  {seconds} s  error {error:.4}{score}", args.rounds);
        }
    }
    replace(&args.out, &trainer.weights())
}

/// Writes beside the file first, so that an interruption cannot leave half of one.
fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let partial = path.with_extension("partial");
    fs::write(&partial, bytes).and_then(|()| fs::rename(&partial, path)).with_context(|| path.display().to_string())
}
