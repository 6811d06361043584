//! `solitaire`, `table` and `resume`.

use anyhow::{Context, Result, ensure};
use blackjack::table::Bot;

use super::past;
use crate::cli::{PlayArgs, bad_usage};
use crate::history::{Filter, GameId, Keeper, Store};
use crate::session::{Kind, Session};
use crate::terminal::{self, Console, Sitting};

pub fn solitaire(args: &PlayArgs) -> Result<()> {
    let session = Session::new(Kind::Solitaire, args.deal()?).map_err(|error| bad_usage(format!("--deck: {error}")))?;
    begin(Console::new(), session, args)
}

pub fn table(args: &PlayArgs, bots: Option<Bot>) -> Result<()> {
    let (deal, mut console) = (args.deal()?, Console::new());
    terminal::table::greet(&mut console, &deal)?;
    match if bots.is_some() { bots } else { terminal::table::choose_bots(&mut console)? } {
        Some(bots) => begin(console, Session::new(Kind::Table(bots), deal)?, args),
        None => Ok(()),
    }
}

fn begin(console: Console, mut session: Session, args: &PlayArgs) -> Result<()> {
    session.set_help(false, args.coach);
    let mut keeper = Keeper::new(!args.no_save);
    let game = keeper.begin(session)?;
    Sitting { console, keeper, game }.play()
}

pub fn resume(id: Option<GameId>, coach: bool) -> Result<()> {
    let store = Store::open_existing()?;
    let id = past::choose(&store, id, Filter::Unfinished)?;
    let (mut keeper, mut console) = (Keeper::from(store), Console::new());
    let mut game = keeper.load(id)?.with_context(|| past::no_such_game(id))?;
    ensure!(!game.session().record().outcome.finished, "game {id} is over; see it with `blackjack review {id}`");
    if coach {
        keeper.help(&mut game, true)?;
    }
    if let Kind::Table(bots) = game.session().record().kind {
        terminal::table::greet(&mut console, &game.session().record().deal)?;
        console.say(format!("Carrying on with game {id}, beside {bots} bots."))?;
    }
    Sitting { console, keeper, game }.play()
}
