//! The commands, outputs, code and links in the README and the manual are true.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use regex_lite::Regex;

use crate::support::{PROGRAM, User, run_command};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The path and the text of each page.
fn pages() -> Vec<(PathBuf, String)> {
    let in_docs = fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let paths = in_docs.chain(["README.md", "CHANGELOG.md"].map(|name| Path::new(ROOT).join(name)));
    paths.filter(|path| path.extension() == Some("md".as_ref())).map(|path| (path.clone(), read(&path))).collect()
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap()
}

/// The first group of each match of `pattern`.
fn find_all(pattern: &str, text: &str) -> Vec<String> {
    Regex::new(pattern).unwrap().captures_iter(text).map(|found| found[1].to_owned()).collect()
}

fn code_blocks(language: &str, page: &str) -> Vec<String> {
    find_all(&format!("(?s)```{language}\n(.*?)```"), page)
}

fn with_single_spaces(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Whether `printed` is the text that a page shows. There, `...` stands for any text.
fn matches_shown(shown: &str, printed: &str) -> bool {
    let parts: Vec<_> = shown.split("...").map(|part| regex_lite::escape(&with_single_spaces(part))).collect();
    Regex::new(&format!("^{}$", parts.join(".*"))).unwrap().is_match(&with_single_spaces(printed))
}

/// A user whose folder has the examples, as a checkout does.
fn reader() -> User {
    let user = User::new();
    let copy = Command::new("cp").arg("-R").arg(Path::new(ROOT).join("examples")).arg(user.folder()).status();
    assert!(copy.unwrap().success());
    user
}

/// What a terminal shows for this line: the standard output together with the standard error.
fn run_in_shell(user: &User, line: &str) -> String {
    let path = format!("{}:{}", Path::new(PROGRAM).parent().unwrap().display(), std::env::var("PATH").unwrap());
    let mut command = Command::new("sh");
    command.args(["-c", &format!("exec 2>&1; {line}")]).current_dir(user.folder()).env("PATH", path);
    command.env("BLACKJACK_DATA_DIR", user.folder().join("games"));
    run_command(command, "").out
}

#[test]
#[ignore = "needs Python"]
fn each_command_prints_what_is_shown_below_it() {
    let mut commands = 0;
    for (path, page) in pages() {
        let user = reader();
        for block in code_blocks("console", &page) {
            for example in format!("\n{block}").split("\n$ ").skip(1) {
                let (line, shown) = example.split_once('\n').unwrap();
                let printed = run_in_shell(&user, line);
                assert!(matches_shown(shown, &printed), "{}: {line}\n{printed}", path.display());
                commands += 1;
            }
        }
    }
    assert!(commands > 15, "{commands}");
}

/// These commands wait for a person, or need the reader's own files. So they may fail, but not with the status 2 of bad
/// arguments.
#[test]
fn each_command_without_output_has_valid_arguments() {
    let mut commands = 0;
    for (path, page) in pages() {
        let user = reader();
        // A file of the reader's that is missing would be a bad argument.
        run_in_shell(&user, "mkdir -p autograder/submission my-project.zip starter.zip");
        for line in code_blocks("sh", &page).concat().lines().filter(|line| line.starts_with("blackjack ")) {
            // The server would never end, and the autograder's folder is not ours to write to.
            let line = line.replace("blackjack web", "blackjack web --help").replace(" /autograder", " autograder");
            let printed = run_in_shell(&user, &format!("{line}\necho status $?"));
            assert!(
                printed.ends_with("status 0\n") || printed.ends_with("status 1\n"),
                "{}: {line}\n{printed}",
                path.display()
            );
            commands += 1;
        }
    }
    assert!(commands > 5, "{commands}");
}

/// The page's other Rust code is a doctest.
#[test]
fn the_design_page_quotes_the_real_code() {
    let docs = Path::new(ROOT).join("docs");
    let page = read(&docs.join("design.md"));
    let linked_code: String = find_all(r"\((\S+\.rs)\)", &page).iter().map(|link| read(&docs.join(link))).collect();
    let quotes = code_blocks("rust,ignore", &page);
    assert!(!quotes.is_empty());
    for quote in quotes {
        assert!(linked_code.contains(&quote), "{quote}");
    }
}

#[test]
fn each_link_leads_to_a_file_and_a_heading() {
    let anchor = |heading: &String| heading.to_lowercase().replace(['`', ','], "").replace(' ', "-");
    for (path, page) in pages() {
        for link in find_all(r#"(?:\]\(|src=")([^:)"]+)[)"]"#, &page) {
            let (file, wanted) = link.split_once('#').unwrap_or((&link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            assert!(target.exists(), "{}: {link}", path.display());
            if !wanted.is_empty() {
                let headings = find_all("(?m)^#+ (.*)$", &read(&target));
                assert!(headings.iter().any(|heading| anchor(heading) == wanted), "{}: {link}", path.display());
            }
        }
    }
}
