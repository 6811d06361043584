//! The games in play. Each move is saved before anyone sees what came of it; if that fails, play
//! goes on and the game waits in memory until it can be saved.

mod exercises;
mod history;
mod learning;
mod open;
mod saving;
mod transfer;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use jiff::Timestamp;

pub use self::learning::LATEST_GAMES;
use self::open::OpenGame;
pub use self::open::Snapshot;
use self::saving::Overtaken;
pub use self::transfer::{Export, Imported};
use super::clock::Clock;
use super::deals;
use super::error::Error;
use super::kept::{HelpKind, KeptGame};
use super::session::{RecordedMove, Session};
use super::storage::{Storage, StorageError};
use super::summary::{GameId, GameKey};
use crate::cards::{DealNumber, Dice};

/// How many saved games stay in memory, so that a move needs no replay.
const MOST_SAVED: usize = 256;
/// How many games may wait to be saved. None is ever dropped, so beyond this no game can begin.
const MOST_UNSAVED: usize = 10_000;

pub struct Keeper {
    storage: Box<dyn Storage>,
    clock: Arc<dyn Clock>,
    dice: Dice,
    /// The most recently used comes last.
    open: Vec<OpenGame>,
    unsaved_learning: learning::Unsaved,
    trouble: Option<StorageError>,
    /// When to flush the storage, if it has been used since it last was.
    flush_due: Option<Timestamp>,
}

impl Keeper {
    /// `seed` must differ from run to run: fresh deals come from it.
    pub fn new(storage: Box<dyn Storage>, clock: Arc<dyn Clock>, seed: u64) -> Self {
        Self {
            storage,
            clock,
            dice: Dice::from_seed(seed),
            open: Vec::new(),
            unsaved_learning: learning::Unsaved::default(),
            trouble: None,
            flush_due: None,
        }
    }

    pub fn clock(&self) -> &Arc<dyn Clock> {
        &self.clock
    }

    pub fn daily_deal(&self) -> DealNumber {
        deals::of_day(self.clock.today())
    }

    pub fn fresh_deal(&mut self) -> DealNumber {
        deals::fresh(&mut self.dice)
    }

    /// Starts to keep a new game.
    pub fn begin(&mut self, session: Session, help: Option<HelpKind>) -> Result<Snapshot, Error> {
        if self.unsaved_games() >= MOST_UNSAVED {
            return Err(Error::TooManyUnsaved(MOST_UNSAVED));
        }
        let mut game = KeptGame::new(session, self.clock.now());
        let summary = &mut game.summary;
        summary.daily = summary.deal == deals::of_day(self.clock.local(summary.started).date()).into();
        summary.repeat = self.first_try(summary.kind.name(), &summary.deal).is_some();
        if let Some(help) = help {
            game.help(help);
        }
        let index = self.hold(game);
        self.save_waiting();
        Ok(self.open[index].snapshot())
    }

    /// A game as it stands, even if another program has moved it on.
    pub fn game(&mut self, key: GameKey) -> Result<Snapshot, Error> {
        self.current(key).map(|index| self.open[index].snapshot())
    }

    /// The same with all of its moves.
    pub fn whole_game(&mut self, key: GameKey) -> Result<&KeptGame, Error> {
        self.current(key).map(|index| &self.open[index].game)
    }

    /// Makes the person's move, if the game has had just the `seen` moves that they were shown.
    /// So a move that is sent twice, or from an old page or a second terminal, plays nothing.
    pub fn play(&mut self, key: GameKey, seen: usize, choice: RecordedMove) -> Result<Snapshot, Error> {
        // Saving checks that the game has not moved on, so one that looks current need not be read first.
        let looks_current = |open: &OpenGame| open.answers_to(key) && open.saved && open.game.summary().moves == seen;
        let index = self.open.iter().rposition(looks_current).map_or_else(|| self.current_at(key, seen), Ok)?;
        let open = &mut self.open[index];
        open.game.play(choice, self.clock.now())?;
        let was_saved = std::mem::replace(&mut open.saved, false);
        // If all but this move is saved, nothing is lost by giving way to another program's.
        if was_saved && self.save(index, Overtaken::GiveWay) == Ok(false) {
            return Err(Error::MovedOn(self.open.remove(index).key()));
        }
        self.save_waiting();
        Ok(self.open[index].snapshot())
    }

    /// Marks the game as helped. Call this before showing any advice on a game in play.
    pub fn help(&mut self, key: GameKey, seen: usize, kind: HelpKind) -> Result<Snapshot, Error> {
        let index = self.current_at(key, seen)?;
        let open = &mut self.open[index];
        let before = open.game.summary().help;
        open.game.help(kind);
        open.saved &= open.game.summary().help == before;
        self.save_waiting();
        Ok(self.open[index].snapshot())
    }

    fn current_at(&mut self, key: GameKey, seen: usize) -> Result<usize, Error> {
        let index = self.current(key)?;
        let open = &self.open[index];
        if open.game.summary().moves == seen { Ok(index) } else { Err(Error::MovedOn(open.key())) }
    }

    /// Brings a game into memory and up to date, and returns its place there.
    fn current(&mut self, key: GameKey) -> Result<usize, Error> {
        self.save_waiting();
        let held = self.open.iter().rposition(|open| open.answers_to(key)).map(|index| self.open.remove(index));
        let open = match (held, key) {
            (Some(mut open), _) => match (self.refresh(&mut open), key) {
                (true, _) => open,
                // Storage has been replaced, so the ID is another game's or nobody's...
                (false, GameKey::Id(id)) if open.game.summary().outcome.finished => self.load(id)?,
                // ...but a game in play is saved afresh.
                (false, _) => OpenGame::unsaved(open.ticket, open.game),
            },
            (None, GameKey::Id(id)) => self.load(id)?,
            (None, GameKey::Ticket(_)) => return Err(Error::NoSuchGame(key)),
        };
        Ok(self.push(open))
    }

    /// Takes in what other programs have done to a saved game. False if storage no longer has it.
    /// While storage cannot be read, the game in memory is the best that there is.
    fn refresh(&mut self, open: &mut OpenGame) -> bool {
        let Some(id) = open.stored.filter(|_| open.saved).map(|stored| stored.id) else { return true };
        let Ok(stored) = self.read(|reader| reader.summary(id)) else { return true };
        let Some(stored) = stored.filter(|stored| stored.has_same_start(open.game.summary())) else { return false };
        if stored != *open.game.summary()
            && let Ok(newer) = self.load(id)
        {
            *open = OpenGame { ticket: open.ticket, ..newer };
        }
        true
    }

    fn load(&mut self, id: GameId) -> Result<OpenGame, Error> {
        let game = self.read(|reader| match KeptGame::load(reader, id) {
            Err(Error::Storage(trouble)) => Err(trouble),
            loaded => Ok(loaded),
        })??;
        let mut open = OpenGame::unsaved(self.new_ticket(), game);
        open.mark_saved(id);
        Ok(open)
    }

    fn hold(&mut self, game: KeptGame) -> usize {
        let open = OpenGame::unsaved(self.new_ticket(), game);
        self.push(open)
    }

    fn push(&mut self, open: OpenGame) -> usize {
        if self.open.len() - self.unsaved_games() >= MOST_SAVED
            && let Some(oldest) = self.open.iter().position(|open| open.saved)
        {
            self.open.remove(oldest);
        }
        self.open.push(open);
        self.open.len() - 1
    }

    /// Tickets are random, so that a page from an earlier run cannot reach one of this run's games.
    fn new_ticket(&mut self) -> u32 {
        loop {
            let ticket = deals::nine_digits(&mut self.dice);
            if self.open.iter().all(|open| open.ticket != ticket) {
                return ticket;
            }
        }
    }
}

/// A keeper that several threads use.
#[derive(Clone)]
pub struct SharedKeeper(Arc<Mutex<Keeper>>);

impl SharedKeeper {
    pub fn lock(&self) -> MutexGuard<'_, Keeper> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl From<Keeper> for SharedKeeper {
    fn from(keeper: Keeper) -> Self {
        Self(Arc::new(Mutex::new(keeper)))
    }
}
