//! The files of `assets/` that the coaches need: the solitaire networks and the table's plan.
//!
//! They are compiled in everywhere but in the static site, where play must start before they have come.

use std::sync::OnceLock;

/// Whether the files of `assets/`, the pages' own among them, are part of the program.
pub(crate) const COMPILED_IN: bool = !cfg!(all(feature = "fetched-assets", target_family = "wasm"));

const FILES: [&[u8]; 3] = [
    include_bytes!("../assets/solitaire.weights"),
    include_bytes!("../assets/forecast.weights"),
    include_bytes!("../assets/table.plan"),
];
const SIZES: [usize; 3] = [FILES[0].len(), FILES[1].len(), FILES[2].len()];
static FETCHED: OnceLock<Vec<u8>> = OnceLock::new();

/// All the files as one, for the static site to fetch.
pub fn coach_data() -> Vec<u8> {
    [0, 1, 2].map(file).concat()
}

/// Takes in what [`coach_data`] gave. Returns whether it was whole.
pub fn supply_coach_data(bytes: Vec<u8>) -> bool {
    let is_whole = bytes.len() == SIZES.iter().sum::<usize>();
    if is_whole {
        FETCHED.get_or_init(|| bytes);
    }
    is_whole
}

/// Until this is so, neither a coach nor an expert bot may be asked anything.
pub(crate) fn has_coach_data() -> bool {
    COMPILED_IN || FETCHED.get().is_some()
}

pub(crate) fn value_weights() -> &'static [u8] {
    file(0)
}

pub(crate) fn forecast_weights() -> &'static [u8] {
    file(1)
}

pub(crate) fn plan() -> &'static [u8] {
    file(2)
}

fn file(index: usize) -> &'static [u8] {
    if COMPILED_IN {
        return FILES[index];
    }
    let all = FETCHED.get().expect("the site checks `has_coach_data` first");
    &all[SIZES[..index].iter().sum()..][..SIZES[index]]
}
