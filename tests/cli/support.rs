use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use tempfile::TempDir;

pub const BOARD: &str = "AS KH 10H QD 10D KS 2D AH 3C 9S 5C 7D 8H 10C 7S 4S";
pub const IN_ORDER: &str = "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16";

/// Someone with a data folder of their own.
pub struct User(TempDir);

impl User {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn folder(&self) -> &Path {
        self.0.path()
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_blackjack"));
        command.args(args).env("BLACKJACK_DATA_DIR", self.folder());
        command
    }

    /// The command under a `ulimit`.
    #[cfg(unix)]
    pub fn limited(&self, limit: &str, args: &[&str]) -> Command {
        let mut command = Command::new("sh");
        command.args([
            "-c",
            &format!("trap '' XFSZ; ulimit {limit}; exec \"$@\""),
            "sh",
            env!("CARGO_BIN_EXE_blackjack"),
        ]);
        command.args(args).env("BLACKJACK_DATA_DIR", self.folder());
        command
    }

    pub fn database(&self) -> PathBuf {
        self.folder().join("games.db")
    }

    pub fn run(&self, args: &[&str], input: impl Into<Vec<u8>>) -> Run {
        assert_cmd::Command::from_std(self.command(args)).write_stdin(input).output().unwrap().into()
    }
}

pub fn run(args: &[&str], input: impl Into<Vec<u8>>) -> Run {
    User::new().run(args, input)
}

#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }
}

impl Run {
    /// The output of a run that had no complaint. Piped output is always plain ASCII.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!((self.status, self.err.as_str()), (Some(0), ""), "{}", self.out);
        assert!(self.out.bytes().all(|byte| byte == b'\n' || (b' '..=b'~').contains(&byte)), "{}", self.out);
        self.out
    }

    #[track_caller]
    pub fn json(self) -> serde_json::Value {
        serde_json::from_str(&self.ok()).unwrap()
    }

    #[track_caller]
    pub fn fails(self, status: i32, cause: &str) -> Self {
        assert!(self.status == Some(status) && self.err.contains(cause), "wanted {status} and {cause:?}: {self:?}");
        self
    }
}

pub fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(to_bytes).collect()
}

pub fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

/// Waits for something that another process is about to do.
#[track_caller]
pub fn eventually(mut happened: impl FnMut() -> bool) {
    let polls = std::iter::repeat_n(std::time::Duration::from_millis(10), 6000);
    assert!(polls.map(std::thread::sleep).any(|()| happened()));
}
