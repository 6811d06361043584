//! Imports run one way, as `docs/architecture.md` says.

mod imports;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use self::imports::{ModulePath, Source, paths_in};

/// Each of the library's top modules, and the other top modules that it may import.
const MAY_IMPORT: [(&str, &str); 15] = [
    ("text", ""),
    ("process", "text"),
    ("cards", "text"),
    ("solitaire", "text cards"),
    ("table", "text cards"),
    ("notation", "text cards solitaire table"),
    ("wording", "text cards solitaire table"),
    ("coach", "text cards solitaire table"),
    ("roster", "cards solitaire table coach"),
    ("arena", "text process cards solitaire table coach roster"),
    ("lab", "cards solitaire table coach roster"),
    ("check", "text process cards solitaire table notation wording"),
    ("history", "text cards solitaire table notation wording coach roster"),
    ("learning", "text cards solitaire table notation wording coach roster history"),
    ("site", "text cards solitaire table notation wording coach history learning"),
];

/// Only these modules of the library may use files, the network, threads, other programs or the clock.
const MAY_DO_IO: [&str; 6] = ["process", "arena", "check", "lab", "history::storage::sqlite", "text::locale"];
const IO: [&str; 7] =
    ["std::fs", "std::net", "std::thread", "std::process", "std::env", "std::time::Instant", "std::time::SystemTime"];

fn source(folder: &str) -> Source {
    let mut source = Source::read(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder));
    // `cards/mod.rs` passes on three names of `notation`, which the library's users know under `cards`.
    if let Some(code) = source.0.get_mut(&["cards".to_owned()][..]) {
        *code = code.replace("pub use crate::notation::", "");
    }
    source
}

fn forbidden_imports(source: &Source) -> Vec<String> {
    let mut forbidden = Vec::new();
    for (module, imported) in source.imports() {
        let (Some(top), Some(imported_top)) = (module.first(), imported.first()) else { continue };
        let allowed = MAY_IMPORT.iter().find(|(name, _)| name == top).map_or("", |(_, allowed)| allowed);
        if top != imported_top && !allowed.split(' ').any(|name| name == imported_top) {
            forbidden.push(format!("{} imports {}", module.join("::"), imported.join("::")));
        }
    }
    forbidden
}

/// Each import between two files or folders of one folder that is part of a circle.
fn imports_in_circles(source: &Source) -> Vec<String> {
    let mut siblings_used: BTreeMap<ModulePath, BTreeSet<ModulePath>> = BTreeMap::new();
    for (module, imported) in source.imports() {
        // There is no such index if one module contains the other. A child may use what its parent defines.
        if let Some(index) = module.iter().zip(&imported).position(|(own, other)| own != other) {
            siblings_used.entry(module[..=index].to_vec()).or_default().insert(imported[..=index].to_vec());
        }
    }
    let mut in_circles = Vec::new();
    for (module, used) in &siblings_used {
        for sibling in used.iter().filter(|sibling| reachable(sibling, &siblings_used).contains(module)) {
            in_circles.push(format!("{} imports {}", module.join("::"), sibling.join("::")));
        }
    }
    in_circles
}

/// The modules that `start` imports, directly or through others.
fn reachable<'a>(
    start: &'a ModulePath,
    uses: &'a BTreeMap<ModulePath, BTreeSet<ModulePath>>,
) -> BTreeSet<&'a ModulePath> {
    let mut reached = BTreeSet::new();
    let mut to_visit = vec![start];
    while let Some(module) = to_visit.pop() {
        if reached.insert(module) {
            to_visit.extend(uses.get(module).into_iter().flatten());
        }
    }
    reached
}

fn forbidden_io(source: &Source) -> Vec<String> {
    let mut forbidden = Vec::new();
    for (module, code) in &source.0 {
        let module = module.join("::");
        for path in paths_in(code).iter().map(|path| path.join("::")) {
            if IO.iter().any(|io| path.starts_with(io)) && !MAY_DO_IO.iter().any(|name| module.starts_with(name)) {
                forbidden.push(format!("{module} uses {path}"));
            }
        }
    }
    forbidden
}

#[test]
fn each_module_imports_only_the_layers_below_it() {
    assert_eq!(forbidden_imports(&source("src")), [""; 0]);
}

#[test]
fn no_folder_has_a_circle_of_imports() {
    for folder in ["src", "src/bin/blackjack", "bindings/python/src", "bindings/web/src"] {
        assert_eq!(imports_in_circles(&source(folder)), [""; 0], "{folder}");
    }
}

#[test]
fn the_games_the_coach_and_the_site_do_no_input_or_output() {
    assert_eq!(forbidden_io(&source("src")), [""; 0]);
}

#[test]
fn each_kind_of_wrong_import_is_found() {
    let mut source = Source::default();
    source.add("cards::deck", "use std::{fmt, time::{Duration, Instant}};\nuse crate::{text, table::{self, Game}};");
    source.add("solitaire", "fn best() { super::coach::analyze() }\n// crate::site::Site");
    source.add("table", "mod game;\nmod seat;\npub use game::Game;");
    source.add("table::game", "use crate::table::seat::Seat;");
    source.add("table::seat", "use super::Game as Table;");
    for empty in ["cards", "coach", "site", "text"] {
        source.add(empty, "");
    }
    let upward = ["cards::deck imports table", "cards::deck imports table::game", "solitaire imports coach"];
    assert_eq!(forbidden_imports(&source), upward);
    assert_eq!(imports_in_circles(&source), ["table::game imports table::seat", "table::seat imports table::game"]);
    assert_eq!(forbidden_io(&source), ["cards::deck uses std::time::Instant"]);
}
