//! `check` with real processes and real files.

mod building;
mod classes;
#[cfg(target_os = "linux")]
mod confinement;
mod marks;
mod playing;

use std::fs;
use std::io::{Cursor, Write};
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::support::{PROGRAM, Run, User, words};

/// The shell command that plays `game` with our own program, without saving it.
fn our_game(game: &str) -> String {
    format!("'{PROGRAM}' {game} --no-save")
}

/// A shell command that plays our solitaire, but prints a 1 before the final score.
fn solitaire_with_wrong_score() -> String {
    let filter = r#"while IFS= read -r line; do case $line in "Final score: "*) line="Final score: 1${line##* }";; esac; echo "$line"; done"#;
    format!("{} | {filter}", our_game("solitaire"))
}

/// The report on each program, from the output of `check --json`.
fn program_reports(run: &Run) -> Vec<Value> {
    let json: Value = serde_json::from_str(&run.out).unwrap_or_else(|_| panic!("{run:?}"));
    json["programs"].as_array().unwrap().clone()
}

/// A program's verdict and the rules that it broke, joined by spaces, such as `fail score`.
fn verdict_and_rules(program: &Value) -> String {
    let rules = program["faults"].as_array().unwrap().iter().map(|fault| &fault["rule"]);
    [&program["verdict"]].into_iter().chain(rules).map(|word| word.as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

/// A zip with these files, each given by its name and its contents.
fn zip_of(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(contents).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Someone who marks, in a folder of their own.
struct Marker(User);

impl Marker {
    fn new() -> Self {
        Self(User::new())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.folder().join(name)
    }

    /// Writes a file, and makes the folders above it.
    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The command `blackjack check` with these `flags`, and with a command for `--exec` unless that is empty.
    fn command(&self, flags: &str, exec: &str) -> Command {
        let mut command = self.0.command(&[&["check"][..], &words(flags)].concat());
        if !exec.is_empty() {
            command.args(["--exec", exec, "--allow", PROGRAM]);
        }
        command.current_dir(self.0.folder());
        command
    }

    fn check(&self, flags: &str, exec: &str) -> Run {
        Run::from(self.command(flags, exec).output().unwrap())
    }

    fn reports(&self, flags: &str, exec: &str) -> Vec<Value> {
        program_reports(&self.check(&format!("{flags} --json"), exec))
    }
}
