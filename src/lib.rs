//! Two blackjack games with exact rules, a coach for each, and an arena for strategies.
//!
//! | Module | Holds |
//! | --- | --- |
//! | [`cards`] | cards, hands, and the deal numbers that fix a game |
//! | [`solitaire`], [`table`] | each game as a state machine, with no I/O |
//! | [`coach`] | the value of every move of a position |
//! | [`roster`] | the built-in players, by name |
//! | [`arena`] | simulations that compare strategies |
//!
//! ```
//! use blackjack::cards::DealNumber;
//! use blackjack::{coach, solitaire};
//!
//! let mut game = solitaire::Game::from(DealNumber::from(20261225));
//! while let Some(position) = game.position() {
//!     game.apply(coach::solitaire::analyze(&position).best().spot())?;
//! }
//! println!("The coach scores {}.", game.board().score());
//! # Ok::<(), solitaire::MoveError>(())
//! ```
//!
//! Turn default features off to build the library without the program's dependencies. It then builds
//! for `wasm32-unknown-unknown` too, where there is no `arena`.

#![cfg_attr(
    all(target_family = "wasm", target_os = "unknown"),
    allow(
        dead_code,
        unused_imports,
        reason = "some helpers serve only `arena` and `check`; other targets check for dead code"
    )
)]

// `arena` and `process` need threads and other processes, which WebAssembly does not have.
#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
pub mod arena;
pub mod cards;
pub mod coach;
pub mod roster;
pub mod solitaire;
pub mod table;

// These modules are public only for our own front ends and tools. They are not part of the stable API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod check;
#[doc(hidden)]
pub mod history;
#[cfg(any(test, feature = "lab"))]
#[doc(hidden)]
pub mod lab;
#[doc(hidden)]
pub mod learning;
#[doc(hidden)]
pub mod notation;
#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
#[doc(hidden)]
pub mod process;
#[doc(hidden)]
pub mod site;
#[doc(hidden)]
pub mod text;
#[doc(hidden)]
pub mod wording;

/// Makes the example on this page of the manual a doctest.
#[cfg(doctest)]
#[doc = include_str!("../docs/design.md")]
struct DesignPage;
