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
/// Archives of other kinds than zip cannot be opened, but each is still somebody's work.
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
            skipped_files = archive::unpack(download, &folder, &mut { MAX_DOWNLOAD })?;
        }
        let mut class = Self::in_folder(&folder, left_out, MAX_WRAPPERS)?;
        class.stray_files.extend(skipped_files);
        match class.submissions.len() {
            0 => Err(io::Error::other(
                "it has no student's folder, zip or files. To check one program, leave out --class",
            )),
            1..=MAX_STUDENTS => Ok(class),
            _ => Err(io::Error::other(format!("it has more than the limit of {MAX_STUDENTS} students"))),
        }
    }

    fn in_folder(folder: &Path, left_out: Option<&Path>, wrappers_left: usize) -> io::Result<Self> {
        let mut entries = entries_of(folder)?;
        entries.retain(|entry| Some(entry.as_path()) != left_out);
        if let Some(class) = gradescope::read(folder, &entries)? {
            return Ok(class);
        }
        // A site's layout has to explain most of the entries, because a student's own file may look like any.
        let is_mostly_explained =
            |class: &Self| 2 * class.stray_files.len() < entries.len() || class.submissions.len() > 1;
        let by_site = [blackboard::read, moodle::read, canvas::read].into_iter().map(|read| read(&entries));
        if let Some(class) = by_site.into_iter().find(is_mostly_explained) {
            return Ok(class);
        }
        let mut class = Self::of_folders_and_zips(folder, &entries);
        if let [only] = &class.submissions[..]
            && let [(inner, _)] = &only.parts[..]
            && inner.is_dir()
            && !looks_like_one_program(&entries_of(inner)?)
            && wrappers_left > 0
        {
            let inner_class = Self::in_folder(inner, left_out, wrappers_left - 1)?;
            if !inner_class.submissions.is_empty() {
                class.submissions = inner_class.submissions;
                class.stray_files.extend(inner_class.stray_files);
            }
        }
        if entries.iter().any(|entry| entry.ends_with("src")) {
            class.submissions.clear();
        }
        Ok(class)
    }

    /// A class in which each folder and each archive is one student's, and has that student's name.
    fn of_folders_and_zips(folder: &Path, entries: &[PathBuf]) -> Self {
        // GitHub Classroom has `SLUG-submissions/SLUG-LOGIN`.
        let login_prefix =
            name_of(folder).strip_suffix("submissions").filter(|slug| slug.ends_with('-')).map(str::to_owned);
        let mut class = Self::default();
        for entry in entries {
            let mut name = name_of(entry);
            if entry.is_symlink() || (!entry.is_dir() && !has_extension(entry, &ARCHIVE_EXTENSIONS)) {
                class.add_stray_file(entry);
                continue;
            }
            // A zip keeps its whole name if a folder has the shorter one.
            if entry.is_file() && has_extension(entry, &["zip"]) && !entry.with_extension("").exists() {
                name = name_of(&entry.with_extension(""));
            }
            let student = match login_prefix.as_ref().and_then(|prefix| name.strip_prefix(prefix)) {
                Some(login) => Student::new(login, Some(login)),
                None => Student::new(&name, None),
            };
            let mut submission = Submission::of(student);
            submission.add_part(entry, &name_of(entry));
            class.submissions.push(submission);
        }
        class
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
    let entries: io::Result<Vec<_>> =
        fs::read_dir(folder).map_err(name_in_error)?.map(|entry| Ok(entry?.path())).collect();
    let mut entries = entries?;
    entries.retain(|entry| !is_junk(entry) && !name_of(entry).starts_with('.'));
    entries.sort();
    Ok(entries)
}

/// Whether a folder with these `entries` is one student's, and not a wrapper around the class.
fn looks_like_one_program(entries: &[PathBuf]) -> bool {
    let has_site_names =
        [blackboard::read, moodle::read, canvas::read].iter().any(|read| !read(entries).submissions.is_empty());
    let folder_count = entries.iter().filter(|entry| entry.is_dir() || has_extension(entry, &["zip"])).count();
    let has_loose_source = folder_count < 2 && entries.iter().any(|entry| is_source(entry));
    !has_site_names && (has_loose_source || entries.iter().any(|entry| entry.ends_with("src")))
}
