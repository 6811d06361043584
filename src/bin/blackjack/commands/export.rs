//! The `export` command.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use blackjack::history::export::{self, Export};
use blackjack::history::files::{self, GamesFile};
use blackjack::history::{GameId, GameStore, captions, lookup};
use blackjack::wording::count;

use super::with_suggestion;
use crate::host::{self, Purpose};
use crate::input;
use crate::whole_file::WholeFile;

#[derive(clap::Args)]
pub struct Args {
    /// The game's ID, as `blackjack history` shows it [default: the game that you played last]
    #[arg(value_parser = parse_id)]
    id: Option<GameId>,
    /// Export all your games, and your progress in practice and lessons. `blackjack import` reads this backup
    #[arg(long, conflicts_with = "id")]
    all: bool,
    /// Write to this file instead of standard output. If the export fails, an existing file is not changed
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

/// Parses the ID for `export`. The error helps a user who gave the name of a file instead.
fn parse_id(word: &str) -> Result<GameId, &'static str> {
    word.parse().map_err(
        |_| "a game's ID is a number from `blackjack history`. To write to a file, put --output before the file's name",
    )
}

/// Runs the `export` command, which writes one game as a record, or everything as an archive.
pub fn run(args: &Args) -> Result<()> {
    let mut store = host::open_store(if args.all { Purpose::Transfer } else { Purpose::Terminal })?;
    let left_out = match args.output.as_deref() {
        Some(path) if path != Path::new("-") => export_to_file(&mut store, args, path)?,
        _ => write_export(&mut store, args, &mut io::stdout())?,
    };
    if !left_out.is_empty() {
        bail!("{}", captions::left_out_of_export(&left_out));
    }
    ensure!(
        !args.all || !host::has_unsaved_files(),
        "the export is incomplete: it does not have the games in the unsaved-*.json files, which could not be imported"
    );
    Ok(())
}

/// Writes the export to the file at `path`, and returns the damaged games that were left out. An older file is not
/// replaced if the new file lacks any game, because the older file may hold the only copy of that game.
fn export_to_file(store: &mut GameStore, args: &Args, path: &Path) -> Result<Vec<GameId>> {
    let name = path.display();
    ensure!(!host::is_database(path), "{name} is where your games are saved; choose another file");
    let cannot_write = || format!("cannot write {name}");
    let mut file = WholeFile::create(path).with_context(cannot_write)?;
    let left_out = write_export(store, args, &mut file).with_context(|| format!("{name} is unchanged"))?;

    let is_replacing = file.replaces_a_file();
    let only_in_old_file = if is_replacing { count_games_only_in(path, store, args)? } else { 0 };
    if !is_replacing || (left_out.is_empty() && only_in_old_file == 0) {
        file.finish().with_context(cannot_write)?;
        return Ok(left_out);
    }
    let games = count(only_in_old_file as u64, "game");
    let reason = if !left_out.is_empty() {
        captions::left_out_of_export(&left_out)
    } else if args.all {
        format!(
            "The old file has {games} that the new export does not have. Import the old file first, or delete it if \
             you do not need it."
        )
    } else {
        format!(
            "The old file is a backup of {games}, but you exported only one game. To export all your games, add --all."
        )
    };
    let other_path = file.keep_beside().with_context(cannot_write)?;
    bail!("{name} is unchanged, and the export is in {}. {reason}", other_path.display())
}

/// How many games the file at `path` has that the new export lacks. A file that is no archive has none.
fn count_games_only_in(path: &Path, store: &mut GameStore, args: &Args) -> Result<usize> {
    let Ok(GamesFile::Dated { games, .. }) = GamesFile::read(input::open(path)?) else { return Ok(0) };
    Ok(if args.all { export::count_not_stored(store, &games)? } else { games.len() })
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
