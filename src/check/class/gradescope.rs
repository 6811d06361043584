//! Gradescope gives a folder `submission_NUMBER` for each submission, and one file that says whose each is.

use std::io;
use std::path::PathBuf;

use yaml_rust2::{Yaml, YamlLoader};

use super::Class;
use crate::check::submission::{Student, Submission, name_of, read_text};

const METADATA: &str = "submission_metadata.yml";

/// The class in `entries`, or `None` if they are not from Gradescope.
pub(super) fn read(entries: &[PathBuf]) -> io::Result<Option<Class>> {
    let Some(metadata_path) = entries.iter().find(|entry| entry.ends_with(METADATA)) else { return Ok(None) };
    let name_in_error = |error: &dyn std::error::Error| io::Error::other(format!("{METADATA}: {error}"));
    let text = read_text(metadata_path).map_err(|error| name_in_error(&error))?;
    let documents = YamlLoader::load_from_str(&text).map_err(|error| name_in_error(&error))?;
    let listed = documents.first().and_then(Yaml::as_hash).into_iter().flatten();
    let mut listed: Vec<_> = listed.map(|(name, details)| (text_of(name).unwrap_or_default(), details)).collect();

    let mut class = Class::default();
    for entry in entries.iter().filter(|&entry| entry != metadata_path) {
        let name = name_of(entry);
        let folder_name = name.trim_end_matches(".zip");
        let details = listed.iter().position(|(listed, _)| listed == folder_name).map(|index| listed.remove(index).1);
        if details.is_none() && !name.starts_with("submission_") {
            class.add_stray_file(entry);
            continue;
        }
        let mut submission = submission_by(details.unwrap_or(&Yaml::Null), folder_name);
        submission.add_part(entry, &name);
        class.submissions.push(submission);
    }
    class.submissions.extend(listed.iter().map(|(name, details)| submission_by(details, name)));
    Ok(Some(class))
}

/// A submission, still without files, by the students in its `details`. If they name nobody, it has its folder's name.
fn submission_by(details: &Yaml, folder_name: &str) -> Submission {
    let student = |submitter: &Yaml| Student {
        name: text_of(&submitter[":name"]).unwrap_or(folder_name.into()),
        id: text_of(&submitter[":sid"]),
        email: text_of(&submitter[":email"]),
    };
    let mut submission = Submission::of(Student::new(folder_name, None));
    if let Some(submitters) = details[":submitters"].as_vec().filter(|submitters| !submitters.is_empty()) {
        submission.students = submitters.iter().map(student).collect();
    }
    submission
}

fn text_of(value: &Yaml) -> Option<String> {
    match value {
        Yaml::String(text) | Yaml::Real(text) => Some(text.clone()).filter(|text| !text.is_empty()),
        Yaml::Integer(number) => Some(number.to_string()),
        _ => None,
    }
}
