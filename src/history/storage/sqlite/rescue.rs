//! Copying everything that can be read from a damaged database to a new one.
//!
//! No index is trusted, and each game is read by itself. So a damaged page costs only the games that are on that page,
//! or that can be reached only through it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, io};

use rusqlite::{Connection, OptionalExtension, Params, Row, params};

use super::error::DatabaseError;
use super::files::{self, FileVersion, TemporaryCopy, WRITE_AHEAD_LOG, side_file};
use super::{columns, leftovers, rows, schema};
use crate::history::session::Replay;
use crate::history::storage::{Log, Repair};
use crate::history::summary::{GameId, Summary};
use crate::wording::count;

/// No game takes fewer bytes in the file. This limits the search for games when their number is not known.
const MIN_GAME_SIZE: u64 = 32;

/// What a rescue did.
#[derive(Default)]
pub(super) struct Rescued {
    whole_games: u64,
    /// The games that are gone or have lost moves, as far as their IDs are known.
    lost_games: Vec<GameId>,
    /// Whether more games may be gone than those in `lost_games`.
    has_unknown_loss: bool,
    has_lost_practice: bool,
    /// Where the damaged file is kept, or `None` if it is still in its place.
    kept_as: Option<PathBuf>,
}

impl Rescued {
    /// Notes that only a temporary copy was repaired, so that the damaged file is still in its place.
    pub(super) fn of_a_copy(self) -> Self {
        Self { kept_as: None, ..self }
    }

    /// Says in one sentence what happened to the database at `path`.
    pub(super) fn describe(&self, path: &Path) -> Repair {
        let games = count(self.whole_games, "game");
        let has_lost_games = self.has_unknown_loss || !self.lost_games.is_empty();
        let result = match self.lost_games[..] {
            _ if !has_lost_games && self.has_lost_practice => {
                "every game was recovered, but your progress in practice may be lost".into()
            }
            _ if !has_lost_games => "every game was recovered".into(),
            _ if self.whole_games == 0 => "no game could be fully recovered".into(),
            [id] if !self.has_unknown_loss => format!("{games} could be fully recovered, but game {id} could not"),
            _ => format!("only {games} could be fully recovered"),
        };
        let has_loss = has_lost_games || self.has_lost_practice;
        let advice = if has_loss { " (importing a backup brings back what is missing)" } else { "" };
        let old_file = match &self.kept_as {
            Some(kept_as) => format!("the damaged file is kept as {}", kept_as.display()),
            None => "the file could not be replaced".into(),
        };
        Repair { message: format!("{} was damaged: {result}{advice}, and {old_file}.", path.display()) }
    }
}

/// Replaces the database by a new one with all that can be read, and keeps the damaged file beside it. The caller must
/// make sure that no other program does the same at the same time.
pub(super) fn replace_damaged_file(path: &Path) -> Result<Rescued, DatabaseError> {
    let new_file = tempfile::Builder::new().prefix(".rescued-").tempfile_in(files::folder_of(path))?.into_temp_path();
    let (copy, write_lock) = copy_and_lock(path)?;
    let kept_as = files::path_for_damaged_file(path);
    let rescue = || {
        files::copy_privately(&copy.path(), &kept_as)?.sync_all()?;
        let rescued = copy_readable_rows(&copy.path(), &new_file)?;
        leftovers::set_aside_log(path, &kept_as)?;
        // Windows cannot replace a file that is open.
        let _write_lock = write_lock.filter(|_| !cfg!(windows));
        new_file.persist(path).map_err(io::Error::from)?;
        Ok(rescued)
    };
    match rescue() {
        Ok(rescued) => Ok(Rescued { kept_as: Some(kept_as), ..rescued }),
        Err(error) => {
            // The damaged file is still in its place, and the next try makes another copy.
            let _ = fs::remove_file(&kept_as);
            Err(error)
        }
    }
}

/// Copies the database, and stops other programs from saving moves that the copy would lack. They are stopped for as
/// long as the returned connection lives. It is `None` if the file is too damaged for anyone to write to.
fn copy_and_lock(path: &Path) -> Result<(TemporaryCopy, Option<Connection>), DatabaseError> {
    // A program that saves move after move spoils every copy until it pauses.
    let deadline = Instant::now() + Duration::from_secs(30);
    while Instant::now() < deadline {
        let version = FileVersion::of(path);
        // The copy comes first, because on Unix closing a file gives up all of a program's locks on it.
        let copy = TemporaryCopy::of(path, &[WRITE_AHEAD_LOG])?;
        // Opening a file of an older release would apply its write-ahead log.
        if side_file(path, WRITE_AHEAD_LOG).exists() {
            return Ok((copy, None));
        }
        let is_locked = |connection: &Connection| connection.execute_batch("BEGIN IMMEDIATE").is_ok();
        let lock = Connection::open(path).ok().filter(is_locked);
        if FileVersion::of(path) == version {
            return Ok((copy, lock));
        }
    }
    Err(DatabaseError::Locked)
}

/// Makes a database at `to`, with the games and the practice that can be read at `from`.
fn copy_readable_rows(from: &Path, to: &Path) -> Result<Rescued, DatabaseError> {
    let source = Connection::open(from)?;
    // With this setting, SQLite also reads a file that is cut short.
    let _ = source.pragma_update(None, "writable_schema", "ON");
    let mut target = Connection::open(to)?;
    schema::check_and_migrate(&mut target, false)?;
    let target = target.transaction()?;

    let mut rescued = Rescued::default();
    let last_id = source.query_row(rows::LAST_ID, [], |row| row.get::<_, GameId>(0)).ok();
    for id in find_ids(&source, last_id, FileVersion::of(from).size, &mut rescued) {
        let game = read_game(&source, id);
        if let Some(game) = &game {
            rows::insert_game(&target, Some(id), &game.summary, &game.log)?;
        }
        if game.is_some_and(|game| game.is_whole) {
            rescued.whole_games += 1;
        } else {
            rescued.lost_games.push(id);
        }
    }
    // In a file that is cut short, the table of games can look empty.
    rescued.has_unknown_loss |= rescued.whole_games == 0 && rescued.lost_games.is_empty() && last_id != Some(0);
    // An ID is never used twice, not even the ID of a lost game.
    let last_id = last_id.max(target.query_row(rows::LAST_ID, [], |row| row.get(0))?);
    target.execute("DELETE FROM sqlite_sequence", [])?;
    target.execute("INSERT INTO sqlite_sequence VALUES ('games', ?)", [last_id])?;

    // Findings are left behind, because the coach can work them out again.
    let drills = read_from_both_ends(&source, rows::DRILLS, "position", [], rows::read_drill);
    for drill in &drills.rows {
        rows::put_drill(&target, drill)?;
    }
    let lessons = read_from_both_ends(&source, rows::LESSONS, "name", [], |row| row.get::<_, String>(0).ok());
    for name in &lessons.rows {
        rows::put_lesson(&target, name)?;
    }
    rescued.has_lost_practice = drills.met_damage || lessons.met_damage;
    target.commit()?;
    Ok(rescued)
}

/// The IDs of the games that can be reached. The others are noted in `rescued`.
fn find_ids(source: &Connection, last_id: Option<GameId>, file_size: u64, rescued: &mut Rescued) -> Vec<GameId> {
    let mut ids = Vec::new();
    let Ok(mut first_from) = source.prepare("SELECT id FROM games WHERE id >= ? ORDER BY id LIMIT 1") else {
        rescued.has_unknown_loss = true;
        return ids;
    };
    let mut next: GameId = 1;
    let mut failures = 0;
    while failures < file_size / MIN_GAME_SIZE {
        match first_from.query_row([next], |row| row.get(0)).optional() {
            Ok(None) => return ids,
            Ok(Some(id)) if (next..GameId::MAX).contains(&id) => {
                ids.push(id);
                next = id + 1;
            }
            _ if last_id.is_some_and(|last_id| next > last_id) => return ids,
            _ => {
                rescued.lost_games.push(next);
                next = next.saturating_add(1);
                failures += 1;
            }
        }
    }
    rescued.has_unknown_loss = true;
    ids
}

/// A game, or its beginning, that has passed a replay.
struct RescuedGame {
    summary: Summary,
    log: Log,
    is_whole: bool,
}

/// Reads a game up to its first missing move. Returns `None` if nothing of it can be read and replayed.
fn read_game(source: &Connection, id: GameId) -> Option<RescuedGame> {
    let mut query = source.prepare_cached("SELECT * FROM games WHERE id = ?").ok()?;
    let mut summary = query.query_row([id], |row| Ok(columns::read_summary_of_any_version(row))).ok()??;

    let read_step = |row: &Row<'_>| <(i64, String, String)>::try_from(row).ok();
    let query = "SELECT last_move, moves, cards FROM steps WHERE game = ?";
    let steps = read_from_both_ends(source, query, "last_move", params![id], read_step).rows;
    let steps: BTreeMap<_, _> = steps.into_iter().map(|(last, moves, cards)| (last, Log { moves, cards })).collect();
    let mut log = Log::default();
    let mut move_count = 0;
    for (last_move, step) in steps {
        if (move_count + step.move_count()) as i64 != last_move {
            break;
        }
        move_count += step.move_count();
        log.extend(&step);
    }

    let session = Replay::of_words(summary.kind, summary.deal.clone(), &log.moves, &log.cards).ok()?;
    let is_whole = move_count == summary.moves;
    summary.moves = move_count;
    summary.outcome = session.record().outcome;
    if let Some(help) = &mut summary.help
        && help.before.rounds > summary.outcome.rounds
    {
        help.before = summary.outcome;
    }
    (is_whole || move_count > 0).then_some(RescuedGame { summary, log, is_whole })
}

/// The rows that a query gave, some perhaps twice.
struct ReadRows<T> {
    rows: Vec<T>,
    met_damage: bool,
}

/// Runs `query` in the order of `key`. If that meets damage, it runs again backwards, to get the rows after the damage.
fn read_from_both_ends<T>(
    source: &Connection,
    query: &str,
    key: &str,
    parameters: impl Params + Copy,
    read: impl Fn(&Row<'_>) -> Option<T>,
) -> ReadRows<T> {
    let mut result = ReadRows { rows: Vec::new(), met_damage: false };
    for direction in ["ASC", "DESC"] {
        // A file of an old version does not have every table.
        let Ok(mut query) = source.prepare_cached(&format!("{query} ORDER BY {key} {direction}")) else { break };
        let Ok(rows) = query.query_map(parameters, |row| Ok(read(row))) else { break };
        for row in rows {
            match row {
                Ok(Some(row)) => result.rows.push(row),
                Ok(None) | Err(_) => result.met_damage = true,
            }
        }
        if !result.met_damage {
            break;
        }
    }
    result
}
