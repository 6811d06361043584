//! The files of `assets/` that the coaches need: the solitaire networks and the table coach's measurements.
//!
//! The files are compiled into the program. The static site is the exception: it downloads them separately, so that
//! play can start before they arrive.

use std::sync::OnceLock;

/// Whether the files of `assets/`, including those for the web pages, are compiled into the program.
pub(crate) const COMPILED_IN: bool = !cfg!(all(feature = "fetched-assets", target_family = "wasm"));

/// The contents of each data file, indexed by [`DataFile::index`].
const FILES: [&[u8]; 3] = [
    include_bytes!("../../assets/solitaire.weights"),
    include_bytes!("../../assets/forecast.weights"),
    include_bytes!("../../assets/table.data"),
];
/// The length of each of [`FILES`] in bytes.
const SIZES: [usize; 3] = [FILES[0].len(), FILES[1].len(), FILES[2].len()];
/// All the data files joined together, once the static site has downloaded them.
static DOWNLOADED: OnceLock<Vec<u8>> = OnceLock::new();

/// One of the coaches' data files in `assets/`.
#[derive(Clone, Copy)]
pub(crate) struct DataFile {
    /// The file's index in [`FILES`].
    index: usize,
    /// The file's first line. Raise the version number in this line whenever the file's format or meaning changes.
    header: &'static str,
}

impl DataFile {
    pub(crate) const VALUE_WEIGHTS: Self = Self { index: 0, header: "blackjack solitaire.weights 1\n" };
    pub(crate) const FORECAST_WEIGHTS: Self = Self { index: 1, header: "blackjack forecast.weights 1\n" };
    pub(crate) const TABLE_DATA: Self = Self { index: 2, header: "blackjack table.data 1\n" };
    const ALL: [Self; 3] = [Self::VALUE_WEIGHTS, Self::FORECAST_WEIGHTS, Self::TABLE_DATA];

    /// The file's bytes after its header line. Panics if the file has the header of another version.
    pub(crate) fn body(self) -> &'static [u8] {
        let body = self.contents().strip_prefix(self.header.as_bytes());
        body.unwrap_or_else(|| panic!("a file in assets/ is out of date: it should start with {:?}", self.header))
    }

    /// The contents for a new copy of this file: its header line, followed by `body`.
    #[cfg(any(test, feature = "lab"))]
    pub(crate) fn with_header(self, body: impl IntoIterator<Item = u8>) -> Vec<u8> {
        self.header.bytes().chain(body).collect()
    }

    /// The whole file, from the compiled-in or the downloaded data. Panics unless [`has_coach_data`] is true.
    fn contents(self) -> &'static [u8] {
        if COMPILED_IN {
            return FILES[self.index];
        }
        self.part_of(DOWNLOADED.get().expect("the site checks `has_coach_data` first"))
    }

    /// This file's part of `coach_data`, which holds all the data files joined together.
    fn part_of(self, coach_data: &[u8]) -> &[u8] {
        let start: usize = SIZES[..self.index].iter().sum();
        &coach_data[start..start + SIZES[self.index]]
    }
}

/// All the coaches' data files joined together, for the static site to download.
pub fn coach_data() -> Vec<u8> {
    DataFile::ALL.map(DataFile::contents).concat()
}

/// Stores the downloaded result of [`coach_data`] for the coaches to use, and returns true. Returns false and stores
/// nothing if the data has the wrong length or is of another version.
pub fn supply_coach_data(bytes: Vec<u8>) -> bool {
    let is_current = |file: DataFile| file.part_of(&bytes).starts_with(file.header.as_bytes());
    let is_valid = bytes.len() == SIZES.iter().sum::<usize>() && DataFile::ALL.into_iter().all(is_current);
    if is_valid {
        DOWNLOADED.get_or_init(|| bytes);
    }
    is_valid
}

/// Whether the coaches' data files are available. Until they are, calling a coach or an expert bot panics.
pub(crate) fn has_coach_data() -> bool {
    COMPILED_IN || DOWNLOADED.get().is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn coach_data_is_refused_when_cut_short_or_of_another_version() {
        let data = coach_data();
        assert!(!supply_coach_data(data[..data.len() - 1].to_vec()));
        for file in DataFile::ALL {
            let mut other = data.clone();
            let start: usize = SIZES[..file.index].iter().sum();
            let version_digit = start + file.header.len() - 2;
            other[version_digit] += 1;
            assert!(!supply_coach_data(other));
        }
        assert!(supply_coach_data(data));
    }
}
