//! The folder that `--out` names: the marks, the pages, the rubric, and the reports that a later run carries on from.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use blackjack::check::SavedReports;
use blackjack::check::report::html::{FEEDBACK_FOLDER, class_page, feedback_page, page_names};
use blackjack::check::report::{Rubric, csv};
use blackjack::wording::GameName;

use super::files::{would_lose_marks, write_whole_file};
use super::{INDEX, MARKS, RUBRIC, Results};
use crate::text::print_to_stderr;

const SAVED_FOLDER: &str = "saved";
/// This holds each file as the checker last wrote it, by which a person's changes are noticed.
const WRITTEN_FOLDER: &str = ".written";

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
        for folder in [FEEDBACK_FOLDER, SAVED_FOLDER, WRITTEN_FOLDER] {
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
        let page_names = page_names(programs);
        let marks = self.path.join(MARKS);
        let is_listed = |row: &str| page_names.iter().any(|name| row.ends_with(&format!("/{name}")));
        let earlier_marks = fs::read_to_string(self.last_written(&marks)).unwrap_or_default();
        if marks.exists() && !earlier_marks.lines().skip(1).all(is_listed) {
            keep_beside(&marks, "Some students from the previous run are not in this run. Their marks are")?;
        }
        self.replace(&marks, &csv::marks(programs, rubric)?)?;
        for (program, name) in programs.iter().zip(&page_names) {
            self.replace(&self.path.join(FEEDBACK_FOLDER).join(name), feedback_page(game, program, rubric).as_bytes())?;
        }
        self.replace(&self.path.join(INDEX), class_page(game, programs, rubric, &results.stray_files).as_bytes())?;
        Ok(Some(self.path.join(INDEX)))
    }

    fn last_written(&self, path: &Path) -> PathBuf {
        self.path.join(WRITTEN_FOLDER).join(path.file_name().unwrap_or_default())
    }

    /// Writes the file at `path`, unless there is nothing new for it. What a person has changed in it is kept beside it.
    fn replace(&self, path: &Path, contents: &[u8]) -> Result<()> {
        let last_written = fs::read(self.last_written(path)).ok();
        match fs::read(path).ok() {
            Some(_) if last_written.as_deref() == Some(contents) => return Ok(()),
            Some(old) if Some(&old) != last_written.as_ref() && old != contents => {
                keep_beside(path, "Your changes are")?
            }
            _ => {}
        }
        write_whole_file(path, contents)?;
        write_whole_file(&self.last_written(path), contents)
    }
}

/// Renames a file such as `marks.csv` to `marks.earlier-1.csv`, and tells the user that `what` is kept there.
fn keep_beside(path: &Path, what: &str) -> Result<()> {
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    let mut new_paths = (1..).map(|number| path.with_extension(format!("earlier-{number}.{extension}")));
    let kept = new_paths.find(|path| !path.exists()).unwrap_or_default();
    fs::rename(path, &kept)
        .with_context(|| format!("cannot write {}. Is it open in another program?", path.display()))?;
    print_to_stderr(&format!("{what} kept in {}", kept.display()));
    Ok(())
}
