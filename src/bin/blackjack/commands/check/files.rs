//! Writing the files that `--csv`, `--junit` and `--gradescope` name.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use blackjack::check::report::{Rubric, csv, gradescope, junit};
use blackjack::wording::GameName;

use super::{Args, INDEX, MARKS, RUBRIC, Results};
use crate::text::print_to_stderr;
use crate::usage::bad_usage;
use crate::whole_file::WholeFile;

#[derive(Clone, Copy)]
enum Format {
    Csv,
    JUnit,
    Gradescope,
}

/// The files in which the user wants the reports.
pub(super) struct ReportFiles<'a>(Vec<(Format, &'a Path)>);

impl<'a> ReportFiles<'a> {
    /// Makes sure, before a long check, that the files can be written, and that none is an input. No file is changed yet.
    pub(super) fn prepare(args: &'a Args) -> Result<Self> {
        let flags = [(Format::Csv, &args.csv), (Format::JUnit, &args.junit), (Format::Gradescope, &args.gradescope)];
        let files: Vec<_> = flags.into_iter().filter_map(|(format, path)| Some((format, path.as_deref()?))).collect();
        let whole_path = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_default();
        let in_command = args.exec.iter().flat_map(|command| command.split_whitespace()).map(PathBuf::from);
        let inputs =
            [&args.transcript, &args.rubric, &args.class, &args.path, &args.starter].into_iter().flatten().cloned();
        let in_out_folder = args.out.iter().flat_map(|out| [RUBRIC, MARKS, INDEX].map(|name| out.join(name)));
        let mut in_use: Vec<_> = inputs
            .chain(args.each.clone())
            .chain(in_out_folder)
            .chain(in_command)
            .map(|path| whole_path(&path))
            .collect();
        // Opening a pipe twice would end its reader's input too soon.
        for &(_, path) in files.iter().filter(|(_, path)| !path.exists() || path.is_file() || path.is_dir()) {
            if in_use.contains(&whole_path(path)) {
                return Err(bad_usage(format!(
                    "this command already uses {}, and a report would overwrite it. Choose another file for the report",
                    path.display()
                ))
                .into());
            }
            in_use.push(whole_path(path));
            WholeFile::create(path).with_context(|| write_error_message(path))?;
        }
        Ok(Self(files))
    }

    /// Writes the reports to each file that was asked for. The other files are written even if one fails.
    pub(super) fn write(&self, game: GameName, results: &Results, rubric: &Rubric) -> Result<()> {
        let programs = &results.programs;
        let write = |&(format, path): &(Format, &Path)| {
            let contents = match (format, &programs[..]) {
                (Format::Gradescope, [program, ..]) => serde_json::to_vec_pretty(&gradescope::render(program, rubric))?,
                _ if would_lose_marks(path, results) => return Ok(()),
                (Format::JUnit, _) => junit::render(game, programs, rubric)?,
                _ => csv::verdicts(programs)?,
            };
            write_whole_file(path, &contents)
        };
        let outcomes: Vec<_> = self.0.iter().map(write).collect();
        outcomes.into_iter().collect()
    }
}

/// Whether `path` has earlier marks, and this run has judged nobody. If so, the user is told that the file stays.
pub(super) fn would_lose_marks(path: &Path, results: &Results) -> bool {
    let would_lose = !results.has_judged_anyone() && path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
    if would_lose {
        print_to_stderr(&format!("warning: no program could be checked, so {} is unchanged.", path.display()));
    }
    would_lose
}

pub(super) fn write_whole_file(path: &Path, contents: &[u8]) -> Result<()> {
    let write = || -> io::Result<()> {
        let mut file = WholeFile::create(path)?;
        file.write_all(contents)?;
        file.finish()
    };
    write().with_context(|| write_error_message(path))
}

fn write_error_message(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
