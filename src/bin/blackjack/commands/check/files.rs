//! Writing the files that `--csv` and `--junit` name.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use blackjack::check::report::{CheckedProgram, csv, junit};
use blackjack::wording::GameName;

use crate::text::print_to_stderr;
use crate::whole_file::WholeFile;

/// The files in which the user wants the reports.
pub struct ReportFiles<'a> {
    csv: Option<&'a Path>,
    junit: Option<&'a Path>,
}

impl<'a> ReportFiles<'a> {
    /// Makes sure, before a long check, that the files can be written. No file is changed yet.
    pub fn prepare(csv: Option<&'a Path>, junit: Option<&'a Path>) -> Result<Self> {
        // Opening a pipe twice would end its reader's input too soon.
        for path in [csv, junit].into_iter().flatten().filter(|path| !path.exists() || path.is_file() || path.is_dir())
        {
            WholeFile::create(path).with_context(|| write_error_message(path))?;
        }
        Ok(Self { csv, junit })
    }

    /// Writes the reports to each file that was asked for. The JUnit file is written even if the CSV file fails.
    pub fn write(&self, game: GameName, programs: &[CheckedProgram]) -> Result<()> {
        let has_judged_anyone = programs.iter().any(|program| program.report.has_evidence());
        let csv_result = write_if_wanted(self.csv, has_judged_anyone, || csv::render(programs));
        let junit_result = write_if_wanted(self.junit, has_judged_anyone, || junit::render(game, programs));
        csv_result.and(junit_result)
    }
}

/// Writes what `render` returns to `path`, if there is a path. A run that judged nobody replaces no earlier marks.
fn write_if_wanted(
    path: Option<&Path>,
    has_judged_anyone: bool,
    render: impl FnOnce() -> io::Result<Vec<u8>>,
) -> Result<()> {
    let Some(path) = path else { return Ok(()) };
    if !has_judged_anyone && path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) {
        print_to_stderr(&format!("warning: no program could be judged, so {} is unchanged.", path.display()));
        return Ok(());
    }
    let write = || {
        let mut file = WholeFile::create(path)?;
        file.write_all(&render()?)?;
        file.finish()
    };
    write().with_context(|| write_error_message(path))
}

fn write_error_message(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
