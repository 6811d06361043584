//! Reading and writing a storage, while remembering its latest error.

use crate::history::storage::{Reader, Repair, Storage, StorageError, Writer};

pub(super) struct StorageAccess {
    storage: Box<dyn Storage>,
    /// What was wrong with the storage when it was last tried.
    pub(super) error: Option<StorageError>,
}

impl StorageAccess {
    pub(super) fn new(storage: Box<dyn Storage>) -> Self {
        Self { storage, error: None }
    }

    /// Runs `query` on the stored games, and remembers the error if it fails.
    pub(super) fn read<T>(
        &mut self,
        query: impl Fn(&dyn Reader) -> Result<T, StorageError>,
    ) -> Result<T, StorageError> {
        let answer = repeat_after_repair(|| query(&*self.storage.read()?));
        if let Err(error) = &answer {
            self.error = Some(error.clone());
        }
        answer
    }

    /// Makes a change in one transaction, and remembers whether that worked. If `change` fails, nothing is stored.
    pub(super) fn write<T>(
        &mut self,
        change: impl Fn(&mut dyn Writer) -> Result<T, StorageError>,
    ) -> Result<T, StorageError> {
        let result = repeat_after_repair(|| {
            let mut writer = self.storage.write()?;
            let result = change(&mut *writer)?;
            writer.commit()?;
            Ok(result)
        });
        self.error = result.as_ref().err().cloned();
        result
    }

    pub(super) fn take_repair(&mut self) -> Option<Repair> {
        self.storage.take_repair()
    }
}

/// Runs `transaction`. If that meets damage, it runs once more, because the storage then repairs itself.
fn repeat_after_repair<T>(mut transaction: impl FnMut() -> Result<T, StorageError>) -> Result<T, StorageError> {
    let mut may_repeat = true;
    loop {
        match transaction() {
            Err(StorageError::Damaged(_)) if may_repeat => may_repeat = false,
            result => return result,
        }
    }
}
