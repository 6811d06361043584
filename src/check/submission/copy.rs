//! Making the private copy of a submission. What was handed in is only ever read.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use walkdir::WalkDir;

use super::archive::{self, Allowance};
use super::{Submission, has_extension, is_junk, is_source, name_of};
use crate::text::quote;

const MAX_SUBMISSION: Allowance = Allowance::new(256, 20_000);
/// How many zips may be inside one another.
const MAX_ZIP_DEPTH: usize = 4;
const MAX_LEFT_OUT_NOTES: usize = 5;
/// Folders of other people's code, which a program that is built here has no use for.
const LIBRARY_FOLDERS: [&str; 4] = ["node_modules", "site-packages", ".gradle", ".metadata"];

/// A copy of a submission, which is deleted when this is dropped.
pub(in crate::check) struct PrivateCopy {
    /// The folder in which the submission may write. It holds the copy, and what is built from it.
    pub(in crate::check) home: TempDir,
    /// The submission's own top folder.
    pub(in crate::check) root: PathBuf,
    /// The paths of its files from `root`, the least deep first.
    pub(in crate::check) files: Vec<PathBuf>,
    pub(in crate::check) notes: Vec<String>,
    /// Whether something was left out that may be a part of the program.
    pub(in crate::check) may_lack_source: bool,
}

impl PrivateCopy {
    /// Copies `submission` into a new folder in `scratch`, and unpacks its zips. The copy is for the user's command if
    /// it is not `to_be_built`. The folder `left_out` holds the checker's own results.
    pub(in crate::check) fn make(
        submission: &Submission,
        scratch: &Path,
        to_be_built: bool,
        left_out: Option<&Path>,
    ) -> io::Result<Self> {
        let home = tempfile::tempdir_in(scratch)?;
        let root = home.path().join("submission");
        fs::create_dir(&root)?;
        let mut copy = Self { home, root, files: Vec::new(), notes: submission.notes.clone(), may_lack_source: false };
        let mut allowance = MAX_SUBMISSION;
        let keeps_layout = submission.is_named_folder && !to_be_built;
        let is_wanted = |path: &Path| {
            let is_library = to_be_built && LIBRARY_FOLDERS.contains(&name_of(path).as_str());
            !is_junk(path) && !is_library && Some(path) != left_out && path != scratch
        };
        for (source, name) in &submission.parts {
            let is_whole_submission = submission.parts.len() == 1 && source.is_dir();
            let target = if is_whole_submission { copy.root.clone() } else { copy.root.join(name.replace("..", "_")) };
            for entry in
                WalkDir::new(source).follow_root_links(false).into_iter().filter_entry(|entry| is_wanted(entry.path()))
            {
                let entry = entry?;
                let mut path = target.clone();
                path.extend(entry.path().strip_prefix(source).into_iter().flatten());
                copy.add_entry(&entry, &path, keeps_layout, &mut allowance)?;
            }
        }
        if !keeps_layout {
            copy.unpack_zips(&mut allowance)?;
            copy.enter_wrappers();
        }
        copy.files = files_in(&copy.root);
        Ok(copy)
    }

    fn add_entry(
        &mut self,
        entry: &walkdir::DirEntry,
        path: &Path,
        keeps_links: bool,
        allowance: &mut Allowance,
    ) -> io::Result<()> {
        if entry.file_type().is_dir() {
            return allowance.create_folder(path);
        } else if entry.file_type().is_file() {
            return allowance.write_file(File::open(entry.path())?, path);
        }
        // The checker never follows a link, because it could lead to the marker's files. A confined program cannot.
        #[cfg(unix)]
        if keeps_links && entry.file_type().is_symlink() {
            return std::os::unix::fs::symlink(fs::read_link(entry.path())?, path);
        }
        if keeps_links || is_source(path) {
            self.may_lack_source = true;
            self.notes.push(format!("{} is not an ordinary file, and was left out.", quote(&name_of(path))));
        }
        Ok(())
    }

    /// Replaces each zip by a folder with its contents. A zip that cannot be unpacked matters only if there is no source
    /// beside it.
    fn unpack_zips(&mut self, allowance: &mut Allowance) -> io::Result<()> {
        for _ in 0..MAX_ZIP_DEPTH {
            let files = files_in(&self.root);
            let zips: Vec<_> = files.iter().filter(|file| has_extension(file, &["zip"])).collect();
            if zips.is_empty() {
                break;
            }
            let has_source = files.iter().any(|file| is_source(file));
            for zip in zips {
                let name = quote(&name_of(zip));
                let zip = self.root.join(zip);
                let moved_zip = self.home.path().join("unpacking.zip");
                fs::rename(&zip, &moved_zip)?;
                let is_name_taken = zip.with_extension("").exists();
                let folder = if is_name_taken { zip } else { zip.with_extension("") };
                match archive::unpack(&moved_zip, &folder, allowance) {
                    Ok(left_out) => {
                        let note = |entry: &String| {
                            format!("{} in {name} is a link or has an unusable name, and was left out.", quote(entry))
                        };
                        self.notes.extend(left_out.iter().take(MAX_LEFT_OUT_NOTES).map(note));
                        self.may_lack_source |= left_out.iter().any(|entry| is_source(Path::new(entry)));
                    }
                    Err(error) if has_source => {
                        self.may_lack_source = true;
                        self.notes.push(format!("{name} was left out: {error}."));
                        fs::remove_dir_all(folder).ok();
                    }
                    Err(error) => return Err(io::Error::other(format!("{name}: {error}"))),
                }
                fs::remove_file(moved_zip)?;
            }
        }
        Ok(())
    }

    /// Moves `root` down while it holds only one folder, apart from `src`.
    fn enter_wrappers(&mut self) {
        loop {
            let entries: Vec<_> =
                fs::read_dir(&self.root).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
            match &entries[..] {
                [only] if only.is_dir() && !only.ends_with("src") => self.root.clone_from(only),
                _ => return,
            }
        }
    }

    /// A number that changes when any file does.
    pub(in crate::check) fn fingerprint(&self) -> io::Result<u64> {
        let mut hasher = DefaultHasher::new();
        for file in &self.files {
            (file, fs::read(self.root.join(file))?).hash(&mut hasher);
        }
        Ok(hasher.finish())
    }
}

/// The paths from `root` of all the ordinary files under it, the least deep first.
pub(in crate::check) fn files_in(root: &Path) -> Vec<PathBuf> {
    let files = WalkDir::new(root).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    let mut files: Vec<_> = files.filter_map(|file| Some(file.path().strip_prefix(root).ok()?.to_owned())).collect();
    files.sort_by_cached_key(|file| (file.iter().count(), file.clone()));
    files
}
