//! The files of `assets/` that the coaches need: the solitaire network and the table's plan.
//!
//! They are compiled in everywhere but in the static site, where play must start before they have come.

use std::sync::OnceLock;

/// Whether the files of `assets/`, the pages' own among them, are part of the program.
pub(crate) const COMPILED_IN: bool = !cfg!(all(feature = "fetched-assets", target_family = "wasm"));

static WEIGHTS: &[u8] = include_bytes!("../assets/solitaire.weights");
static PLAN: &[u8] = include_bytes!("../assets/table.plan");
static FETCHED: OnceLock<Vec<u8>> = OnceLock::new();

/// Both files as one, for the static site to fetch.
pub fn coach_data() -> Vec<u8> {
    [weights(), plan()].concat()
}

/// Takes in what [`coach_data`] gave. Returns whether it was whole.
pub fn supply_coach_data(bytes: Vec<u8>) -> bool {
    let is_whole = bytes.len() == WEIGHTS.len() + PLAN.len();
    if is_whole {
        FETCHED.get_or_init(|| bytes);
    }
    is_whole
}

/// Until this is so, neither a coach nor an expert bot may be asked anything.
pub(crate) fn has_coach_data() -> bool {
    COMPILED_IN || FETCHED.get().is_some()
}

pub(crate) fn weights() -> &'static [u8] {
    if COMPILED_IN { WEIGHTS } else { fetched().0 }
}

pub(crate) fn plan() -> &'static [u8] {
    if COMPILED_IN { PLAN } else { fetched().1 }
}

fn fetched() -> (&'static [u8], &'static [u8]) {
    FETCHED.get().expect("the site checks `has_coach_data` first").split_at(WEIGHTS.len())
}
