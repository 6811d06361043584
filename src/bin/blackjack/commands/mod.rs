//! What each command does.

pub mod analyze;
mod past;
mod play;
mod score;
pub mod simulate;

use std::io::{self, Write};

use anyhow::Result;
use clap::Parser;

use crate::cli::{self, Cli, Command};
use crate::terminal::{Console, menu};

pub fn run(cli: Cli) -> Result<()> {
    match cli.command {
        None => open_menu(),
        Some(Command::Solitaire(args)) => play::solitaire(&args),
        Some(Command::Table { play, bots }) => play::table(&play, bots),
        Some(Command::Score { cards, json }) => score::run(&cards, json),
        Some(Command::Analyze(args)) => analyze::run(&args),
        Some(Command::Simulate(args)) => simulate::run(&args),
        Some(Command::Web { port, no_open, no_save }) => crate::web::serve(port, !no_open, !no_save),
        Some(Command::Resume { id, coach }) => play::resume(id, coach),
        Some(Command::History { all, json }) => past::history(all, json),
        Some(Command::Scores) => past::scores(),
        Some(Command::Review { id, file, json }) => past::review(id, file.as_deref(), json),
        Some(Command::Export { id }) => past::export(id),
        Some(Command::Completions { shell }) => {
            // Written straight to a closed pipe, the generator would panic.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut cli::definition(), "blackjack", &mut script);
            Ok(io::stdout().write_all(&script)?)
        }
    }
}

fn open_menu() -> Result<()> {
    let mut console = Console::new();
    if !console.is_live() {
        return Ok(cli::definition().print_help()?);
    }
    let Some(line) = menu::choose(&mut console)? else { return Ok(()) };
    drop(console);
    run(Cli::try_parse_from(["blackjack"].into_iter().chain(line.split(' ')))?)
}

/// Prints `value` as one line of JSON, at once.
fn print_json(value: &impl serde::Serialize) -> Result<()> {
    Ok(writeln!(io::stdout(), "{}", serde_json::to_string(value)?)?)
}
