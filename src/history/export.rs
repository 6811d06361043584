//! Exporting everything that a person has earned, as an archive.

use super::error::Error;
use super::files::ArchiveWriter;
use super::merge;
use super::saved_game::LoggedGame;
use super::storage::{Filter, Order, Practice, StorageError};
use super::store::GameStore;
use super::summary::{GameId, GameKey};

/// An export is written in pieces of about this many bytes.
const PIECE_SIZE: usize = 256 * 1024;

/// An archive that is being written. It needs the store for only one piece at a time, so play can go on.
pub struct Export {
    /// The games still to write. The next game is the last in the list.
    keys: Vec<GameKey>,
    /// `None` after the last piece.
    writer: Option<ArchiveWriter>,
    practice: Practice,
    damaged: Vec<GameId>,
}

impl Export {
    /// Starts an export of the practice and of every game, saved or not, with the oldest game first.
    pub fn all(store: &mut GameStore) -> Result<Self, StorageError> {
        let ids = store.read(|reader| reader.find(&Filter::default(), Order::FirstStarted, usize::MAX))?;
        let practice = store.learning_records().practice()?;
        let never_saved = store.open_games().filter(|open| !open.saved && !matches!(open.key(), GameKey::Id(_)));
        Ok(Self::of(ids.into_iter().map(GameKey::Id).chain(never_saved.map(|open| open.ticket_key())), practice))
    }

    /// Starts an export of the games and the practice that wait to be saved. This works even when the storage does not.
    pub fn unsaved(store: &GameStore) -> Self {
        let keys = store.open_games().filter(|open| !open.saved).map(|open| open.ticket_key());
        Self::of(keys, store.unsaved_practice().clone())
    }

    fn of(keys: impl DoubleEndedIterator<Item = GameKey>, practice: Practice) -> Self {
        Self { keys: keys.rev().collect(), writer: Some(ArchiveWriter::new()), practice, damaged: Vec::new() }
    }

    /// The next part of the file, or `None` after the last part.
    pub fn next_piece(&mut self, store: &mut GameStore) -> Result<Option<String>, Error> {
        let Some(mut writer) = self.writer.take() else { return Ok(None) };
        while writer.pending_bytes() < PIECE_SIZE {
            let Some(key) = self.keys.pop() else { return Ok(Some(writer.finish(&self.practice, &self.damaged))) };
            match write_game(store, key, &mut writer) {
                // Another program may have deleted a game since the export began.
                Ok(()) | Err(Error::NoSuchGame(_)) => {}
                Err(Error::Damaged(id, _)) => self.damaged.push(id),
                Err(other) => return Err(other),
            }
        }
        let piece = writer.take_pending();
        self.writer = Some(writer);
        Ok(Some(piece))
    }

    /// The games that have been left out so far. An import would refuse a whole file that has a damaged game.
    pub fn damaged(&self) -> &[GameId] {
        &self.damaged
    }
}

/// How many of these `games` the storage does not have with all their moves. An empty game does not count.
pub fn count_not_stored(store: &mut GameStore, games: &[LoggedGame]) -> Result<usize, StorageError> {
    store.read(|reader| {
        let mut missing = 0;
        for game in games.iter().filter(|game| !game.summary.is_empty()) {
            missing += usize::from(!merge::has_moves_of(reader, game)?);
        }
        Ok(missing)
    })
}

/// Adds one game to an archive. A stored game is not kept in memory, where it would push out the games in play.
fn write_game(store: &mut GameStore, key: GameKey, writer: &mut ArchiveWriter) -> Result<(), Error> {
    let is_in_memory = store.open_games().any(|open| open.has_key(key));
    match key {
        GameKey::Id(id) if !is_in_memory => writer.push(&store.read_game(id)?),
        _ => writer.push(store.whole_game(key)?),
    }
    Ok(())
}
