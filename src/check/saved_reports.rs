//! The reports of earlier runs, by which a stopped run carries on, and a new rubric replays nothing.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use serde::{Deserialize, Serialize};

use super::report::CheckReport;

/// A folder with one file for each report. A file's name is a hash of all that the report depends on.
pub struct SavedReports {
    folder: PathBuf,
}

#[derive(Serialize, Deserialize)]
struct SavedReport {
    budget: Duration,
    report: CheckReport,
}

impl SavedReports {
    pub fn open(folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        Ok(Self { folder: folder.into() })
    }

    fn path_for(&self, key: u64) -> PathBuf {
        self.folder.join(format!("{key:016x}.json"))
    }

    /// The report with this `key`, unless a larger `budget` than it had may now tell more.
    pub(super) fn load(&self, key: u64, budget: Duration) -> Option<CheckReport> {
        let saved: SavedReport = serde_json::from_slice(&fs::read(self.path_for(key)).ok()?).ok()?;
        (saved.budget >= budget || saved.report.not_checked.is_empty()).then_some(saved.report)
    }

    pub(super) fn save(&self, key: u64, budget: Duration, report: &CheckReport) -> io::Result<()> {
        let file = tempfile::NamedTempFile::new_in(&self.folder)?;
        fs::write(&file, serde_json::to_vec(&SavedReport { budget, report: report.clone() })?)?;
        file.persist(self.path_for(key))?;
        Ok(())
    }
}
