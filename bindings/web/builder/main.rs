//! `npm run site`: writes the static site to `dist/`.
//!
//! With `--storage-suite` it writes a site whose WebAssembly also has the storage tests, to `target/suite-site/`.

mod wasm;

use std::collections::BTreeMap;
use std::path::Path;
use std::{env, fs};

use anyhow::{Context, Result, anyhow, bail};
use base64::prelude::{BASE64_STANDARD, Engine};
use blackjack::coach::assets;
use blackjack::site;
use blackjack::site::assets::{ICON, MODULES, STYLES};
use serde_json::json;
use sha2::{Digest, Sha256};

/// The contents of files, by their paths in the site.
type Files = BTreeMap<String, Vec<u8>>;

const START_SCRIPT: &str = "start.js";
const SERVICE_WORKER: &str = "service-worker.js";

/// Builds the WebAssembly, puts the static site together, and writes it to its folder.
fn main() -> Result<()> {
    let (features, folder) = match env::args().nth(1).as_deref() {
        None => ("", "dist"),
        Some("--storage-suite") => ("storage-suite", "target/suite-site"),
        Some(other) => bail!("{other} is not an option: the only one is --storage-suite"),
    };
    let package_dir = env::var_os("CARGO_MANIFEST_DIR").context("run this with `npm run site`")?;
    env::set_current_dir(Path::new(&package_dir).join("../.."))?;
    let files = assemble_site(wasm::build(features)?)?;
    replace_folder(Path::new(folder), &files)?;
    let total_bytes: usize = files.values().map(Vec::len).sum();
    println!("The site is in {folder}/: {} files, {} KB.", files.len(), total_bytes / 1000);
    Ok(())
}

/// Puts together every file of the site, starting from the WebAssembly and its loader.
///
/// The scripts, the style sheets and the coach's data go in a folder that is named after a hash of the whole site, so
/// that a page never mixes two versions.
fn assemble_site(wasm_files: Files) -> Result<Files> {
    let page_scripts = read_folder("page", ".js")?;
    let module_names: Vec<_> = page_scripts.keys().map(String::as_str).collect();
    let add_slash_hash = hash_of(site::ADD_SLASH_SCRIPT.as_bytes());
    let index_html =
        |version: &str| site::static_index_html(version, START_SCRIPT, &module_names, &add_slash_hash).into_bytes();

    let mut versioned_files = wasm_files;
    for asset in STYLES.iter().chain(MODULES) {
        versioned_files.insert(asset.name.into(), asset.text.into());
    }
    versioned_files.extend(page_scripts.clone());
    versioned_files.extend(read_folder("worker", ".js")?);
    minify_scripts(&mut versioned_files)?;
    versioned_files.insert("coach.bin".into(), assets::coach_data());

    let mut files = read_folder("public", "")?;
    files.insert(ICON.name.into(), ICON.text.into());

    // `index.html` names the version, so it is hashed with an empty one.
    let version = version_name(versioned_files.values().chain(files.values()).chain([&index_html("")]));

    // The service worker is part of the hash, but a browser looks for it at a fixed address.
    let service_worker = versioned_files.remove(SERVICE_WORKER).context("there is no service worker")?;
    for (name, contents) in versioned_files {
        files.insert(format!("{version}/{name}"), contents);
    }
    let release = release_declaration(&version, &files);
    files.insert(SERVICE_WORKER.into(), [release.into_bytes(), service_worker].concat());
    files.insert("index.html".into(), index_html(&version));
    Ok(files)
}

/// Removes the comments and the spare spaces from each script, so that the first card arrives sooner.
fn minify_scripts(files: &mut Files) -> Result<()> {
    for (name, contents) in files.iter_mut().filter(|(name, _)| name.ends_with(".js")) {
        let minified = minifier::js::minify(str::from_utf8(contents)?).map_err(|error| anyhow!("{name}: {error}"))?;
        *contents = minified.to_string().into_bytes();
    }
    Ok(())
}

/// The line of JavaScript that tells the service worker the site's version, and the path and the hash of each file.
fn release_declaration(version: &str, files: &Files) -> String {
    // Some hosts change line ends, so the service worker too leaves out carriage returns.
    let without_returns = |contents: &[u8]| Vec::from_iter(contents.iter().copied().filter(|&byte| byte != b'\r'));
    let hashes: BTreeMap<_, _> =
        files.iter().map(|(path, contents)| (path, hash_of(&without_returns(contents)))).collect();
    format!("const RELEASE = {};\n", json!({ "version": version, "files": hashes }))
}

/// Names a version of the site after a hash of its files' contents: `v-` and 12 hexadecimal digits.
fn version_name<'a>(file_contents: impl Iterator<Item = &'a Vec<u8>>) -> String {
    let mut hasher = Sha256::new();
    for contents in file_contents {
        hasher.update(contents);
    }
    format!("v-{:.12x}", hasher.finalize())
}

/// The hash of `contents`, in the form that a content security policy uses.
fn hash_of(contents: &[u8]) -> String {
    format!("sha256-{}", BASE64_STANDARD.encode(Sha256::digest(contents)))
}

/// Reads the files in a folder of `bindings/web` whose names end in `suffix`. Hidden files are skipped.
fn read_folder(folder: &str, suffix: &str) -> Result<Files> {
    let mut files = Files::new();
    for entry in fs::read_dir(Path::new("bindings/web").join(folder))? {
        let entry = entry?;
        let path = entry.path();
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.ends_with(suffix) && !name.starts_with('.') {
            files.insert(name, fs::read(&path).with_context(|| path.display().to_string())?);
        }
    }
    Ok(files)
}

/// Deletes `folder` with everything in it, and then writes `files` there.
fn replace_folder(folder: &Path, files: &Files) -> Result<()> {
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
