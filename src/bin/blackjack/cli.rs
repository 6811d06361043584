//! The command line.

use std::path::PathBuf;

use blackjack::cards::{Card, Deal, DealNumber, parse_cards};
use blackjack::table::Bot;
use clap::error::ErrorKind;
use clap::{Args, CommandFactory, Parser, Subcommand};

use crate::commands::{analyze, simulate};
use crate::history::GameId;
use crate::session::deals;

const EXAMPLES: &str = "\
Examples:
  blackjack solitaire --daily                 today's deal, the same for everyone
  blackjack table --bots low-risk --coach     learn to beat the dealer
  blackjack review                            what your last game's moves cost
  blackjack web                               play in the browser
  blackjack score < board.txt                 score a full grid
  blackjack simulate table --player expert    measure a strategy";

/// Two blackjack games, with a coach and an arena for bots
#[derive(Parser)]
#[command(name = "blackjack", version, after_help = EXAMPLES, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Place 16 cards on a grid to make nine blackjack hands
    Solitaire(PlayArgs),
    /// Play beside two bots against a dealer who hunts one player
    Table {
        #[command(flatten)]
        play: PlayArgs,
        /// The strategy of both bots: random, low-risk, high-risk or expert
        #[arg(long, value_name = "NAME")]
        bots: Option<Bot>,
    },
    /// Play in the browser
    Web {
        /// The port on 127.0.0.1; 0 takes any free one [default: 2121, or the next that is free]
        #[arg(long, value_name = "N")]
        port: Option<u16>,
        /// Only print the address
        #[arg(long)]
        no_open: bool,
        /// Keep no record of the games
        #[arg(long)]
        no_save: bool,
    },
    /// Carry on with an unfinished game
    Resume {
        /// The game's ID in `history` [default: the latest unfinished game]
        id: Option<GameId>,
        /// Have the coach comment on every move from now on
        #[arg(long)]
        coach: bool,
    },
    /// Go through a game with the coach, and tell skill from luck
    Review {
        /// The game's ID in `history` [default: the latest game]
        id: Option<GameId>,
        /// Check and review an exported game instead; - is standard input
        #[arg(long, value_name = "F", conflicts_with = "id")]
        file: Option<PathBuf>,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// List the games played, the latest first
    History {
        /// List every game, not just the last 20
        #[arg(long)]
        all: bool,
        /// Print every game as JSON
        #[arg(long)]
        json: bool,
    },
    /// Show high scores, the trend, the daily streak and the table record
    Scores,
    /// Print a game as a JSON record that anyone can check
    Export {
        /// The game's ID in `history` [default: the latest game]
        id: Option<GameId>,
    },
    /// Score a full solitaire grid
    #[command(after_help = "Example:\n  blackjack score AS 2C 3C 5C KS  KH 2D 4D 4H AH  7C 7D 7H  10C 7S 4S")]
    Score {
        /// The cards on spots 1 to 16; read from standard input if left out
        cards: Vec<String>,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Ask the coach for the value of every move of a position
    #[command(after_help = analyze::EXAMPLES)]
    Analyze(analyze::Args),
    /// Play many games, to measure strategies and your own bots
    #[command(subcommand, after_help = simulate::EXAMPLES)]
    Simulate(simulate::Args),
    /// Print a completion script for a shell
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub struct PlayArgs {
    /// Play this deal, from 0 to 9007199254740991
    #[arg(long, value_name = "N", group = "cards", allow_negative_numbers = true)]
    deal: Option<DealNumber>,
    /// Play today's deal: the local date as a number
    #[arg(long, group = "cards")]
    daily: bool,
    /// Deal these cards first, as in "KH 3D 10S"; the others follow, shuffled
    #[arg(long, value_name = "CARDS", group = "cards")]
    deck: Option<String>,
    /// With --deck: the deal number that fixes the other cards and the bots' luck
    #[arg(long, value_name = "N", requires = "deck", conflicts_with_all = ["deal", "daily"])]
    shuffle: Option<DealNumber>,
    /// Have the coach comment on every move
    #[arg(long)]
    pub coach: bool,
    /// Keep no record of this game
    #[arg(long)]
    pub no_save: bool,
}

impl PlayArgs {
    pub fn deal(&self) -> anyhow::Result<Deal> {
        let number = match self.deal.or(self.shuffle) {
            Some(number) => number,
            None if self.daily => deals::daily(),
            None => deals::fresh()?,
        };
        let stack = cards_of("--deck", self.deck.as_deref().unwrap_or_default())?;
        Ok(Deal::stacked(number, stack).map_err(|error| bad_usage(format!("--deck: {error}")))?)
    }
}

/// Reads a flag's cards. Clap's own error would repeat the whole list.
pub fn cards_of(flag: &str, text: &str) -> Result<Vec<Card>, clap::Error> {
    parse_cards(text).map_err(|error| bad_usage(format!("{flag}: {error}")))
}

/// An error that ends the program with status 2.
pub fn bad_usage(message: impl std::fmt::Display) -> clap::Error {
    clap::Error::raw(ErrorKind::ValueValidation, message)
}

pub fn definition() -> clap::Command {
    Cli::command()
}
