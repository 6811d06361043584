//! Canvas gives one flat list of files, each named `NAME[_LATE]_USER_ATTACHMENT_FILE`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use regex_lite::Regex;

use super::Class;
use crate::check::submission::{Student, has_extension, name_of};

const ENTRY: &str = r"(?x) ^ (?:(?<name>.+?)_)?? (?<late>LATE_|late_)? (?<id>anon_[[:alnum:]]+|\d+) _
    (?: (?<attachment>\d+)_(?<file>.+) | text\.html | link\.html ) $";
/// What Canvas adds to the name of a file that has been handed in before. A data file may have such a name of its own.
const VERSION_SUFFIX: &str = r"(?:-\d+)+(?<extension>\.(?:java|py|zip))$";

/// The class in `entries`. It is empty if they only look like Canvas's, as `hw_3_2026_ann.zip` does.
pub(super) fn read(entries: &[PathBuf]) -> Class {
    let entry_pattern = Regex::new(ENTRY).expect("the pattern is valid");
    let version_suffix = Regex::new(VERSION_SUFFIX).expect("the pattern is valid");
    let mut class = Class::default();
    let mut attachments = BTreeMap::new();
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
        let Some(file) = found.name("file") else {
            submission.has_text_or_link = true;
            continue;
        };
        let file = version_suffix.replace(file.as_str(), "$extension").into_owned();
        let number: u64 = found["attachment"].parse().unwrap_or(0);
        // A zip has a number of its own. Zips that share one are the work of different students.
        let is_zip = has_extension(entry, &["zip"]);
        let key = (number, id.to_owned(), if is_zip { String::new() } else { entry_name.clone() });
        if attachments.insert(key, (student, entry, file)).is_some() {
            return Class::default();
        }
    }
    // Of two files with one name, the one with the higher number is the later, and replaces the other.
    for (student, entry, file) in attachments.into_values() {
        class.submission_of(student).add_part(entry, &file);
    }
    match &class.submissions[..] {
        [only] if only.parts.iter().filter(|(path, _)| has_extension(path, &["zip"])).count() > 1 => Class::default(),
        _ => class,
    }
}
