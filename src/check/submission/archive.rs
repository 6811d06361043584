//! Unpacking a zip that anyone may have made.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Component, Path, PathBuf};

use zip::ZipArchive;

use super::is_junk;

/// How much more may be written. A zip can lie about its sizes, so the bytes are counted as they are written.
#[derive(Clone, Copy)]
pub(in crate::check) struct Allowance {
    max_mib: u64,
    max_files: u64,
    bytes_used: u64,
    files_used: u64,
}

impl Allowance {
    pub(in crate::check) const fn new(max_mib: u64, max_files: u64) -> Self {
        Self { max_mib, max_files, bytes_used: 0, files_used: 0 }
    }

    /// Makes the folder `path`, and those above it.
    pub(super) fn create_folder(&mut self, path: &Path) -> io::Result<()> {
        self.files_used += path.ancestors().take_while(|folder| !folder.exists()).count() as u64;
        self.check()?;
        fs::create_dir_all(path)
    }

    /// Writes all of `source` into the file `path`.
    pub(super) fn write_file(&mut self, source: impl Read, path: &Path) -> io::Result<()> {
        self.files_used += 1;
        self.create_folder(path.parent().unwrap_or(path))?;
        let mut options = File::options();
        // A zip from Windows does not say which of its files are programs.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o700);
        let mut file = options.write(true).create(true).truncate(true).open(path)?;
        self.bytes_used += io::copy(&mut source.take((self.max_mib << 20) - self.bytes_used + 1), &mut file)?;
        self.check()
    }

    fn check(&self) -> io::Result<()> {
        if self.bytes_used <= self.max_mib << 20 && self.files_used <= self.max_files {
            return Ok(());
        }
        let message = format!("it holds more than the limit of {} MiB or {} files", self.max_mib, self.max_files);
        Err(io::Error::new(io::ErrorKind::QuotaExceeded, message))
    }
}

/// Unpacks the zip at `path` into `folder`. Returns the names of the entries that were left out: links, and those whose
/// names lead out of the folder or cannot be used.
pub(in crate::check) fn unpack(path: &Path, folder: &Path, allowance: &mut Allowance) -> io::Result<Vec<String>> {
    let not_a_zip = |error| io::Error::other(format!("it is not a zip, or it is damaged ({error})"));
    let mut archive = ZipArchive::new(BufReader::new(File::open(path)?)).map_err(not_a_zip)?;
    allowance.create_folder(folder)?;
    let mut left_out = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(|error| io::Error::other(error.to_string()))?;
        // A Mac writes its names in UTF-8 without saying so.
        let name = String::from_utf8(entry.name_raw().to_vec()).or_else(|_| entry.name().map(Into::into))?;
        let Some(inner_path) = path_inside(&name).filter(|_| !entry.is_symlink()) else {
            left_out.push(name);
            continue;
        };
        let written = match folder.join(&inner_path) {
            _ if inner_path.ancestors().any(is_junk) => Ok(()),
            path if name.ends_with(['/', '\\']) => allowance.create_folder(&path),
            path => allowance.write_file(entry, &path),
        };
        match written {
            Err(error) if is_about_a_name(&error) => left_out.push(name),
            written => written?,
        }
    }
    Ok(left_out)
}

/// The path of an entry with this `name`, or `None` if that could lead out of the folder. A name from Windows may have `\` for `/`.
fn path_inside(name: &str) -> Option<PathBuf> {
    let path = PathBuf::from(name.replace('\\', "/"));
    let stays_inside = path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    stays_inside.then_some(path)
}

fn is_about_a_name(error: &io::Error) -> bool {
    use io::ErrorKind::{AlreadyExists, InvalidFilename, IsADirectory, NotADirectory};
    matches!(error.kind(), AlreadyExists | InvalidFilename | IsADirectory | NotADirectory)
}
