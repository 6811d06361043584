//! Imports run one way, as `docs/architecture.md` draws them.

use std::fs;
use std::path::{Path, PathBuf};

use regex_lite::Regex;

/// Lowest first. A module may use those in earlier layers, and none in its own or a later one.
const LAYERS: [&[&str]; 8] = [
    &["assets", "locale", "order", "quote", "shell", "stopwatch"],
    &["cards", "game_name", "json"],
    &["solitaire", "table"],
    &["coach", "wording"],
    &["roster"],
    &["arena", "check", "lab", "play"],
    &["site"],
    &["bin", "lib"],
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
fn no_module_imports_from_its_own_layer_or_a_higher_one() {
    for path in entries(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src")) {
        let module = path.file_stem().unwrap().to_str().unwrap();
        let layer = LAYERS.iter().position(|layer| layer.contains(&module)).expect("every module has a layer");
        let code = code(&path);
        for other in LAYERS[layer..].concat().into_iter().filter(|&other| other != module) {
            let import = Regex::new(&format!(r"crate::(\{{([^;]*, *)?)?{other}\b")).unwrap();
            assert!(!import.is_match(&code), "{module} imports {other}");
        }
    }
}
