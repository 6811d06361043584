//! The files of `assets/` that the coaches need: the solitaire networks and the table's plan.
//!
//! They are compiled in everywhere but in the static site, where play must start before they have come.

use std::sync::OnceLock;

/// Whether the files of `assets/`, the pages' own among them, are part of the program.
pub(crate) const COMPILED_IN: bool = !cfg!(all(feature = "fetched-assets", target_family = "wasm"));

const FILES: [&[u8]; 3] = [
    include_bytes!("../../assets/solitaire.weights"),
    include_bytes!("../../assets/forecast.weights"),
    include_bytes!("../../assets/table.plan"),
];
const SIZES: [usize; 3] = [FILES[0].len(), FILES[1].len(), FILES[2].len()];
static FETCHED: OnceLock<Vec<u8>> = OnceLock::new();

/// One of the files.
#[derive(Clone, Copy)]
pub(crate) struct Asset {
    /// Its place in [`FILES`].
    index: usize,
    /// The line that it starts with. Raise the version in it when the rest comes to mean something else.
    header: &'static str,
}

impl Asset {
    pub(crate) const VALUE_WEIGHTS: Self = Self { index: 0, header: "blackjack solitaire.weights 1\n" };
    pub(crate) const FORECAST_WEIGHTS: Self = Self { index: 1, header: "blackjack forecast.weights 1\n" };
    pub(crate) const PLAN: Self = Self { index: 2, header: "blackjack table.plan 1\n" };
    const ALL: [Self; 3] = [Self::VALUE_WEIGHTS, Self::FORECAST_WEIGHTS, Self::PLAN];

    /// All that follows the header.
    pub(crate) fn body(self) -> &'static [u8] {
        let body = self.file().strip_prefix(self.header.as_bytes());
        body.unwrap_or_else(|| panic!("a file in assets/ is out of date: it should start with {:?}", self.header))
    }

    /// What the file should hold, to have this body.
    #[cfg(any(test, feature = "lab"))]
    pub(crate) fn with_header(self, body: impl IntoIterator<Item = u8>) -> Vec<u8> {
        self.header.bytes().chain(body).collect()
    }

    fn file(self) -> &'static [u8] {
        if COMPILED_IN {
            return FILES[self.index];
        }
        self.part_of(FETCHED.get().expect("the site checks `has_coach_data` first"))
    }

    fn part_of(self, coach_data: &[u8]) -> &[u8] {
        &coach_data[SIZES[..self.index].iter().sum()..][..SIZES[self.index]]
    }
}

/// All the files as one, for the static site to fetch.
pub fn coach_data() -> Vec<u8> {
    Asset::ALL.map(Asset::file).concat()
}

/// Takes in what [`coach_data`] gave. Returns whether it was whole, and of the versions that this program reads.
pub fn supply_coach_data(bytes: Vec<u8>) -> bool {
    let is_current = |asset: Asset| asset.part_of(&bytes).starts_with(asset.header.as_bytes());
    let fits = bytes.len() == SIZES.iter().sum::<usize>() && Asset::ALL.into_iter().all(is_current);
    if fits {
        FETCHED.get_or_init(|| bytes);
    }
    fits
}

/// Until this is so, neither a coach nor an expert bot may be asked anything.
pub(crate) fn has_coach_data() -> bool {
    COMPILED_IN || FETCHED.get().is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn coach_data_is_refused_when_cut_short_or_of_another_version() {
        let data = coach_data();
        assert!(!supply_coach_data(data[..data.len() - 1].to_vec()));
        for asset in Asset::ALL {
            let mut other = data.clone();
            other[SIZES[..asset.index].iter().sum::<usize>() + asset.header.len() - 2] += 1;
            assert!(!supply_coach_data(other));
        }
        assert!(supply_coach_data(data));
    }
}
