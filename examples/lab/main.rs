//! Makes the coaches' data, and takes the measurements that the docs report.
//!
//! `cargo run --release --features lab --example lab -- --help`

mod habits;
mod solitaire;
mod statistics;
mod table;
mod teaching;
mod train;

use clap::Parser;

#[derive(Parser)]
enum Tool {
    /// Train a solitaire network
    Train(train::Args),
    /// Compare the solitaire coach with perfect play, one step outside its exact zone
    Accuracy {
        #[arg(long, default_value_t = 100)]
        positions: u32,
    },
    /// Show what each further card of look-ahead gains in solitaire
    Plies {
        #[arg(long, default_value_t = 100)]
        games: u32,
    },
    /// Compare the forecasts of hands with 2,000 playouts each
    Forecasts {
        #[arg(long, default_value_t = 320)]
        positions: u32,
    },
    /// Count the reasons given for two weak players' mistakes
    Reasons {
        #[arg(long, default_value_t = 300)]
        games: u32,
        /// Print this many of each player's
        #[arg(long, default_value_t = 0)]
        show: usize,
    },
    /// Time solitaire hints, with their reasons and forecasts
    HintTime {
        #[arg(long, default_value_t = 40)]
        games: u32,
    },
    /// Count the habits of the solitaire coach's play
    Habits {
        #[arg(long, default_value_t = 50_000)]
        games: u32,
    },
    /// Measure the table coach's styles of play, and the replies of expert bots
    TableData {
        /// How many rounds each number is an average of
        #[arg(long, default_value_t = 4000)]
        rounds: u32,
        #[arg(long, default_value = "assets/table.data")]
        out: std::path::PathBuf,
    },
    /// Show what the table expert's quick odds cost, by the values of the precise ones
    QuickCost {
        #[arg(long, default_value_t = 15)]
        games: u32,
    },
    /// Compare the table coach's chances with playouts on the real engine
    Odds {
        #[arg(long, value_delimiter = ',', default_value = "random,low-risk,high-risk")]
        bots: Vec<blackjack::table::Bot>,
        #[arg(long, default_value_t = 40)]
        positions: u32,
        #[arg(long, default_value_t = 400_000)]
        playouts: u32,
    },
    /// Time table hints
    TableHintTime {
        #[arg(long, default_value_t = 1)]
        games: u32,
    },
}

/// Runs the tool that the command line names.
fn main() -> anyhow::Result<()> {
    match Tool::parse() {
        Tool::Train(args) => train::run(&args)?,
        Tool::Accuracy { positions } => solitaire::print_accuracy(positions),
        Tool::Plies { games } => solitaire::print_loss_by_depth(games),
        Tool::Forecasts { positions } => teaching::print_forecast_errors(positions),
        Tool::Reasons { games, show } => teaching::print_reason_counts(games, show),
        Tool::HintTime { games } => solitaire::print_hint_times(games),
        Tool::Habits { games } => habits::print_habits(games),
        Tool::TableData { rounds, out } => std::fs::write(out, blackjack::lab::make_table_data(rounds))?,
        Tool::QuickCost { games } => table::print_expert_move_costs(games),
        Tool::Odds { bots, positions, playouts } => table::print_win_chance_errors(&bots, positions, playouts),
        Tool::TableHintTime { games } => table::print_hint_times(games),
    }
    Ok(())
}
