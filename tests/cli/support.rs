//! Helpers for running the program and checking what it printed.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

/// The path of the program under test.
pub const PROGRAM: &str = env!("CARGO_BIN_EXE_blackjack");

/// How long a test waits for something that must happen. Only a failing test waits this long.
pub const EVENT_TIMEOUT: Duration = Duration::from_secs(60);

/// Sixteen cards that score 26 points when they are placed in order.
pub const BOARD: &str = "AS KH 10H QD 10D KS 2D AH 3C 9S 5C 7D 8H 10C 7S 4S";
/// The answers that fill the grid from spot 1 to spot 16.
pub const SPOTS_IN_ORDER: &str = "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16";

/// A file from `export --all` with five games.
pub const ARCHIVE: &str = include_str!("../fixtures/archive-1.json");
pub const SOLITAIRE_RECORD: &str = include_str!("../fixtures/version-1-solitaire.json");
pub const TABLE_RECORD: &str = include_str!("../fixtures/version-1-table.json");
pub const VERSION_1_DATABASE: &[u8] = include_bytes!("../fixtures/version-1.db");

/// A user of the program, with a temporary data folder of their own.
pub struct User(TempDir);

impl User {
    /// A user whose data folder is empty.
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A user whose database file holds exactly these bytes.
    pub fn with_database(bytes: &[u8]) -> Self {
        let user = Self::new();
        fs::write(user.database(), bytes).unwrap();
        user
    }

    /// The user's data folder.
    pub fn folder(&self) -> &Path {
        self.0.path()
    }

    /// The path of the user's database file, which may not exist.
    pub fn database(&self) -> PathBuf {
        self.folder().join("games.db")
    }

    /// Puts another program's database in the place of ours, so that nothing can be saved.
    pub fn make_foreign_database(&self) {
        rusqlite::Connection::open(self.database()).unwrap().execute_batch("CREATE TABLE recipes (name)").unwrap();
    }

    /// The command that starts the program with these arguments and this user's data folder.
    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(PROGRAM);
        command.args(args).env("BLACKJACK_DATA_DIR", self.folder());
        command
    }

    /// The command that starts the program under `ulimit` with the options in `limit`. A write beyond a limit on file
    /// size then fails, as on a full disk, and does not kill the program.
    #[cfg(unix)]
    pub fn command_with_ulimit(&self, limit: &str, args: &[&str]) -> Command {
        let script = format!("trap '' XFSZ; ulimit {limit}; exec \"$@\"");
        let mut command = Command::new("sh");
        command.args(["-c", &script, "sh", PROGRAM]).args(args).env("BLACKJACK_DATA_DIR", self.folder());
        command
    }

    /// Runs the program to its end as this user, with `input` on its standard input.
    pub fn run(&self, args: &[&str], input: impl Into<Vec<u8>>) -> Run {
        run_command(self.command(args), input)
    }

    /// The user's games as `history --json` lists them, the latest first.
    pub fn history(&self) -> Vec<Value> {
        self.run(&words("history --json"), "").json().as_array().unwrap().clone()
    }

    /// The record of the user's latest game, as `export` prints it.
    pub fn export(&self) -> Value {
        self.run(&["export"], "").json()
    }

    /// Starts a solitaire game, types `answers`, and waits until the game has asked `questions` times where a card
    /// goes. The game is left running.
    pub fn start_solitaire(&self, args: &str, answers: &str, questions: usize) -> Child {
        let mut command = self.command(&words(args));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        writeln!(child.stdin.as_mut().unwrap(), "{answers}").unwrap();
        let lines = BufReader::new(child.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
        let questions_asked = lines.filter(|line| line.starts_with("Where does")).take(questions).count();
        assert_eq!(questions_asked, questions);
        child
    }
}

/// Runs the program to its end as a new user, with `input` on its standard input.
pub fn run(args: &[&str], input: impl Into<Vec<u8>>) -> Run {
    User::new().run(args, input)
}

/// Runs any command to its end, with `input` on its standard input.
pub fn run_command(command: Command, input: impl Into<Vec<u8>>) -> Run {
    assert_cmd::Command::from_std(command).write_stdin(input).output().unwrap().into()
}

/// How a run of the program ended, and what it printed.
#[derive(Debug)]
pub struct Run {
    /// The exit status, or `None` if a signal ended the program.
    pub status: Option<i32>,
    /// What the program printed on standard output.
    pub out: String,
    /// What the program printed on standard error.
    pub err: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }
}

impl Run {
    /// Asserts that the run succeeded, printed nothing on standard error, and printed only plain ASCII, as it must in
    /// a pipe. Returns the standard output.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.status, Some(0), "{self:?}");
        assert_eq!(self.err, "", "{}", self.out);
        assert!(self.out.bytes().all(|byte| byte == b'\n' || (b' '..=b'~').contains(&byte)), "{}", self.out);
        self.out
    }

    /// Asserts that the run succeeded, like [`Self::ok`], and parses its output as JSON.
    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.ok()).unwrap()
    }

    /// Asserts that the run ended with `status`, and that its standard error contains `cause`.
    #[track_caller]
    pub fn fails(self, status: i32, cause: &str) -> Self {
        assert_eq!(self.status, Some(status), "{self:?}");
        assert!(self.err.contains(cause), "wanted {cause:?}: {self:?}");
        self
    }
}

/// Encodes `text` as UTF-16 with a byte-order mark. `to_bytes` chooses the order of the bytes.
pub fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(to_bytes).collect()
}

/// Splits a command line at each space.
pub fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

/// Waits until `has_happened` returns true. The test fails if that takes longer than [`EVENT_TIMEOUT`].
#[track_caller]
pub fn wait_until(mut has_happened: impl FnMut() -> bool) {
    const POLL_INTERVAL: Duration = Duration::from_millis(10);
    let deadline = Instant::now() + EVENT_TIMEOUT;
    while !has_happened() {
        assert!(Instant::now() < deadline, "the event did not happen within {EVENT_TIMEOUT:?}");
        std::thread::sleep(POLL_INTERVAL);
    }
}
