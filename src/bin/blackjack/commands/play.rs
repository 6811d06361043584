//! `solitaire` and `table`.

use anyhow::Result;
use blackjack::table::Bot;

use crate::cli::{PlayArgs, bad_usage};
use crate::session::{SolitaireSession, TableSession};
use crate::terminal::{self, Console};

pub fn solitaire(args: &PlayArgs) -> Result<()> {
    let session = SolitaireSession::new(args.deal()?).map_err(|error| bad_usage(format!("--deck: {error}")))?;
    terminal::solitaire::play(&mut Console::new(), session, args.coach)
}

pub fn table(args: &PlayArgs, bots: Option<Bot>) -> Result<()> {
    let (deal, mut console) = (args.deal()?, Console::new());
    terminal::table::greet(&mut console, &deal)?;
    let bots = if bots.is_some() { bots } else { terminal::table::choose_bots(&mut console)? };
    bots.map_or(Ok(()), |bots| terminal::table::play(&mut console, TableSession::new(deal, bots), args.coach))
}
