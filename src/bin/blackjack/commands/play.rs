//! `solitaire`, `table` and `resume`.

use anyhow::{Context, Result, ensure};
use blackjack::cards::{Deal, DealNumber};
use blackjack::table::Bot;

use super::past;
use crate::history::{Filter, GameId, Keeper, Store};
use crate::session::{Kind, Session, deals};
use crate::terminal::{self, Console, Sitting};
use crate::usage::{bad_usage, cards_of};

#[derive(clap::Args)]
pub struct PlayArgs {
    /// Play this deal, from 0 to 9007199254740991
    #[arg(long, value_name = "N", group = "cards", allow_negative_numbers = true)]
    deal: Option<DealNumber>,
    /// Play today's deal: the local date as a number
    #[arg(long, group = "cards")]
    daily: bool,
    /// Deal these cards first, as in "KH 3D 10S"; the others follow, shuffled
    #[arg(long, value_name = "CARDS", group = "cards")]
    deck: Option<String>,
    /// With --deck: the deal number that fixes the other cards and the bots' dice
    #[arg(long, value_name = "N", requires = "deck", conflicts_with_all = ["deal", "daily"])]
    shuffle: Option<DealNumber>,
    /// Have the coach comment on every move
    #[arg(long)]
    coach: bool,
    /// Keep no record of this game
    #[arg(long)]
    no_save: bool,
}

impl PlayArgs {
    fn deal(&self) -> Result<Deal> {
        let number = match self.deal.or(self.shuffle) {
            Some(number) => number,
            None if self.daily => deals::daily(),
            None => deals::fresh()?,
        };
        let stack = cards_of("--deck", self.deck.as_deref())?;
        Ok(Deal::stacked(number, stack).map_err(|error| bad_usage(format!("--deck: {error}")))?)
    }
}

pub fn solitaire(args: &PlayArgs) -> Result<()> {
    // A person who comes back to today's deal wants their one ranked try. A script gets a new game.
    if args.daily && !args.no_save && Console::new().is_live() {
        let first = Store::open_existing().and_then(|store| store.first_solitaire(deals::daily()));
        if let Some(first) = first.ok().flatten().filter(|first| !first.outcome.finished) {
            return resume(Some(first.id), args.coach);
        }
    }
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
