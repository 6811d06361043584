//! Lab
mod training;
pub use training::{Schedule, Trainer};
