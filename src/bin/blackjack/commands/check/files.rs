//! Writing the files that `--csv` and `--junit` name.

use std::fs::{self, OpenOptions};
use std::io;
use std::path::Path;

use anyhow::{Context, Result};
use blackjack::check::report::{CheckedProgram, csv, junit};
use blackjack::wording::GameName;

/// The files in which the user wants the reports.
pub struct ReportFiles<'a> {
    csv: Option<&'a Path>,
    junit: Option<&'a Path>,
}

impl<'a> ReportFiles<'a> {
    /// Makes sure, before a long check, that the files can be written. A missing file is created, and an existing file
    /// keeps its contents.
    pub fn prepare(csv: Option<&'a Path>, junit: Option<&'a Path>) -> Result<Self> {
        for path in [csv, junit].into_iter().flatten() {
            OpenOptions::new().append(true).create(true).open(path).with_context(|| write_error_message(path))?;
        }
        Ok(Self { csv, junit })
    }

    /// Writes the reports to each file that was asked for. The JUnit file is written even if the CSV file fails.
    pub fn write(&self, game: GameName, programs: &[CheckedProgram]) -> Result<()> {
        let csv_result = write_if_wanted(self.csv, || csv::render(programs));
        let junit_result = write_if_wanted(self.junit, || junit::render(game, programs));
        csv_result.and(junit_result)
    }
}

/// Replaces the file at `path` with what `render` returns. With no path, nothing is done.
fn write_if_wanted(path: Option<&Path>, render: impl FnOnce() -> io::Result<Vec<u8>>) -> Result<()> {
    match path {
        Some(path) => fs::write(path, render()?).with_context(|| write_error_message(path)),
        None => Ok(()),
    }
}

fn write_error_message(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
