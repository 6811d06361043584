//! Getting a game into a storage that may already have some of it, or another try at its deal.
//! Imports and late saves both come through here, so neither loses a game or stores one twice.

use super::kept::KeptGame;
use super::storage::{Filter, Log, Order, StorageError, Writer};
use super::summary::{GameId, Summary};

/// How many stored games one game is compared with. Only a game that was carried on in two places
/// at once has more than one copy.
const MOST_COPIES: usize = 100;

/// What was done with a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Merged {
    Added,
    /// Added, and it or the other try at its deal has been marked as a repeat.
    AddedBesideAnotherTry,
    /// Added as a repeat, for want of dates and marks.
    AddedUndated,
    /// An earlier stage of it was stored, and has been brought up to date.
    Extended,
    /// All of its moves were stored already.
    Known,
}

/// Stores `game`. Its copies are the games that began at the same moment.
pub(super) fn merge(writer: &mut dyn Writer, game: &KeptGame) -> Result<(GameId, Merged), StorageError> {
    let (summary, log) = (game.summary(), game.log_after(0, 0));
    let copies = Filter { started: Some(summary.started), ..Filter::like(summary.kind, &summary.deal) };
    let mut earlier_stage = None;
    for id in writer.find(&copies, Order::FirstStarted, MOST_COPIES)? {
        let (Some(stored), stored_log) = (writer.summary(id)?, writer.log(id)?) else { continue };
        if starts_with(&stored_log, &log) {
            let mut marked = stored.clone();
            marked.add_help(summary.help);
            if marked != stored {
                writer.update(id, &marked, &Log::default())?;
            }
            return Ok((id, Merged::Known));
        }
        if earlier_stage.is_none() && starts_with(&log, &stored_log) {
            earlier_stage = Some((id, stored, stored_log.cards.split_whitespace().count()));
        }
    }
    match earlier_stage {
        Some((id, stored, cards)) => extend(writer, id, &stored, cards, game).map(|()| (id, Merged::Extended)),
        None => add(writer, summary, &log),
    }
}

/// Stores a game whose dates and marks are not known. Its copies can be any games on its deal, and
/// since they may as well be other games, none of them is changed. Nothing shows it to be a first try.
pub(super) fn merge_undated(writer: &mut dyn Writer, game: &KeptGame) -> Result<Merged, StorageError> {
    let (summary, log) = (game.summary(), game.log_after(0, 0));
    for id in writer.find(&Filter::like(summary.kind, &summary.deal), Order::FirstStarted, usize::MAX)? {
        if starts_with(&writer.log(id)?, &log) {
            return Ok(Merged::Known);
        }
    }
    writer.add(&Summary { repeat: true, ..summary.clone() }, &log).map(|_| Merged::AddedUndated)
}

/// Brings `stored`, an earlier stage of `game` at which `cards` cards had been dealt, up to date.
pub(super) fn extend(
    writer: &mut dyn Writer,
    id: GameId,
    stored: &Summary,
    cards: usize,
    game: &KeptGame,
) -> Result<(), StorageError> {
    // Which try is the first depends on the other games here, so that mark stays as it is stored.
    let mut summary = Summary { repeat: stored.repeat, ..game.summary().clone() };
    summary.add_help(stored.help);
    writer.update(id, &summary, &game.log_after(stored.moves, cards))
}

/// A deal has one first try: the one that began first, whichever was stored first.
fn add(writer: &mut dyn Writer, summary: &Summary, log: &Log) -> Result<(GameId, Merged), StorageError> {
    let (mut summary, mut merged) = (summary.clone(), Merged::Added);
    let first_try = Filter::first_try(summary.kind.name(), &summary.deal);
    if !summary.repeat
        && let Some(&id) = writer.find(&first_try, Order::FirstStarted, 1)?.first()
        && let Some(rival) = writer.summary(id)?
    {
        merged = Merged::AddedBesideAnotherTry;
        if rival.started <= summary.started {
            summary.repeat = true;
        } else {
            writer.update(id, &Summary { repeat: true, ..rival }, &Log::default())?;
        }
    }
    Ok((writer.add(&summary, log)?, merged))
}

fn starts_with(whole: &Log, start: &Log) -> bool {
    let mut moves = whole.moves.split_whitespace();
    start.moves.split_whitespace().all(|word| moves.next() == Some(word))
}
