//! `--csv`: a row for each game.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use blackjack::arena::Score;
use blackjack::cards::DealNumber;

use super::{Args, Player};
use crate::text::as_cell;

pub struct Rows {
    writer: csv::Writer<File>,
    path: PathBuf,
}

impl Rows {
    /// Starts the file with its header: the deal, then a column for each player.
    pub fn create(path: &Path, args: &Args) -> io::Result<Self> {
        let writer = csv::Writer::from_path(path).map_err(|error| failure(path, error))?;
        let mut rows = Self { writer, path: path.to_owned() };
        let names = args.common().players.0.iter().map(|(Player::BuiltIn(name) | Player::Outside(name))| as_cell(name));
        rows.writer.write_record(["deal".to_owned()].into_iter().chain(names)).map_err(|error| failure(path, error))?;
        Ok(rows)
    }

    pub fn write(&mut self, deal: DealNumber, scores: &[Score]) -> io::Result<()> {
        let totals: Vec<_> = scores.iter().map(Score::total).collect();
        self.writer.serialize((deal, totals)).map_err(|error| failure(&self.path, error))
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.writer.flush().map_err(|error| failure(&self.path, error))
    }
}

fn failure(path: &Path, error: impl std::error::Error) -> io::Error {
    io::Error::other(format!("cannot write {}: {error}", path.display()))
}
