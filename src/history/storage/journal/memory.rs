//! A storage that lasts as long as it is in memory.

use std::sync::{Arc, Mutex, PoisonError};

use super::{Journal, JournalFile};

/// Its clones have the same games, as two programs with one file do.
pub type MemoryStorage = Journal<MemoryFile>;

/// Its clones are the same file.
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
