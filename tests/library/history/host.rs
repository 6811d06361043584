use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use blackjack::cards::{Deal, DealNumber};
use blackjack::history::export::Export;
use blackjack::history::storage::{Drill, Filter, Findings, Log, MemoryStorage, Order, Reader, Totals, Writer};
use blackjack::history::*;
use blackjack::table::{Move, Waiting};
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};

/// A clock in Berlin that moves a microsecond at each look.
pub struct TestClock(Mutex<Timestamp>);

impl TestClock {
    pub fn set(&self, moment: &str) {
        *self.0.lock().unwrap() = moment.parse().unwrap();
    }

    pub fn advance(&self, by: SignedDuration) -> Timestamp {
        let mut now = self.0.lock().unwrap();
        *now = now.checked_add(by).unwrap();
        *now
    }
}

impl Clock for TestClock {
    fn now(&self) -> Timestamp {
        self.advance(SignedDuration::from_micros(1))
    }

    fn local(&self, moment: Timestamp) -> DateTime {
        TimeZone::posix("CET-1CEST,M3.5.0,M10.5.0/3").unwrap().to_datetime(moment)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Failing {
    Nothing,
    /// As under another program's lock.
    Writes,
    /// As on a full disk.
    Commits,
    /// The change is made, but an error is reported all the same.
    AfterCommits,
    /// As with a damaged file.
    Everything,
}

/// A computer: its clock, and its stored games.
#[derive(Clone)]
pub struct Host {
    pub clock: Arc<TestClock>,
    games: MemoryStorage,
    failing: Arc<Mutex<Failing>>,
}

impl Host {
    pub fn new() -> Self {
        let clock = Arc::new(TestClock(Mutex::new("2026-12-25T09:00Z".parse().unwrap())));
        Self { clock, games: MemoryStorage::default(), failing: Mutex::new(Failing::Nothing).into() }
    }

    /// The store of one run of the program on this computer.
    pub fn store(&self) -> GameStore {
        GameStore::new(Box::new(self.clone()), self.clock.clone(), self.clock.now().as_microsecond() as u64)
    }

    pub fn fail(&self, failing: Failing) {
        *self.failing.lock().unwrap() = failing;
    }

    /// What is really stored, the oldest first.
    pub fn stored(&self) -> Vec<(Summary, Log)> {
        games_in(&mut self.games.clone()).unwrap()
    }

    pub fn stored_moves(&self) -> Vec<String> {
        self.stored().into_iter().map(|(_, log)| log.moves).collect()
    }

    fn failing(&self) -> Result<Failing, StorageError> {
        match *self.failing.lock().unwrap() {
            Failing::Everything => {
                Err(StorageError::Unusable { place: "the disk".into(), why: "it is damaged".into() })
            }
            failing => Ok(failing),
        }
    }
}

impl Storage for Host {
    fn read(&mut self) -> Result<Box<dyn Reader + '_>, StorageError> {
        self.failing()?;
        self.games.read()
    }

    fn write(&mut self) -> Result<Box<dyn Writer + '_>, StorageError> {
        match self.failing()? {
            Failing::Writes => Err(StorageError::Locked("the disk".into())),
            failing => Ok(Box::new(FailingWriter(self.games.write()?, failing))),
        }
    }
}

struct FailingWriter<'a>(Box<dyn Writer + 'a>, Failing);

impl Reader for FailingWriter<'_> {
    fn find(&self, filter: &Filter, order: Order, limit: usize) -> Result<Vec<GameId>, StorageError> {
        self.0.find(filter, order, limit)
    }

    fn totals(&self, filter: &Filter) -> Result<Totals, StorageError> {
        self.0.totals(filter)
    }

    fn score_counts(&self, filter: &Filter) -> Result<BTreeMap<i64, i64>, StorageError> {
        self.0.score_counts(filter)
    }

    fn summary(&self, id: GameId) -> Result<Option<Summary>, StorageError> {
        self.0.summary(id)
    }

    fn log(&self, id: GameId) -> Result<Log, StorageError> {
        self.0.log(id)
    }

    fn findings(&self, coach: u32, filter: &Filter) -> Result<Vec<(Timestamp, Findings)>, StorageError> {
        self.0.findings(coach, filter)
    }

    fn drills(&self) -> Result<Vec<Drill>, StorageError> {
        self.0.drills()
    }

    fn lessons_done(&self) -> Result<Vec<String>, StorageError> {
        self.0.lessons_done()
    }

    fn last_id(&self) -> Result<GameId, StorageError> {
        self.0.last_id()
    }
}

impl Writer for FailingWriter<'_> {
    fn add(&mut self, summary: &Summary, log: &Log) -> Result<GameId, StorageError> {
        self.0.add(summary, log)
    }

    fn update(&mut self, id: GameId, summary: &Summary, more: &Log) -> Result<(), StorageError> {
        self.0.update(id, summary, more)
    }

    fn put_findings(&mut self, findings: &Findings) -> Result<(), StorageError> {
        self.0.put_findings(findings)
    }

    fn put_drill(&mut self, drill: &Drill) -> Result<(), StorageError> {
        self.0.put_drill(drill)
    }

    fn put_lesson_done(&mut self, name: &str) -> Result<(), StorageError> {
        self.0.put_lesson_done(name)
    }

    fn delete(&mut self, id: GameId) -> Result<(), StorageError> {
        self.0.delete(id)
    }

    fn delete_everything(&mut self) -> Result<(), StorageError> {
        self.0.delete_everything()
    }

    fn commit(self: Box<Self>) -> Result<(), StorageError> {
        if self.1 != Failing::Commits {
            self.0.commit()?;
        }
        let full = StorageError::Write { place: "the disk".into(), why: "it is full".into() };
        if self.1 == Failing::Nothing { Ok(()) } else { Err(full) }
    }
}

pub fn begin(store: &mut GameStore, kind: GameKind, deal: impl Into<DealNumber>) -> Snapshot {
    store.begin(Session::new(kind, Deal::from(deal.into())).unwrap(), None).unwrap()
}

/// Stores a game with no moves, as releases 1.0 and 1.1 did.
pub fn store_empty_game(host: &Host, kind: GameKind, deal: u32) {
    let game = begin(&mut host.store(), kind, deal);
    let session = Session::new(kind, game.summary.deal.clone()).unwrap();
    let cards = session.record().cards.iter().map(ToString::to_string).collect();
    let mut storage = host.clone();
    let mut writer = storage.write().unwrap();
    writer.add(&game.summary, &Log { cards, ..Log::default() }).unwrap();
    writer.commit().unwrap();
}

/// Plays the moves that `words` name.
pub fn play(store: &mut GameStore, game: &Snapshot, words: &str) -> Snapshot {
    words.split_whitespace().fold(game.clone(), |game, word| {
        store.play(game.ticket, game.summary.moves, RecordedMove::parse(game.summary.kind, word).unwrap()).unwrap()
    })
}

/// Some legal move: the first free spot, or a bet of 10 and no more cards.
pub fn plain_move(game: &Snapshot) -> Option<RecordedMove> {
    nth_move(game, 0)
}

/// Another legal move for each `index`: a later free spot, or a higher bet.
pub fn nth_move(game: &Snapshot, index: usize) -> Option<RecordedMove> {
    match &game.engine {
        Engine::Solitaire(game) => game.position()?.moves().take(index + 1).last().map(RecordedMove::Place),
        Engine::Table(game) => Some(match game.waiting() {
            Waiting::Bet(_) => RecordedMove::Play((10 + index).to_string().parse().unwrap()),
            Waiting::Action(_) => RecordedMove::Play(Move::Hold),
            Waiting::NextRound => RecordedMove::NextRound,
        }),
    }
}

/// Begins a game and makes its first move, so that it is saved.
pub fn play_one_move(store: &mut GameStore, kind: GameKind, deal: impl Into<DealNumber>) -> Snapshot {
    let game = begin(store, kind, deal);
    store.play(game.ticket, 0, plain_move(&game).unwrap()).unwrap()
}

/// Plays on plainly until the game is over, or has had this many rounds.
pub fn play_on(store: &mut GameStore, mut game: Snapshot, rounds: i64) -> Snapshot {
    while let Some(choice) = plain_move(&game).filter(|_| game.summary.outcome.rounds < rounds.max(1)) {
        game = store.play(game.ticket, game.summary.moves, choice).unwrap();
    }
    game
}

pub fn finish_solitaire(store: &mut GameStore, deal: impl Into<DealNumber>) -> Snapshot {
    let game = begin(store, GameKind::Solitaire, deal);
    play_on(store, game, 0)
}

/// Every game of a storage, the oldest first.
pub fn games_in(storage: &mut impl Storage) -> Result<Vec<(Summary, Log)>, StorageError> {
    let reader = storage.read()?;
    let ids = reader.find(&Filter::default(), Order::FirstStarted, usize::MAX)?;
    ids.into_iter().map(|id| Ok((reader.summary(id)?.unwrap(), reader.log(id)?))).collect()
}

pub fn export(store: &mut GameStore) -> String {
    let mut export = Export::all(store).unwrap();
    std::iter::from_fn(|| export.next_piece(store).unwrap()).collect()
}
