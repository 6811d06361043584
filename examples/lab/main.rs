//! Lab
mod train;
use clap::Parser;
#[derive(Parser)]
enum Tool {
    Train(train::Args),
}
fn main() -> anyhow::Result<()> {
    match Tool::parse() {
        Tool::Train(a) => train::run(&a),
    }
}
