//! Canvas gives one flat list of files, each named `NAME[_LATE]_USER_ATTACHMENT_FILE`.

use std::path::{Path, PathBuf};

use regex_lite::Regex;

use super::Class;
use crate::check::submission::{Student, has_extension, is_source, name_of};

const ENTRY: &str = r"(?x) ^ (?:(?<name>.+?)_)?? (?<late>LATE_|late_)? (?<id>anon_[[:alnum:]]+|\d+) _
    (?: (?<attachment>\d+)_(?<file>.+) | text\.html | link\.html ) $";
/// What Canvas adds to the name of a file that has been handed in before.
const VERSION_SUFFIX: &str = r"(-\d+)+(\.\w+)$";

pub(super) fn read(entries: &[PathBuf]) -> Class {
    let entry_pattern = Regex::new(ENTRY).expect("the pattern is valid");
    let version_suffix = Regex::new(VERSION_SUFFIX).expect("the pattern is valid");
    let mut class = Class::default();
    let mut files = Vec::new();
    for entry in entries {
        let entry_name = name_of(entry);
        let Some(found) = entry_pattern.captures(&entry_name).filter(|_| entry.is_file()) else {
            class.add_stray_file(entry);
            continue;
        };
        let id = &found["id"];
        let student = Student::new(found.name("name").map_or(id, |name| name.as_str()), Some(id));
        let submission = class.submission_of(student.clone());
        submission.is_late |= found.name("late").is_some();
        match found.name("file").map(|file| file.as_str()) {
            Some(file) if is_source(Path::new(file)) => {
                files.push((
                    found["attachment"].parse().unwrap_or(0),
                    student,
                    entry,
                    version_suffix.replace(file, "$2").into(),
                ));
            }
            Some(file) => files.push((found["attachment"].parse().unwrap_or(0u64), student, entry, file.to_owned())),
            None => submission.has_text_or_link = true,
        }
    }
    // Of two files with one name, the later one replaces the earlier.
    files.sort_by_key(|&(attachment, ..)| attachment);
    for (_, student, entry, file) in files {
        class.submission_of(student).add_part(entry, &file);
    }
    // Zips such as `hw_3_2026_ann.zip` and `hw_3_2026_bo.zip` are the work of two students, and not of one.
    let zip_count = entries.iter().filter(|entry| has_extension(entry, &["zip"])).count();
    if zip_count > 1 && class.submissions.len() == 1 {
        return Class { submissions: Vec::new(), stray_files: entries.iter().map(|entry| name_of(entry)).collect() };
    }
    class
}
