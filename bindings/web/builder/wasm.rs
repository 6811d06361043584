//! Compiles this package to WebAssembly, and makes the script that loads it.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

use crate::Files;

const TARGET: &str = "wasm32-unknown-unknown";

pub fn build(features: &str) -> Result<Files> {
    let target_dir = env::var_os("CARGO_TARGET_DIR").map_or("target".into(), PathBuf::from);
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--locked", "--package", env!("CARGO_PKG_NAME"), "--lib", "--profile", "web"]);
    cargo.args(["--target", TARGET, "--features", features]).arg("--target-dir").arg(&target_dir);
    let status = cargo.env("CARGO_ENCODED_RUSTFLAGS", compiler_flags().join("\x1f")).status();
    ensure!(status.context("cannot run cargo")?.success(), "the WebAssembly could not be compiled");

    let mut bindgen = Bindgen::new();
    bindgen.input_path(target_dir.join(TARGET).join("web/blackjack_web.wasm")).out_name("blackjack");
    bindgen.web(true)?.omit_default_module_path(true).remove_name_section(true).remove_producers_section(true);
    let mut output = bindgen.generate_output()?;
    Ok(Files::from([
        ("blackjack.js".into(), output.js().into()),
        ("blackjack.wasm".into(), output.wasm_mut().emit_wasm()),
    ]))
}

fn compiler_flags() -> Vec<String> {
    let mut flags = vec!["-Ctarget-feature=+simd128".into()];
    // Cargo's levels for size would leave the network unvectorised, and four times slower. Its level for speed keeps
    // that speed in two thirds of the size, given little inlining and a care for size in each function.
    flags.push("-Cllvm-args=--force-attribute=optsize".into());
    flags.extend(["inline", "inlinehint"].map(|kind| format!("-Cllvm-args=--{kind}-threshold=10")));
    // The builder's own folders would be published in the messages of panics.
    let homes = env::home_dir().into_iter().chain(env::var_os("CARGO_HOME").map(PathBuf::from));
    flags.extend(homes.map(|home| format!("--remap-path-prefix={}=~", home.display())));
    flags
}
