//! Compiles this package to WebAssembly, and makes the script that loads it.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

use crate::Files;

const TARGET: &str = "wasm32-unknown-unknown";
/// What Cargo expects between the flags in `CARGO_ENCODED_RUSTFLAGS`.
const FLAG_SEPARATOR: &str = "\x1f";

/// Builds the WebAssembly with these Cargo features. Returns it as `blackjack.wasm`, with its loader `blackjack.js`.
pub fn build(features: &str) -> Result<Files> {
    let compiled = compile(features)?;
    generate_bindings(&compiled)
}

/// Runs Cargo to compile this package's library to WebAssembly, and returns the path of the compiled file.
fn compile(features: &str) -> Result<PathBuf> {
    let target_dir = env::var_os("CARGO_TARGET_DIR").map_or("target".into(), PathBuf::from);
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--locked", "--package", env!("CARGO_PKG_NAME"), "--lib", "--profile", "web"]);
    cargo.args(["--target", TARGET, "--features", features]).arg("--target-dir").arg(&target_dir);
    cargo.env("CARGO_ENCODED_RUSTFLAGS", compiler_flags().join(FLAG_SEPARATOR));
    let status = cargo.status().context("cannot run cargo")?;
    ensure!(status.success(), "the WebAssembly could not be compiled");
    Ok(target_dir.join(TARGET).join("web/blackjack_web.wasm"))
}

/// Runs wasm-bindgen on the compiled file. Returns the final WebAssembly, and the script that loads it.
fn generate_bindings(compiled: &Path) -> Result<Files> {
    let mut bindgen = Bindgen::new();
    bindgen.input_path(compiled).out_name("blackjack");
    bindgen.web(true)?.omit_default_module_path(true).remove_name_section(true).remove_producers_section(true);
    let mut output = bindgen.generate_output()?;
    Ok(Files::from([
        ("blackjack.js".into(), output.js().into()),
        ("blackjack.wasm".into(), output.wasm_mut().emit_wasm()),
    ]))
}

/// The flags for `rustc` that make the WebAssembly small and fast, and free of this computer's paths.
fn compiler_flags() -> Vec<String> {
    let mut flags = vec!["-Ctarget-feature=+simd128".into()];
    // Cargo's optimisation levels for size would not vectorise the neural network, making it four times slower. So the
    // build uses the level for speed. The next three flags cut the size to two thirds, and the speed stays the same.
    flags.push("-Cllvm-args=--force-attribute=optsize".into());
    flags.push("-Cllvm-args=--inline-threshold=10".into());
    flags.push("-Cllvm-args=--inlinehint-threshold=10".into());
    // Panic messages contain source paths, which would publish the names of this computer's folders.
    let private_folders = [env::home_dir(), env::var_os("CARGO_HOME").map(PathBuf::from)];
    for folder in private_folders.into_iter().flatten() {
        flags.push(format!("--remap-path-prefix={}=~", folder.display()));
    }
    flags
}
