//! Helping a person to play better: advice, reviews, lessons, practice and progress.
//!
//! This module uses [`history`](crate::history) for the person's saved games. `history` never uses this module.

pub mod advice;
pub mod comparison;
pub mod lessons;
mod mistakes;
pub mod next_exercise;
pub mod practice;
pub mod practice_loop;
pub mod progress;
pub mod review;
pub mod rules;
pub mod skill;
