//! Blackboard gives one flat list of files, each named `ASSIGNMENT_USER_attempt_TIME_FILE`, and a receipt
//! `ASSIGNMENT_USER_attempt_TIME.txt` for each attempt.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use regex_lite::Regex;

use super::{Class, holds_files};
use crate::check::submission::{Student, Submission, is_source, name_of, read_text};

const ENTRY: &str = r"^(?<owner>.+?)_attempt_(?<time>\d{4}[\d-]+)(?:_(?<file>.+)|\.txt)$";
/// The first line of a receipt, such as `Name: Ann Lee (alee7)`, in any language.
const RECEIPT_LINE: &str = r"^[^:\n]*: *(?<name>.*\S) *\((?<user>[^()\n]+)\)";

/// What belongs to one `ASSIGNMENT_USER`.
#[derive(Default)]
struct Attempts<'a> {
    receipt: Option<&'a Path>,
    /// The files of each attempt that has any, by its time.
    files_by_time: BTreeMap<String, Vec<(&'a Path, String)>>,
}

pub(super) fn read(entries: &[PathBuf]) -> Class {
    let entry_pattern = Regex::new(ENTRY).expect("the pattern is valid");
    let mut class = Class::default();
    let mut by_owner: BTreeMap<String, Attempts<'_>> = BTreeMap::new();
    for entry in entries {
        let entry_name = name_of(entry);
        let Some(found) = entry_pattern.captures(&entry_name) else {
            class.add_stray_file(entry);
            continue;
        };
        let attempts = by_owner.entry(found["owner"].into()).or_default();
        match found.name("file") {
            Some(file) => {
                attempts.files_by_time.entry(found["time"].into()).or_default().push((entry, file.as_str().into()))
            }
            None => attempts.receipt = Some(entry),
        }
    }
    let assignment = shared_prefix(by_owner.keys());
    for (owner, attempts) in &by_owner {
        let user = &owner[assignment.len()..];
        let named = attempts.receipt.and_then(|receipt| student_on_receipt(receipt, owner));
        let mut submission = Submission::of(named.unwrap_or(Student::new(user, Some(user))));
        // A later attempt may only add a report.
        let may_be_code = |(entry, _): &(&Path, String)| is_source(entry) || holds_files(entry);
        let last_with_code = attempts.files_by_time.iter().rfind(|(_, files)| files.iter().any(may_be_code));
        if let Some((time, files)) = last_with_code.or(attempts.files_by_time.last_key_value()) {
            files.iter().for_each(|(entry, file)| submission.add_part(entry, file));
            if attempts.files_by_time.len() > 1 {
                submission.notes.push(format!("Of several attempts, that of {time} was checked."));
            }
        }
        class.submissions.push(submission);
    }
    class
}

/// The longest text that ends with `_`, and that all the `owners` start with.
fn shared_prefix<'a>(owners: impl Iterator<Item = &'a String> + Clone) -> &'a str {
    let first = owners.clone().next().map_or("", String::as_str);
    let mut prefixes = first.rmatch_indices('_').map(|(index, _)| &first[..=index]);
    prefixes.find(|prefix| owners.clone().all(|owner| owner.starts_with(prefix))).unwrap_or_default()
}

/// The student whom a `receipt` names, if that is the `owner` in the receipt's own name.
fn student_on_receipt(receipt: &Path, owner: &str) -> Option<Student> {
    let text = read_text(receipt).ok()?;
    let found = Regex::new(RECEIPT_LINE).expect("the pattern is valid").captures(&text)?;
    owner.ends_with(&found["user"]).then(|| Student::new(&found["name"], Some(&found["user"])))
}
