//! One student's work, and the private copy in which it is built and run.

pub(super) mod archive;
pub(super) mod copy;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde::Serialize;

/// The largest file that is read as text.
const MAX_TEXT_MIB: u64 = 64;
/// What systems and tools leave in a folder, and what no program needs.
const JUNK: [&str; 7] = [".vscode", "__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini", ".git", "__pycache__"];

/// Whose work it is, exactly as the course site says.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Student {
    pub name: String,
    pub id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub email: Option<String>,
}

impl Student {
    pub fn new(name: &str, id: Option<&str>) -> Self {
        Self { name: name.into(), id: id.map(Into::into), email: None }
    }

    /// What tells this student from another of the same name: the ID, or else the email address.
    pub(super) fn distinction(&self) -> Option<&str> {
        self.id.as_deref().or(self.email.as_deref()).filter(|&text| text != self.name)
    }
}

/// What one student, or one group, has handed in.
#[derive(Default)]
pub struct Submission {
    pub students: Vec<Student>,
    pub is_late: bool,
    /// Each file or folder, with the name that the student gave it.
    pub(super) parts: Vec<(PathBuf, String)>,
    /// Whether the student typed a text or a link into the course site.
    pub(super) has_text_or_link: bool,
    /// Whether the user named this very folder, so that a command expects its files just where they are.
    pub(super) is_named_folder: bool,
    pub(super) notes: Vec<String>,
}

impl Submission {
    /// The submission in the folder or file that the user has named.
    pub fn at(path: &Path) -> Self {
        let mut submission = Self::of(Student::new(&path.display().to_string(), None));
        submission.add_part(&path.canonicalize().unwrap_or(path.into()), &name_of(path));
        Self { is_named_folder: path.is_dir(), ..submission }
    }

    /// The submission in the current folder, under that folder's name.
    pub fn here() -> Self {
        let name = name_of(&std::env::current_dir().unwrap_or_default());
        Self { students: vec![Student::new(&name, None)], ..Self::at(Path::new(".")) }
    }

    pub(super) fn of(student: Student) -> Self {
        Self { students: vec![student], ..Self::default() }
    }

    /// Adds the file or folder at `path`, in place of any earlier one with this `name`.
    pub(super) fn add_part(&mut self, path: &Path, name: &str) {
        if let Some(index) = self.parts.iter().position(|(_, earlier)| earlier == name) {
            self.parts.remove(index);
            self.notes
                .push(format!("{} was handed in twice, and the later one was checked.", crate::text::quote(name)));
        }
        self.parts.push((path.into(), name.into()));
    }
}

/// The last part of `path`, as text.
pub(super) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub(super) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}

/// Whether `path` is named like the source of a program that the checker can build.
pub(super) fn is_source(path: &Path) -> bool {
    has_extension(path, &["java", "py"])
}

/// Whether a part of `path` starts with a dot.
pub(super) fn is_hidden(path: &Path) -> bool {
    path.iter().any(|part| part.to_string_lossy().starts_with('.'))
}

pub(super) fn is_junk(path: &Path) -> bool {
    let name = name_of(path);
    JUNK.contains(&name.as_str()) || name.starts_with("._")
}

/// Reads a file of UTF-8, or of UTF-16 with a byte-order mark. Other bytes become the replacement character.
pub(super) fn read_text(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take((MAX_TEXT_MIB << 20) + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_TEXT_MIB << 20 {
        return Err(io::Error::other(format!("it is larger than the limit of {MAX_TEXT_MIB} MiB")));
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}
