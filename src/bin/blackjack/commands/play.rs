//! `solitaire`, `table` and `resume`.

use anyhow::Result;
use blackjack::cards::{Deal, DealNumber};
use blackjack::history::deals;
use blackjack::history::lookup;
use blackjack::history::{GameId, GameStore, HelpKind, Kind, Session, Snapshot};
use blackjack::table::Bot;

use super::{advise, backlog};
use crate::host::{self, Purpose, Saver};
use crate::terminal::{self, Console, TerminalGame};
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
    fn store(&self) -> Result<GameStore> {
        host::open_store(if self.no_save { Purpose::NoSave } else { Purpose::Terminal })
    }

    fn deal(&self, store: &mut GameStore) -> Result<Deal> {
        let number = match self.deal.or(self.shuffle) {
            Some(number) => number,
            None if self.daily => deals::of_day(store.clock().today()),
            None => store.fresh_deal(),
        };
        let stack = cards_of("--deck", self.deck.as_deref())?;
        Ok(Deal::stacked(number, stack).map_err(|error| bad_usage(format!("--deck: {error}")))?)
    }
}

pub fn solitaire(args: &PlayArgs) -> Result<()> {
    let mut store = args.store()?;
    let deal = args.deal(&mut store)?;
    start(Console::new(), store, Kind::Solitaire, deal, args)
}

pub fn table(args: &PlayArgs, bots: Option<Bot>) -> Result<()> {
    let (mut store, mut console) = (args.store()?, Console::new());
    let deal = args.deal(&mut store)?;
    terminal::table::greet(&mut console, &deal, lookup::table_spoils_daily(&mut store, &deal))?;
    match if bots.is_some() { bots } else { terminal::table::choose_bots(&mut console)? } {
        Some(bots) => start(console, store, Kind::Table(bots), deal, args),
        None => Ok(()),
    }
}

fn start(console: Console, mut store: GameStore, kind: Kind, deal: Deal, args: &PlayArgs) -> Result<()> {
    // A person who comes back to today's deal wants their one ranked try. A script gets a new game.
    if let Some(game) =
        (args.daily && console.is_live()).then(|| lookup::unfinished_on_deal(&mut store, kind, &deal)).flatten()
    {
        let game = store.game(game.key)?;
        return carry_on(console, store, game, args.coach);
    }
    let session = Session::new(kind, deal).map_err(|error| bad_usage(format!("--deck: {error}")))?;
    let game = store.begin(session, args.coach.then_some(HelpKind::EveryMove))?;
    play(console, store, game)
}

pub fn resume(id: Option<GameId>, coach: bool) -> Result<()> {
    let (mut store, mut console) = (host::open_store(Purpose::Terminal)?, Console::new());
    let game = lookup::game_to_resume(&mut store, id).map_err(advise)?;
    if game.summary.kind != Kind::Solitaire {
        let spoils_daily = lookup::first_bet_spoils_daily(&mut store, &game.summary);
        terminal::table::greet(&mut console, &game.summary.deal, spoils_daily)?;
    }
    carry_on(console, store, game, coach)
}

fn carry_on(mut console: Console, mut store: GameStore, mut game: Snapshot, coach: bool) -> Result<()> {
    if coach {
        game = store.mark_helped(game.key, game.summary.moves, HelpKind::EveryMove)?;
    }
    if let Kind::Table(bots) = game.summary.kind {
        console.say(format!("Carrying on with game {}, beside {bots} bots.", game.key))?;
    }
    play(console, store, game)
}

/// Plays until the game ends or the player quits.
fn play(console: Console, store: GameStore, shown: Snapshot) -> Result<()> {
    let mut game = TerminalGame { console, saver: Saver::start(store)?, shown };
    game.saver.report();
    let kind = game.shown.summary.kind;
    match kind {
        Kind::Solitaire => terminal::solitaire::play(&mut game)?,
        Kind::Table(_) => terminal::table::play(&mut game)?,
    }
    // A person does not feel this now, and would when they ask for their scores. What fails is tried again then.
    if game.console.is_live() && game.shown.summary.outcome.finished && game.shown.saved {
        let _ = backlog::briefly(&mut game.saver.store().lock(), kind.name(), 1);
    }
    Ok(())
}
