//! Finding the students and their work in what a course site gives to download.

mod blackboard;
mod canvas;
mod gradescope;
mod moodle;

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::submission::archive::{self, Allowance};
use super::submission::{Student, Submission, has_extension, is_junk, is_source, name_of};
use crate::text::quote;

const MAX_DOWNLOAD: Allowance = Allowance::new(8 * 1024, 500_000);
const MAX_STUDENTS: usize = 10_000;
/// How many folders may be wrapped around a class.
const MAX_WRAPPERS: usize = 8;
/// Only a zip can be opened, but any archive is somebody's work.
const ARCHIVE_EXTENSIONS: [&str; 6] = ["zip", "rar", "7z", "tar", "gz", "tgz"];

/// The submissions of a class.
#[derive(Default)]
pub struct Class {
    pub submissions: Vec<Submission>,
    /// The names of the files that belong to nobody, or that could not be unpacked.
    pub stray_files: Vec<String>,
}

impl Class {
    /// Finds the submissions in `download`, which is a folder or a zip. A zip is unpacked into the folder `scratch`.
    /// The folder `left_out` holds the checker's own results.
    pub fn find(download: &Path, scratch: &Path, left_out: Option<&Path>) -> io::Result<Self> {
        let mut folder = fs::canonicalize(download)?;
        let mut skipped_files = Vec::new();
        if !folder.is_dir() {
            folder = scratch.join(folder.file_stem().unwrap_or_default());
            let mut allowance = MAX_DOWNLOAD;
            skipped_files = archive::unpack(download, &folder, &mut allowance)?;
        }
        let mut class = Self::in_folder(&folder, left_out, MAX_WRAPPERS)?;
        class.stray_files.extend(skipped_files);
        match class.submissions.len() {
            0 => Err(io::Error::other(
                "no submissions were found. --class needs one folder or zip for each student. To check one program, \
                 leave out --class",
            )),
            1..=MAX_STUDENTS => Ok(class),
            _ => Err(io::Error::other(format!("it has more than the limit of {MAX_STUDENTS} students"))),
        }
    }

    /// Whether `folder` holds the work of several students, under a course site's names.
    pub(super) fn is_download(folder: &Path) -> bool {
        let entries = entries_of(folder).unwrap_or_default();
        let files: Vec<_> = entries.into_iter().filter(|entry| !entry.is_symlink()).collect();
        let class = gradescope::read(&files).ok().flatten().or_else(|| Self::of_a_site(folder, &files));
        class.is_some_and(|class| class.submissions.len() > 1 && class.submissions.len() > class.stray_files.len())
    }

    fn in_folder(folder: &Path, left_out: Option<&Path>, wrappers_left: usize) -> io::Result<Self> {
        let all_entries = entries_of(folder)?.into_iter().filter(|entry| Some(entry.as_path()) != left_out);
        let (links, entries): (Vec<_>, Vec<_>) = all_entries.partition(|entry| entry.is_symlink());
        let mut class = match gradescope::read(&entries)?.or_else(|| Self::of_a_site(folder, &entries)) {
            Some(class) => class,
            None if is_one_program(&entries) => Self::default(),
            None => Self::of_folders_and_zips(folder, &entries).unwrapped(left_out, wrappers_left)?,
        };
        links.iter().for_each(|link| class.add_stray_file(link));
        Ok(class)
    }

    /// The class of the site whose names the `entries` have. A student's own zip may be named in the same way, so a
    /// site must explain more students than it leaves folders and archives unexplained.
    fn of_a_site(folder: &Path, entries: &[PathBuf]) -> Option<Self> {
        let mut classes = [blackboard::read, moodle::read, canvas::read].into_iter().map(|read| read(entries));
        let unexplained =
            |class: &Self| class.stray_files.iter().filter(|name| holds_files(&folder.join(name))).count();
        classes.find(|class| class.submissions.len() > unexplained(class))
    }

    /// A class in which each folder and each archive is one student's, and has that student's name.
    fn of_folders_and_zips(folder: &Path, entries: &[PathBuf]) -> Self {
        // GitHub Classroom has `SLUG-submissions/SLUG-LOGIN`.
        let folder_name = name_of(folder);
        let login_prefix = folder_name.strip_suffix("submissions").filter(|slug| slug.ends_with('-'));
        let mut class = Self::default();
        for entry in entries {
            if !holds_files(entry) || name_of(entry).starts_with('.') {
                class.add_stray_file(entry);
                continue;
            }
            // A zip keeps its whole name if a folder has the shorter one.
            let is_only_a_zip = entry.is_file() && has_extension(entry, &["zip"]) && !entry.with_extension("").exists();
            let name = name_of(&if is_only_a_zip { entry.with_extension("") } else { entry.clone() });
            let student = match login_prefix.and_then(|prefix| name.strip_prefix(prefix)) {
                Some(login) => Student::new(login, Some(login)),
                None => Student::new(&name, None),
            };
            class.submission_of(student).add_part(entry, &name_of(entry));
        }
        class
    }

    /// If this class is only one folder, and that folder has a class in it, returns the class inside.
    fn unwrapped(self, left_out: Option<&Path>, wrappers_left: usize) -> io::Result<Self> {
        let [only] = &self.submissions[..] else { return Ok(self) };
        let inner = match &only.parts[..] {
            [(folder, _)] if folder.is_dir() && wrappers_left > 0 => {
                Self::in_folder(folder, left_out, wrappers_left - 1)?
            }
            _ => return Ok(self),
        };
        if inner.submissions.is_empty() {
            return Ok(self);
        }
        Ok(Self { submissions: inner.submissions, stray_files: [self.stray_files, inner.stray_files].concat() })
    }

    /// The submission of `student`, which is added the first time that it comes up.
    fn submission_of(&mut self, student: Student) -> &mut Submission {
        let found = self.submissions.iter().rposition(|submission| submission.students.contains(&student));
        let index = found.unwrap_or(self.submissions.len());
        if found.is_none() {
            self.submissions.push(Submission::of(student));
        }
        &mut self.submissions[index]
    }

    fn add_stray_file(&mut self, path: &Path) {
        self.stray_files.push(name_of(path));
    }
}

/// The entries of `folder` in the order of their names, without those that a system or a tool has left there.
fn entries_of(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let name_in_error = |error: io::Error| io::Error::other(format!("{}: {error}", quote(&name_of(folder))));
    let mut entries = Vec::new();
    for entry in fs::read_dir(folder).map_err(name_in_error)? {
        entries.push(entry?.path());
    }
    entries.retain(|entry| !is_junk(entry));
    entries.sort();
    Ok(entries)
}

/// Whether `path` is a folder or an archive.
fn holds_files(path: &Path) -> bool {
    path.is_dir() || has_extension(path, &ARCHIVE_EXTENSIONS)
}

/// Whether a folder with these `entries` is one program, and not a class.
fn is_one_program(entries: &[PathBuf]) -> bool {
    let folder_count = entries.iter().filter(|entry| holds_files(entry)).count();
    entries.iter().any(|entry| entry.ends_with("src") || (folder_count < 2 && is_source(entry)))
}
