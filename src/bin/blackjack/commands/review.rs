//! `review`.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use blackjack::history::lookup;
use blackjack::history::{GameId, HelpKind, Kind, Session, Snapshot, captions, files, ranking};
use blackjack::learning::practice::Rerun;
use blackjack::learning::review::{Review, Reviewer, Step};
use blackjack::solitaire::Position;
use blackjack::wording;

use super::{advise, backlog, print_json};
use crate::host::{self, Purpose, Saver};
use crate::input;
use crate::terminal::{self, Console, Progress};

#[derive(clap::Args)]
pub struct Args {
    /// The game's ID in `history` [default: the latest game]
    id: Option<GameId>,
    /// Check and review an exported game instead; - is standard input
    #[arg(long, value_name = "F", conflicts_with = "id")]
    file: Option<PathBuf>,
    /// Print JSON
    #[arg(long, group = "form")]
    json: bool,
    /// In solitaire, show this move's board and reason
    #[arg(long = "move", value_name = "N", group = "form")]
    shown: Option<usize>,
    /// In solitaire, try again from this move, with the unseen cards shuffled afresh
    #[arg(long = "try", value_name = "N", group = "form")]
    tried: Option<usize>,
    /// Take every finished game into `scores` and `practice`
    #[arg(long, exclusive = true)]
    all: bool,
}

pub fn run(args: &Args) -> Result<()> {
    if args.all {
        let reviewed = backlog::wholly(&mut host::open_store(Purpose::Terminal)?)?;
        let games = wording::count(reviewed as u64, "more game");
        return Ok(Console::new().say(format!("Reviewed {games}. See what they show with: blackjack scores"))?);
    }
    let session = match &args.file {
        Some(path) => Some(files::read_record(input::open(path)?).with_context(|| input::name(path))?),
        None => kept_game(args)?,
    };
    let Some(session) = session else { return Ok(()) };
    if let Some(number) = args.tried {
        let rerun = Rerun::new(position_at(&session, number)?, host::open_store(Purpose::NoSave)?.fresh_deal());
        return terminal::solitaire::try_again(&mut Console::new(), rerun, number);
    }
    args.shown.map(|number| position_at(&session, number)).transpose()?;
    let review = compute(Reviewer::new(&session), None).expect("there is no deadline");
    if args.json {
        return print_json(&review);
    }
    let (record, mut console) = (session.record(), Console::new());
    let title = format!("Review of {}, {}", record.kind.name(), captions::deal(&record.deal));
    let lines = terminal::review::lines(console.look, &review, args.shown, &command_line(args));
    Ok(console.explain_all([title].into_iter().chain(lines).collect())?)
}

/// What to type to come back to this game.
fn command_line(args: &Args) -> String {
    let game = if args.file.is_some() { Some("--file F".into()) } else { args.id.map(|id| id.to_string()) };
    game.map_or("blackjack review".into(), |game| format!("blackjack review {game}"))
}

fn position_at(session: &Session, number: usize) -> Result<Position> {
    ensure!(session.record().kind == Kind::Solitaire, "--move and --try are for solitaire, and this is a table game");
    let moves = wording::count(session.record().moves.len() as u64, "move");
    session.solitaire_position(number).with_context(|| format!("there is no move {number}: this game has {moves}"))
}

/// The game, marked as helped if it is still in play; `None` if the person would rather it were not, or has not moved.
fn kept_game(&Args { id, json, shown, tried, .. }: &Args) -> Result<Option<Session>> {
    let mut store = host::open_store(Purpose::Terminal)?;
    let game = lookup::game_or_latest(&mut store, id).map_err(advise)?;
    let session = store.whole_game(game.key)?.session().clone();
    // A game must not be marked as helped for a move that cannot be shown.
    shown.or(tried).map(|number| position_at(&session, number)).transpose()?;
    if session.record().moves.is_empty() && !json {
        let nothing = format!("Game {} has no moves to review. For your other games: blackjack history", game.key);
        Console::new().say(nothing)?;
        return Ok(None);
    }
    if !ranking::is_first_help(&game.summary) {
        return Ok(Some(session));
    }
    let (mut console, cost) = (Console::new(), captions::cost_of_help(&game.summary));
    let asks = console.is_live();
    if asks && !agrees(&mut console, &game, &cost)? {
        return Ok(None);
    }
    let marked = store.mark_helped(game.key, game.summary.moves, HelpKind::Once)?;
    match store.storage_error().filter(|_| !marked.saved) {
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
    Saver::finish(store);
    Ok(Some(session))
}

fn agrees(console: &mut Console, game: &Snapshot, cost: &str) -> Result<bool> {
    let warning = format!("Game {} is not finished, so a review now counts as help. {cost}", game.key);
    let agrees = console.confirm(&warning, "Review it anyway?")?;
    console.say_all((!agrees).then(|| format!("Carry on with: blackjack resume {}", game.key)))?;
    Ok(agrees)
}

/// `None` if it is not done by the `deadline`.
pub(super) fn compute(mut reviewer: Box<Reviewer>, deadline: Option<Instant>) -> Option<Review> {
    let bar = Progress::new("moves");
    while deadline.is_none_or(|deadline| Instant::now() < deadline) {
        match reviewer.step(host::ALL_CORES) {
            Step::More(next) => reviewer = next,
            Step::Done(review) => return Some(review),
        }
        bar.show(reviewer.progress().done as u64, reviewer.progress().all as u64);
    }
    None
}
