//! Moodle gives a folder `FULL NAME_ID_assignsubmission_file` for each student, or files whose names start so.

use std::path::PathBuf;

use regex_lite::Regex;

use super::Class;
use crate::check::submission::{Student, name_of};

const ENTRY: &str = r"^(?<name>.*?)_(?<id>\d+)_assignsubmission_(?<kind>[a-z]+)(?:_(?<file>.*))?$";

pub(super) fn read(entries: &[PathBuf]) -> Class {
    let entry_pattern = Regex::new(ENTRY).expect("the pattern is valid");
    let mut class = Class::default();
    for entry in entries {
        let entry_name = name_of(entry);
        let Some(found) = entry_pattern.captures(&entry_name) else {
            class.add_stray_file(entry);
            continue;
        };
        let submission = class.submission_of(Student::new(&found["name"], Some(&found["id"])));
        match (&found["kind"], found.name("file").map_or("", |file| file.as_str())) {
            ("file", "") => submission.add_part(entry, &entry_name),
            ("file", file) => submission.add_part(entry, file),
            _ => submission.has_text_or_link = true,
        }
    }
    class
}
