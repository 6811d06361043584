//! The `solitaire`, `table` and `resume` commands.

use anyhow::Result;

use blackjack::cards::{Deal, DealNumber};
use blackjack::history::{GameId, GameKind, GameStore, HelpKind, Session, Snapshot, deals, lookup};
use blackjack::table::Bot;

use super::{backlog, pause_after_repair, with_suggestion};
use crate::host::{self, Purpose, Saver};
use crate::terminal::{self, Console, TerminalGame};
use crate::usage::{bad_usage, parse_cards_flag};

#[derive(clap::Args)]
pub struct PlayArgs {
    /// Play the deal with this number, from 0 to 9007199254740991. The same number always gives the same cards
    #[arg(long, value_name = "N", group = "cards", allow_negative_numbers = true)]
    deal: Option<DealNumber>,
    /// Play today's deal. Its number is your local date, such as 20261225
    #[arg(long, group = "cards")]
    daily: bool,
    /// Deal these cards first, such as "KH 3D 10S". The other cards follow in random order
    #[arg(long, value_name = "CARDS", group = "cards")]
    deck: Option<String>,
    /// With --deck: the deal number that decides the order of the other cards and the bots' random choices
    #[arg(long, value_name = "N", requires = "deck", conflicts_with_all = ["deal", "daily"])]
    shuffle: Option<DealNumber>,
    /// Show the coach's comment on every move
    #[arg(long)]
    coach: bool,
    /// Do not save this game
    #[arg(long)]
    no_save: bool,
}

impl PlayArgs {
    /// Opens the user's saved games, or with `--no-save` a store that saves nothing.
    fn open_store(&self) -> Result<GameStore> {
        host::open_store(if self.no_save { Purpose::NoSave } else { Purpose::Terminal })
    }

    /// The deal that the flags ask for. If they give no deal number, a random one is drawn.
    fn choose_deal(&self, store: &mut GameStore) -> Result<Deal> {
        let number = match self.deal.or(self.shuffle) {
            Some(number) => number,
            None if self.daily => deals::of_day(store.clock().today()),
            None => store.fresh_deal(),
        };
        let first_cards = parse_cards_flag("--deck", self.deck.as_deref())?;
        Ok(Deal::stacked(number, first_cards).map_err(|error| bad_usage(format!("--deck: {error}")))?)
    }
}

/// Runs the `solitaire` command, which plays one game of solitaire in the terminal.
pub fn solitaire(args: &PlayArgs) -> Result<()> {
    let mut store = args.open_store()?;
    let deal = args.choose_deal(&mut store)?;
    start_game(Console::new(), store, GameKind::Solitaire, deal, args)
}

/// Runs the `table` command, which plays one table game in the terminal. If `bots` is `None`, the user is asked.
pub fn table(args: &PlayArgs, mut bots: Option<Bot>) -> Result<()> {
    let mut store = args.open_store()?;
    let mut console = Console::new();
    let deal = args.choose_deal(&mut store)?;
    terminal::table::greet(&mut console, &deal)?;
    if lookup::table_spoils_daily(&mut store, &deal) {
        terminal::table::warn_of_daily_spoiler(&mut console)?;
    }
    if bots.is_none() {
        bots = terminal::table::choose_bots(&mut console)?;
    }
    match bots {
        Some(bots) => start_game(console, store, GameKind::Table(bots), deal, args),
        None => Ok(()),
    }
}

/// Begins a new game on `deal` and plays it. With `--daily` at a terminal, an unfinished game on that deal is
/// continued instead.
fn start_game(console: Console, mut store: GameStore, kind: GameKind, deal: Deal, args: &PlayArgs) -> Result<()> {
    // A person who comes back to today's deal wants their one ranked try. A script gets a new game.
    if args.daily
        && console.is_interactive()
        && let Some(unfinished) = lookup::unfinished_on_deal(&mut store, kind, &deal)
    {
        let game = store.game(unfinished.key)?;
        return continue_game(console, store, game, args.coach);
    }
    let session = Session::new(kind, deal).map_err(|error| bad_usage(format!("--deck: {error}")))?;
    let help = if args.coach { Some(HelpKind::EveryMove) } else { None };
    let game = store.begin(session, help)?;
    play_game(console, store, game)
}

/// Runs the `resume` command, which continues the game with this ID, or else the latest unfinished game.
pub fn resume(id: Option<GameId>, turn_coach_on: bool) -> Result<()> {
    let mut store = host::open_store(Purpose::Terminal)?;
    let mut console = Console::new();
    let game = lookup::game_to_resume(&mut store, id).map_err(with_suggestion)?;
    if game.summary.kind != GameKind::Solitaire {
        terminal::table::greet(&mut console, &game.summary.deal)?;
        if lookup::first_bet_spoils_daily(&mut store, &game.summary) {
            terminal::table::warn_of_daily_spoiler(&mut console)?;
        }
    }
    continue_game(console, store, game, turn_coach_on)
}

/// Plays on in an unfinished game. With `turn_coach_on`, the coach comments on every move from now on.
fn continue_game(mut console: Console, mut store: GameStore, mut game: Snapshot, turn_coach_on: bool) -> Result<()> {
    if turn_coach_on {
        game = store.mark_helped(game.key, game.summary.moves, HelpKind::EveryMove)?;
    }
    if let GameKind::Table(bots) = game.summary.kind {
        console.print_line(format!("Continuing game {}, with {bots} bots.", game.key))?;
    }
    play_game(console, store, game)
}

/// Plays until the game ends or the player quits. At a terminal, a finished game is then reviewed for `scores`.
fn play_game(mut console: Console, mut store: GameStore, snapshot: Snapshot) -> Result<()> {
    pause_after_repair(&mut console, &mut store)?;
    let mut game = TerminalGame { console, saver: Saver::start(store)?, snapshot };
    game.saver.report_status_change();
    let kind = game.snapshot.summary.kind;
    let played = match kind {
        GameKind::Solitaire => terminal::solitaire::play(&mut game),
        GameKind::Table(_) => terminal::table::play(&mut game),
    };
    // A person does not notice a short delay now, but would notice it in `scores`. If this fails, `scores` tries again.
    if game.console.is_interactive() && game.snapshot.summary.outcome.finished && game.snapshot.saved {
        let _ = backlog::review_recent(&mut game.saver.store().lock(), kind.name(), 1);
    }
    // A lost game matters more than any error in playing it.
    game.saver.close()?;
    played
}
