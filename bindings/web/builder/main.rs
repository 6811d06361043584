//! `npm run site`: writes the static site to `dist/`.
//!
//! With `--storage-suite` it writes a site whose WebAssembly has that suite too, to `target/suite-site/`.

mod wasm;

use std::collections::BTreeMap;
use std::path::Path;
use std::{env, fs};

use anyhow::{Context, Result, bail};
use base64::prelude::{BASE64_STANDARD, Engine};
use blackjack::coach::assets;
use blackjack::site;
use blackjack::site::assets::{Asset, ICON, MODULES, STYLES};
use serde_json::json;
use sha2::{Digest, Sha256};

/// Contents by path.
type Files = BTreeMap<String, Vec<u8>>;

const START_SCRIPT: &str = "start.js";
const SERVICE_WORKER: &str = "service-worker.js";

fn main() -> Result<()> {
    let (features, folder) = match env::args().nth(1).as_deref() {
        None => ("", "dist"),
        Some("--storage-suite") => ("storage-suite", "target/suite-site"),
        Some(other) => bail!("{other} is not an option: the only one is --storage-suite"),
    };
    let package = env::var_os("CARGO_MANIFEST_DIR").context("run this with `npm run site`")?;
    env::set_current_dir(Path::new(&package).join("../.."))?;
    let files = assemble(wasm::build(features)?)?;
    write(&files, Path::new(folder))?;
    println!(
        "The site is in {folder}/: {} files, {} KB.",
        files.len(),
        files.values().map(Vec::len).sum::<usize>() / 1000
    );
    Ok(())
}

/// Whatever a page loads goes in a folder that is named after the whole site's contents.
fn assemble(mut loaded: Files) -> Result<Files> {
    let page_scripts = read("page", ".js")?;
    let modules: Vec<_> = page_scripts.keys().map(String::as_str).collect();
    let shell = |version: &str| site::shell(version, START_SCRIPT, &modules);

    loaded.extend(STYLES.iter().chain(MODULES).map(file));
    loaded.extend(page_scripts.clone());
    loaded.extend(read("worker", ".js")?);
    loaded.insert("coach.bin".into(), assets::coach_data());
    let mut files = read("public", "")?;
    files.extend([file(&ICON)]);
    let version = version_of(loaded.values().chain(files.values()).chain([&shell("").into_bytes()]));

    let service_worker = loaded.remove(SERVICE_WORKER).context("there is no service worker")?;
    files.extend(loaded.into_iter().map(|(name, contents)| (format!("{version}/{name}"), contents)));
    let hashes: BTreeMap<_, _> = files.iter().map(|(path, contents)| (path, integrity(contents))).collect();
    let release = format!("const RELEASE = {};\n", json!({ "version": version, "files": hashes }));
    files.insert(SERVICE_WORKER.into(), [release.into_bytes(), service_worker].concat());
    files.insert("index.html".into(), shell(&version).into_bytes());
    Ok(files)
}

fn file(asset: &Asset) -> (String, Vec<u8>) {
    (asset.name.into(), asset.text.into())
}

fn version_of<'a>(contents: impl Iterator<Item = &'a Vec<u8>>) -> String {
    let hash = contents.fold(Sha256::new(), Sha256::chain_update).finalize();
    format!("v-{hash:.12x}")
}

/// A hash in the form that `fetch` checks.
fn integrity(contents: &[u8]) -> String {
    format!("sha256-{}", BASE64_STANDARD.encode(Sha256::digest(contents)))
}

/// The files of a folder of this package whose names end in `suffix`.
fn read(folder: &str, suffix: &str) -> Result<Files> {
    let mut files = Files::new();
    for entry in fs::read_dir(Path::new("bindings/web").join(folder))? {
        let (path, name) = entry.map(|entry| (entry.path(), entry.file_name().to_string_lossy().into_owned()))?;
        if name.ends_with(suffix) && !name.starts_with('.') {
            files.insert(name, fs::read(&path).with_context(|| path.display().to_string())?);
        }
    }
    Ok(files)
}

fn write(files: &Files, folder: &Path) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder).with_context(|| format!("cannot clear {}", folder.display()))?;
    }
    for (name, contents) in files {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(&path, contents).with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}
