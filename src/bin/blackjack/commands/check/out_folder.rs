//! The folder that `--out` names: the marks, the pages, the rubric, and the reports that a later run carries on from.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use blackjack::check::SavedReports;
use blackjack::check::report::html::{FEEDBACK_FOLDER, class_page, feedback_page, page_names};
use blackjack::check::report::{Rubric, csv};
use blackjack::wording::GameName;

use super::Results;
use super::files::{would_lose_marks, write_whole_file};
use crate::text::print_to_stderr;

pub(super) const RUBRIC: &str = "rubric.toml";
const MARKS: &str = "marks.csv";
const INDEX: &str = "index.html";
/// This holds the saved reports, and a copy of each file as the checker last wrote it.
const SAVED_FOLDER: &str = "saved";

pub(super) struct OutFolder {
    /// The path as the user typed it.
    path: PathBuf,
    whole_path: PathBuf,
}

impl OutFolder {
    /// Makes the folder, which is private if it is new, and puts the default rubric in it if it has none.
    pub(super) fn open(path: &Path, game: GameName) -> Result<Self> {
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        for folder in [FEEDBACK_FOLDER, SAVED_FOLDER] {
            builder
                .recursive(true)
                .create(path.join(folder))
                .with_context(|| format!("cannot make the folder {}", path.display()))?;
        }
        if !path.join(RUBRIC).exists() {
            write_whole_file(&path.join(RUBRIC), Rubric::default_text(game).as_bytes())?;
        }
        Ok(Self { path: path.into(), whole_path: path.canonicalize()? })
    }

    pub(super) fn whole_path(&self) -> &Path {
        &self.whole_path
    }

    pub(super) fn saved_reports(&self) -> Result<SavedReports> {
        Ok(SavedReports::open(&self.path.join(SAVED_FOLDER))?)
    }

    /// Writes the marks and the pages. Returns the path of the first page, unless nothing was written.
    pub(super) fn write(&self, game: GameName, results: &Results, rubric: &Rubric) -> Result<Option<PathBuf>> {
        if would_lose_marks(&self.path.join(MARKS), results) {
            return Ok(None);
        }
        let programs = &results.programs;
        for (program, name) in programs.iter().zip(page_names(programs)) {
            write_whole_file(
                &self.path.join(FEEDBACK_FOLDER).join(name),
                feedback_page(game, program, rubric).as_bytes(),
            )?;
        }
        self.replace(INDEX, class_page(game, programs, rubric, &results.stray_files).as_bytes())?;
        self.replace(MARKS, &csv::marks(programs, rubric)?)?;
        Ok(Some(self.path.join(INDEX)))
    }

    /// Writes the file with this `name`. If a person has written or changed the old one, that is kept beside it.
    fn replace(&self, name: &str, contents: &[u8]) -> Result<()> {
        let path = self.path.join(name);
        let last_written = self.path.join(SAVED_FOLDER).join(name);
        if let Ok(old) = fs::read(&path)
            && old != contents
            && fs::read(&last_written).ok() != Some(old)
        {
            let mut new_names = (1..).map(|number| self.path.join(name.replace('.', &format!(".edited-{number}."))));
            let kept = new_names.find(|path| !path.exists()).unwrap_or_default();
            fs::rename(&path, &kept)
                .with_context(|| format!("cannot write {}. Is it open in another program?", path.display()))?;
            print_to_stderr(&format!("Your changes to {name} are kept in {}", kept.display()));
        }
        write_whole_file(&path, contents)?;
        write_whole_file(&last_written, contents)
    }
}
