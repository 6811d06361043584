//! The `delete` command.

use anyhow::{Result, bail};

use blackjack::history::{GameId, GameKey, captions, lookup};

use super::with_suggestion;
use crate::host::{self, Purpose};
use crate::terminal::{Console, InputEnded};

#[derive(clap::Args)]
pub struct Args {
    /// The game's ID, as `blackjack history` shows it
    #[arg(required_unless_present = "all")]
    id: Option<GameId>,
    /// Delete all your games, and your progress in practice and lessons
    #[arg(long, conflicts_with = "id")]
    all: bool,
    /// Delete without asking for confirmation
    #[arg(long, short)]
    yes: bool,
}

/// Runs the `delete` command, which asks and then deletes one game or everything.
pub fn run(args: &Args) -> Result<()> {
    let mut store = host::open_store(Purpose::Terminal)?;
    let mut console = Console::new();
    let (target, warning) = match args.id {
        Some(id) => {
            let entry = lookup::entry(&mut store, GameKey::Id(id)).map_err(with_suggestion)?;
            (format!("game {id}"), captions::before_deleting(&entry))
        }
        None => ("everything".into(), captions::BEFORE_DELETING_EVERYTHING.into()),
    };
    if !args.yes {
        match console.confirm(&warning, &format!("Delete {target}?")) {
            Ok(true) => {}
            Ok(false) => return Ok(console.print_line("Nothing was deleted.")?),
            Err(error) if error.is::<InputEnded>() => {
                bail!("nothing was deleted, because the question got no answer. Answer yes, or add --yes")
            }
            Err(error) => return Err(error),
        }
    }
    match args.id {
        Some(id) => store.delete(GameKey::Id(id)).map_err(with_suggestion)?,
        None => store.delete_everything()?,
    }
    Ok(console.print_line(format!("Deleted {target}."))?)
}
