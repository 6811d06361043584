//! `review`.

use std::path::Path;

use anyhow::{Context, Result};
use blackjack::play::review::{Review, Reviewer, Step};
use blackjack::play::{GameId, HelpKind, Session, Snapshot, files, ranking, wording};

use super::{advise, print_json};
use crate::host::{self, Purpose, Saver};
use crate::input;
use crate::terminal::{self, Console, Progress};

pub fn run(id: Option<GameId>, file: Option<&Path>, json: bool) -> Result<()> {
    let session = match file {
        Some(path) => Some(files::read_record(input::open(path)?).with_context(|| input::name(path))?),
        None => kept_game(id, json)?,
    };
    let Some(session) = session else { return Ok(()) };
    let review = compute(&session);
    if json {
        return print_json(&review);
    }
    let (record, mut console) = (session.record(), Console::new());
    console.say(format!("Review of {}, {}\n", record.kind.name(), wording::deal(&record.deal)))?;
    Ok(console.explain_all(terminal::review::lines(console.look, &review))?)
}

/// The game, marked as helped if it is still in play; `None` if the person would rather it were not.
fn kept_game(id: Option<GameId>, json: bool) -> Result<Option<Session>> {
    let mut keeper = host::keeper(Purpose::Terminal)?;
    let game = keeper.game_or_latest(id).map_err(advise)?;
    if !ranking::is_first_help(&game.summary) {
        return Ok(Some(keeper.whole_game(game.key)?.session().clone()));
    }
    let (mut console, cost) = (Console::new(), wording::cost_of_help(&game.summary));
    let asks = console.is_live();
    if asks && !agrees(&mut console, &game, &cost)? {
        return Ok(None);
    }
    let marked = keeper.help(game.key, game.summary.moves, HelpKind::Once)?;
    let session = keeper.whole_game(game.key)?.session().clone();
    match keeper.trouble().filter(|_| !marked.saved) {
        Some(trouble) => {
            crate::text::tell(&format!(
                "warning: game {} is not finished, but is not marked as helped: {trouble}.",
                game.key
            ));
        }
        None if asks => {}
        None => {
            let notice = format!("Game {} is not finished, so it now counts as helped. {cost}", game.key);
            if json { crate::text::tell(&notice) } else { console.say(notice)? }
        }
    }
    Saver::finish(keeper);
    Ok(Some(session))
}

fn agrees(console: &mut Console, game: &Snapshot, cost: &str) -> Result<bool> {
    let warning = format!("Game {} is not finished, so a review now counts as help. {cost}", game.key);
    let agrees = console.confirm(&warning, "Review it anyway?")?;
    console.say_all((!agrees).then(|| format!("Carry on with: blackjack resume {}", game.key)))?;
    Ok(agrees)
}

fn compute(session: &Session) -> Review {
    let (mut reviewer, bar) = (Reviewer::new(session), Progress::new("moves"));
    loop {
        match reviewer.step(host::ALL_CORES) {
            Step::More(next) => reviewer = next,
            Step::Done(review) => return review,
        }
        bar.show(reviewer.progress().done as u64, reviewer.progress().all as u64);
    }
}
