//! Tools that make and measure the coaches; `examples/lab` runs them. They come with the `lab`
//! feature, are for this project's maintainers, and may change in any release.

mod odds;
mod solitaire;
mod table_data;
mod training;

pub use odds::{cost_of_move, expert_moves, win_chance_error};
pub use solitaire::{
    Instructions, analyze_to_depth, best_network_value, greedy_move, network_move, noisy_move, solve_exactly,
};
pub use table_data::make_table_data;
pub use training::{InvalidCheckpoint, Trainer, TrainingSettings, forecast_trainer, value_trainer};
