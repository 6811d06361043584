//! Comparing a table submission with the starter code that the class was given.

use std::io;
use std::path::{Path, PathBuf};

use regex_lite::Regex;

use crate::check::report::{CheckReport, Rule, RuleFault};
use crate::check::submission::copy::PrivateCopy;
use crate::check::submission::{Submission, has_extension, is_hidden, name_of, read_text};
use crate::check::text::first_lines;
use crate::text::escape;

pub(super) const UNCHANGEABLE_CLASSES: [&str; 5] =
    ["Card.java", "Deck.java", "Participant.java", "Human.java", "Hand.java"];
/// Hidden files and folders that an IDE rewrites by itself.
const IDE_SETTINGS: [&str; 5] = [".classpath", ".project", ".settings", ".idea", ".vscode"];
const REQUIREMENT: &str = "The starter's files stay where they are. Card, Deck, Participant, Human, Hand, pom.xml, \
    the hidden files and the given tests stay as they are.";
/// What a student may change in a file of tests: comments, imports, and which tests are switched on.
const FREE_PARTS_OF_TESTS: &str =
    r"(?s)/\*.*?\*/|//[^\n]*|\bimport\s[^;]*;|@(\w+\.)*SuiteClasses\s*\([^)]*\)|@(Ignore|Disabled)(\([^)]*\))?";

/// The starter code.
#[derive(Hash)]
pub struct Starter {
    /// Each file's path from the project's top folder, and its text.
    files: Vec<(PathBuf, String)>,
}

impl Starter {
    /// Reads the starter code from a folder or a zip.
    pub fn read(path: &Path) -> io::Result<Self> {
        let scratch = tempfile::tempdir()?;
        let copy = PrivateCopy::make(&Submission::at(path), scratch.path(), true, None)?;
        let mut files = Vec::new();
        for file in project_files(&copy).into_iter().filter(|(file, _)| !file.starts_with("target")) {
            files.push((file.0, read_text(&file.1)?));
        }
        if !files.iter().any(|(file, _)| has_extension(file, &["java"])) {
            return Err(io::Error::other("it has no Java file"));
        }
        Ok(Self { files })
    }

    /// Whether the starter's file with this name declares this static field.
    pub(super) fn has_static_field(&self, file_name: &str, field: &str) -> bool {
        let declaration = Regex::new(&format!(r"\bstatic\b[^;({{]*\b{}\b\s*[=;,\[]", regex_lite::escape(field)));
        let declares = |text| declaration.as_ref().is_ok_and(|declaration| declaration.is_match(text));
        self.files.iter().any(|(file, text)| file.ends_with(file_name) && declares(text))
    }

    /// Compares `copy` with the starter, before anything is built or run in it. The report has only the rule `starter`.
    pub(in crate::check) fn compare(&self, copy: &PrivateCopy) -> CheckReport {
        let own_files = project_files(copy);
        // Some course sites take only loose files.
        let is_flat = own_files.iter().all(|(file, _)| file.iter().count() == 1);
        let (mut problems, mut absent) = (Vec::new(), 0);
        for (file, starters_text) in &self.files {
            let is_this_file = |own: &PathBuf| own == file || (is_flat && file.ends_with(own));
            let name = escape(&file.display().to_string());
            match own_files.iter().find(|(own, _)| is_this_file(own)) {
                _ if IDE_SETTINGS.iter().any(|settings| file.starts_with(settings)) => {}
                Some((_, path)) if !is_allowed_version(file, starters_text, &read_text(path).unwrap_or_default()) => {
                    problems.push(format!("{name} was changed."));
                }
                Some(_) => {}
                // Zip tools and course sites often drop hidden files.
                None if is_hidden(file) || is_flat || !has_extension(file, &["java", "xml"]) => absent += 1,
                None => problems.push(format!("{name} was moved or deleted.")),
            }
        }
        let mut report = CheckReport::default();
        let fault = problems.split_first().map(|(first, others)| {
            RuleFault::in_source(Rule::Starter, REQUIREMENT, first.clone(), first_lines(&others.join("\n")))
        });
        report.add_result(Rule::Starter, fault);
        if absent > 0 {
            report.notes.push(format!("{absent} of the starter's other files did not come with the submission."));
        }
        report
    }
}

/// The files of the project in `copy`, each as its path from the project's top folder and as its whole path. That folder
/// is the one with `src` in it.
fn project_files(copy: &PrivateCopy) -> Vec<(PathBuf, PathBuf)> {
    let source_folder =
        copy.files.iter().find_map(|file| file.ancestors().filter(|folder| folder.ends_with("src")).last());
    let top = source_folder.and_then(Path::parent).unwrap_or(Path::new(""));
    copy.files.iter().filter_map(|file| Some((file.strip_prefix(top).ok()?.into(), copy.root.join(file)))).collect()
}

/// Whether a student may change the starter's `file` from `starters_text` to `own_text`. White space is always free.
fn is_allowed_version(file: &Path, starters_text: &str, own_text: &str) -> bool {
    let name = name_of(file);
    if is_hidden(file) || name == "pom.xml" || UNCHANGEABLE_CLASSES.contains(&name.as_str()) {
        without_white_space(starters_text) == without_white_space(own_text)
    } else if file.iter().any(|folder| folder == "test") && has_extension(file, &["java"]) {
        let mut own_statements = given_test_statements(own_text).into_iter();
        given_test_statements(starters_text).iter().all(|statement| own_statements.any(|own| own == *statement))
    } else {
        true
    }
}

fn without_white_space(text: &str) -> String {
    text.split_whitespace().collect()
}

/// The statements in a file of tests, apart from the class `YourTests` and what else a student may change.
fn given_test_statements(text: &str) -> Vec<String> {
    let code =
        without_white_space(&Regex::new(FREE_PARTS_OF_TESTS).expect("the pattern is valid").replace_all(text, ""));
    let mut statements = Vec::new();
    // How many braces deep this is in `YourTests`.
    let mut depth = 0usize;
    for statement in code.split_inclusive([';', '{', '}']) {
        if depth == 0 && !statement.contains("classYourTest") {
            statements.push(statement.to_owned());
        } else if statement.ends_with('{') {
            depth += 1;
        } else if statement.ends_with('}') {
            depth = depth.saturating_sub(1);
        }
    }
    statements
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tests_may_be_switched_on_and_added_but_not_changed() {
        let given = "import a.B;\n@SuiteClasses({ // T.Task1.class,\n})\nclass T {\n  @Test void t() { check(1); }\n  \
            static class YourTest { void todo() { fail(); } }\n}\n";
        let is_allowed = |from, to| is_allowed_version(Path::new("src/test/T.java"), given, &given.replace(from, to));
        assert!(is_allowed("// T.Task1", "T.Task1"));
        assert!(is_allowed("import a.B;\n", "import a.*;\r\n"));
        assert!(is_allowed("fail();", "if (mine) { check(2); }"));
        assert!(!is_allowed("check(1)", "check(2)"));
        assert!(!is_allowed("@Test void t", "// @Test void t"));
    }
}
