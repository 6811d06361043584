//! A journal whose file is only in memory.

use std::sync::{Arc, Mutex, PoisonError};

use super::{Journal, JournalFile};

/// A storage in memory. Its clones share their games, as two programs with one file do.
pub type MemoryStorage = Journal<MemoryFile>;

/// A file in memory. Its clones share their bytes.
#[derive(Clone, Default)]
pub struct MemoryFile(Arc<Mutex<Vec<u8>>>);

impl JournalFile for MemoryFile {
    const PLACE: &str = "memory";

    fn read_from(&mut self, start: usize) -> Result<Vec<u8>, String> {
        let file = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(file.get(start..).unwrap_or_default().to_vec())
    }

    fn write_from(&mut self, start: usize, bytes: &[u8]) -> Result<(), String> {
        let mut file = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        file.truncate(start);
        file.extend(bytes);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::MemoryStorage;
    use crate::history::storage::suite;

    #[test]
    fn it_passes_the_storage_suite() {
        for test in suite::ALL {
            test(&mut MemoryStorage::default()).unwrap();
        }
    }
}
