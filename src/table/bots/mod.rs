//! The three simple bots. Each is a [`Strategy`](super::Strategy) in a file of its own, and `factory` makes them.

pub(crate) mod factory;
mod habit;
mod high_risk;
mod low_risk;
mod random;

pub(crate) use self::habit::{Habit, HitRule};
