//! Finding which module imports which, from the text of the source.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use regex_lite::Regex;

/// The path of a module or an item from the root of its crate, as in `["history", "store"]`.
pub type ModulePath = Vec<String>;

/// The code of each module of one crate, without comments and tests.
#[derive(Default)]
pub struct Source(pub BTreeMap<ModulePath, String>);

impl Source {
    /// Reads the crate whose root file is in `folder`.
    pub fn read(folder: &Path) -> Self {
        let mut source = Self::default();
        source.add_folder(folder, &[]);
        source
    }

    fn add_folder(&mut self, folder: &Path, module: &[String]) {
        for entry in fs::read_dir(folder).unwrap() {
            let path = entry.unwrap().path();
            let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
            if name == "tests" || name == "bin" {
                continue;
            }
            let is_module_root = ["mod", "lib", "main"].contains(&name.as_str());
            let module = if is_module_root { module.to_vec() } else { [module, &[name]].concat() };
            if path.is_dir() {
                self.add_folder(&path, &module);
            } else if path.extension().is_some_and(|extension| extension == "rs") {
                self.add(&module.join("::"), &fs::read_to_string(path).unwrap());
            }
        }
    }

    pub fn add(&mut self, module: &str, text: &str) {
        let before_tests = text.lines().take_while(|&line| line != "mod tests {");
        let code: Vec<_> = before_tests.filter(|line| !line.trim_start().starts_with("//")).collect();
        self.0.insert(segments(module), code.join("\n"));
    }

    /// Each pair of a module and another module that defines something which it uses.
    pub fn imports(&self) -> BTreeSet<(ModulePath, ModulePath)> {
        let paths: BTreeMap<_, _> = self.0.keys().map(|module| (module, self.own_paths_in(module))).collect();
        let mut imports = BTreeSet::new();
        for (&module, used) in &paths {
            for path in used {
                imports.insert((module.clone(), self.defining_module(path, &paths)));
            }
        }
        imports
    }

    /// The paths in a module's code that lead to this crate's own items, written from the root.
    fn own_paths_in(&self, module: &ModulePath) -> Vec<ModulePath> {
        let from_root = |path: ModulePath| {
            let steps_up = path.iter().take_while(|&name| name == "super").count();
            match path.first()?.as_str() {
                "crate" => Some(path[1..].to_vec()),
                "self" => Some([module, &path[1..]].concat()),
                "super" => Some([&module[..module.len() - steps_up], &path[steps_up..]].concat()),
                child if self.0.contains_key(&[module, &[child.to_owned()][..]].concat()) => {
                    Some([module, &path[..]].concat())
                }
                _ => None,
            }
        };
        paths_in(&self.0[module]).into_iter().filter_map(from_root).collect()
    }

    /// The module that defines the item at `path`. A re-export is followed to the module that it comes from.
    fn defining_module(&self, path: &[String], paths: &BTreeMap<&ModulePath, Vec<ModulePath>>) -> ModulePath {
        let length = (0..=path.len()).rfind(|&length| self.0.contains_key(&path[..length])).unwrap_or(0);
        let module = path[..length].to_vec();
        let is_origin = |other: &&ModulePath| {
            let is_in_a_child = other.starts_with(&module) && other.len() > length + 1;
            is_in_a_child && other.last() == path.get(length) && self.0.contains_key(&other[..=length])
        };
        match paths.get(&module).and_then(|used| used.iter().find(is_origin)) {
            Some(origin) => self.defining_module(origin, paths),
            None => module,
        }
    }
}

/// Every path in `code`: those of `use` lines with their braces expanded, and those that are written out in place.
pub fn paths_in(code: &str) -> Vec<ModulePath> {
    let use_line = Regex::new(r"(?m)^ *(?:pub(?:\([^)]*\))? )?use ([^;]*);").unwrap();
    let path_in_place = Regex::new(r"\b(?:crate|super|std)(?:::\w+)+").unwrap();
    let mut paths = Vec::new();
    for found in use_line.captures_iter(code) {
        paths.extend(expand_braces(&found[1]));
    }
    let rest = use_line.replace_all(code, "").replace("pub(in crate::", "");
    paths.extend(path_in_place.find_iter(&rest).map(|found| segments(found.as_str())));
    paths
}

/// Turns `a::{b, c::{d, e}}` into `a::b`, `a::c::d` and `a::c::e`.
fn expand_braces(tree: &str) -> Vec<ModulePath> {
    let mut paths = Vec::new();
    let mut prefixes = Vec::new();
    for piece in tree.split_inclusive(['{', ',', '}']) {
        let name = piece.trim_end_matches(['{', ',', '}']).split_whitespace().next().unwrap_or_default();
        if piece.ends_with('{') {
            prefixes.push(name);
        } else if !name.is_empty() {
            paths.push(segments((prefixes.concat() + name).trim_end_matches("::self")));
        }
        if piece.ends_with('}') {
            prefixes.pop();
        }
    }
    paths
}

fn segments(path: &str) -> ModulePath {
    path.split("::").filter(|name| !name.is_empty()).map(str::to_owned).collect()
}
