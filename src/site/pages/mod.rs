//! The HTML of every page. Maud's `html!` macro escapes everything that goes into it.
//!
//! Some `data-` attributes are instructions to the scripts in `assets/web/`:
//!
//! | Attribute | What the script does |
//! | --- | --- |
//! | `data-swap` | follows the link or sends the form, and updates the page without reloading it |
//! | `data-announce` | has a screen reader read the element when the page changes |
//! | `data-focus` | gives the element the keyboard focus |
//! | `data-reveal` | scrolls the element into view |
//! | `data-opens` | opens the dialog with this ID |
//! | `data-poll` | asks for the page again until the element is gone |
//! | `data-load` | fills the element from this address: with HTML if it has `data-markup`, and otherwise with text |
//! | `data-failing` | shows this text if `data-load` fails |

mod board;
mod cards;
mod chart;
pub mod daily;
pub mod delete;
pub mod error;
pub mod exercise;
pub mod game;
pub mod history;
pub mod home;
pub mod layout;
pub mod lessons;
pub mod loading;
mod position;
pub mod rerun;
pub mod review;
mod rules;
pub mod saving;
pub mod skill;
pub mod solitaire;
pub mod start;
mod strategy;
pub mod table;
mod widgets;
