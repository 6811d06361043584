//! Finding the JDK and the Python of the marker's computer.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use super::Language;
use crate::check::confine::installation_of;
use crate::check::report::UnreadReason;

/// A Java Development Kit.
pub(in crate::check) struct Jdk {
    home: PathBuf,
    /// The version's first number, such as 17.
    pub(super) version: u32,
}

impl Jdk {
    /// The JDK that `JAVA_HOME` names, or else the one that the `java` command belongs to.
    fn find() -> Option<Self> {
        let named = env::var_os("JAVA_HOME").map(|home| Path::new(&home).join("bin/java"));
        named.into_iter().chain(["java".into()]).find_map(|java| Self::of(&java))
    }

    /// The JDK of this `java` command, which may be only a link or a script.
    fn of(java: &Path) -> Option<Self> {
        let output = output_of(Command::new(java).args(["-XshowSettings:properties", "-XX:-UsePerfData", "-version"]))?;
        let property = |name: &str| output.lines().find_map(|line| line.trim().strip_prefix(name)?.strip_prefix(" = "));
        // Java 8 calls itself 1.8, and runs from a folder inside its JDK.
        let version = property("java.specification.version")?.trim_start_matches("1.").parse().ok()?;
        let home = Path::new(property("java.home")?.trim_end_matches("jre"));
        let jdk = Self { home: home.into(), version };
        jdk.program("javac").is_file().then_some(jdk)
    }

    /// The path of one of the JDK's programs, such as `javac`.
    pub(in crate::check) fn program(&self, name: &str) -> PathBuf {
        self.home.join("bin").join(format!("{name}{}", env::consts::EXE_SUFFIX))
    }
}

/// An installation of Python 3.
pub(in crate::check) struct Python {
    pub(super) program: PathBuf,
    /// Its own folder, and that of the Python from which it was made, if it is a virtual environment.
    homes: Vec<PathBuf>,
    version: String,
}

impl Python {
    fn find() -> Option<Self> {
        let script = "import sys; print(sys.executable, sys.prefix, sys.base_prefix, sys.version_info[:2], sep='\\n')";
        // Without `-I`, Python could load code from the current folder, which may be a student's.
        let ask = |name| output_of(Command::new(name).args(["-I", "-X", "utf8", "-c", script]));
        let output = ["python3", "py", "python"].into_iter().find_map(ask)?;
        let [program, home, base_home, version, ..] = output.lines().collect::<Vec<_>>()[..] else { return None };
        Some(Self { program: program.into(), homes: vec![home.into(), base_home.into()], version: version.into() })
    }
}

/// All that `command` prints, if it succeeds.
fn output_of(command: &mut Command) -> Option<String> {
    let output = command.stdin(Stdio::null()).output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned())
}

/// What builds and runs the programs of one language.
#[derive(Clone, Copy)]
pub(in crate::check) enum Tool<'a> {
    Java(&'a Jdk),
    Python(&'a Python),
}

impl Tool<'_> {
    /// The files that a sandbox must let the tool read.
    pub(in crate::check) fn files(self) -> Vec<PathBuf> {
        match self {
            Self::Java(jdk) => vec![jdk.home.clone()],
            Self::Python(python) => python.homes.iter().flat_map(|home| installation_of(home)).collect(),
        }
    }

    pub(in crate::check) fn version(self) -> String {
        match self {
            Self::Java(jdk) => jdk.version.to_string(),
            Self::Python(python) => python.version.clone(),
        }
    }
}

/// The tools of this computer. Each is looked for once, when it is first needed.
#[derive(Default)]
pub struct Toolbox {
    jdk: OnceLock<Option<Jdk>>,
    python: OnceLock<Option<Python>>,
}

impl Toolbox {
    pub(in crate::check) fn tool_for(&self, language: Language) -> Result<Tool<'_>, UnreadReason> {
        let (tool, message, advice) = match language {
            Language::Java => (
                self.jdk.get_or_init(Jdk::find).as_ref().map(Tool::Java),
                "This computer has no JDK to compile Java with.",
                "Install a JDK, 21 or later, or point JAVA_HOME at one. Then run the check again.",
            ),
            Language::Python => (
                self.python.get_or_init(Python::find).as_ref().map(Tool::Python),
                "This computer has no Python 3.",
                "Install it, and run the check again.",
            ),
        };
        tool.ok_or_else(|| UnreadReason::new(message, Vec::new(), advice))
    }
}
