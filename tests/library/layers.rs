//! Imports run one way, as `docs/architecture.md` draws them.

use std::fs;
use std::path::{Path, PathBuf};

use regex_lite::Regex;

/// Modules of one small job, which import only each other and which any other may import.
const HELPERS: [&str; 8] = ["assets", "game_name", "json", "locale", "order", "quote", "shell", "stopwatch"];

/// Every other module, and what else it may import.
const MAY_IMPORT: [(&str, &[&str]); 11] = [
    ("cards", &[]),
    ("solitaire", &["cards"]),
    ("table", &["cards"]),
    ("wording", &["cards", "solitaire", "table"]),
    ("check", &["cards", "solitaire", "table", "wording"]),
    ("coach", &["cards", "solitaire", "table"]),
    ("roster", &["cards", "solitaire", "table", "coach"]),
    ("arena", &["cards", "solitaire", "table", "coach", "roster"]),
    ("lab", &["cards", "solitaire", "table", "coach", "roster"]),
    ("play", &["cards", "solitaire", "table", "wording", "coach", "roster"]),
    ("site", &["cards", "solitaire", "table", "wording", "coach", "play"]),
];

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

/// The Rust at or under the path, without its comments and tests.
fn code(path: &Path) -> String {
    if path.file_stem().unwrap() == "tests" {
        return String::new();
    }
    if path.is_dir() {
        return entries(path).map(|inner| code(&inner)).collect();
    }
    let text = fs::read_to_string(path).unwrap();
    let lines = text.lines().take_while(|&line| line != "mod tests {");
    lines.filter(|line| !line.trim_start().starts_with("//")).collect()
}

#[test]
fn each_module_imports_only_what_the_picture_allows() {
    for path in entries(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src")) {
        let module = path.file_stem().unwrap().to_str().unwrap();
        let allowed = match MAY_IMPORT.iter().find(|(name, _)| *name == module) {
            Some((_, allowed)) => *allowed,
            None if HELPERS.contains(&module) => &[],
            None if ["bin", "lib"].contains(&module) => continue,
            None => panic!("{module} is in neither list"),
        };
        let code = code(&path);
        for (other, _) in MAY_IMPORT.into_iter().filter(|(other, _)| *other != module && !allowed.contains(other)) {
            let import = Regex::new(&format!(r"crate::(\{{([^;]*,)?\s*)?{other}\b")).unwrap();
            assert!(!import.is_match(&code), "{module} imports {other}");
        }
    }
}
