//! The `export` command.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use blackjack::history::export::Export;
use blackjack::history::{GameId, GameStore, files, lookup};
use blackjack::wording::count;

use super::with_suggestion;
use crate::host::{self, Purpose};
use crate::whole_file::WholeFile;

#[derive(clap::Args)]
pub struct Args {
    /// The game's ID in `history` [default: the game that you played last]
    #[arg(value_parser = parse_id)]
    id: Option<GameId>,
    /// Export every game, your practice and your lessons, for `import`
    #[arg(long, conflicts_with = "id")]
    all: bool,
    /// Write to this file, and replace it only once the new one is whole
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

/// Parses the ID for `export`. The error helps a user who gave the name of a file instead.
fn parse_id(word: &str) -> Result<GameId, &'static str> {
    word.parse().map_err(|_| "an ID is a number from `blackjack history`; to write to a file, put --output before it")
}

/// Runs the `export` command, which writes one game as a record, or everything as an archive.
pub fn run(args: &Args) -> Result<()> {
    let mut store = host::open_store(if args.all { Purpose::Transfer } else { Purpose::Terminal })?;
    let Some(path) = args.output.as_deref().filter(|path| *path != Path::new("-")) else {
        return check_nothing_left_out(&write_export(&mut store, args, &mut io::stdout())?);
    };
    ensure!(!host::is_database(path), "{} is where your games are saved; choose another file", path.display());
    let cannot_write = || format!("cannot write {}", path.display());
    let mut file = WholeFile::create(path).with_context(cannot_write)?;
    let left_out =
        write_export(&mut store, args, &mut file).with_context(|| format!("{} is unchanged", path.display()))?;

    // An earlier backup may hold the very games that the damage has cost.
    let has_lost_games = args.all && store.take_repair().is_some_and(|repair| repair.has_loss);
    if (has_lost_games || !left_out.is_empty()) && file.replaces_a_file() {
        let other_path = file.keep_beside().with_context(cannot_write)?;
        bail!(
            "some saved games are damaged, so {} is unchanged; the other games are in {}",
            path.display(),
            other_path.display()
        );
    }
    file.finish().with_context(cannot_write)?;
    check_nothing_left_out(&left_out)
}

/// Writes the record or the archive to `out`. Returns the damaged games that an archive had to leave out.
fn write_export(store: &mut GameStore, args: &Args, out: &mut dyn Write) -> Result<Vec<GameId>> {
    if !args.all {
        let key = lookup::game_or_latest(store, args.id).map_err(with_suggestion)?.key;
        writeln!(out, "{}", files::write_record(store.whole_game(key)?))?;
        return Ok(Vec::new());
    }
    let mut export = Export::all(store)?;
    while let Some(piece) = export.next_piece(store)? {
        out.write_all(piece.as_bytes())?;
    }
    Ok(export.damaged().to_vec())
}

fn check_nothing_left_out(damaged: &[GameId]) -> Result<()> {
    if let Some(first) = damaged.first() {
        let games = count(damaged.len() as u64, "damaged game");
        bail!("{games} had to be left out, the first with ID {first}; all others were exported");
    }
    Ok(())
}
