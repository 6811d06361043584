//! The `review` command, which shows what each move of a game cost.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use blackjack::history::{GameId, GameKind, GameStore, HelpKind, Session, Snapshot, captions, files, lookup, ranking};
use blackjack::learning::practice::Rerun;
use blackjack::learning::review::Reviewer;
use blackjack::solitaire::Position;
use blackjack::wording;

use super::run_reviewer::run_reviewer;
use super::{backlog, print_json, with_suggestion};
use crate::host::{self, Purpose, Saver};
use crate::input;
use crate::terminal::{self, Console, ProgressMeter};
use crate::text::print_to_stderr;

#[derive(clap::Args)]
pub struct Args {
    /// The game's ID in `history` [default: the game that you played last]
    id: Option<GameId>,
    /// Check and review an exported game instead; - is standard input
    #[arg(long, value_name = "F", conflicts_with = "id")]
    file: Option<PathBuf>,
    /// Print JSON
    #[arg(long, group = "form")]
    json: bool,
    /// In solitaire, show this move's board and reason
    #[arg(long = "move", value_name = "N", group = "form")]
    move_to_show: Option<usize>,
    /// In solitaire, try again from this move, with the unseen cards shuffled afresh
    #[arg(long = "try", value_name = "N", group = "form")]
    move_to_retry: Option<usize>,
    /// Review every finished game, for `scores` and `practice`
    #[arg(long, exclusive = true)]
    all: bool,
}

/// Runs the `review` command on a saved game or an exported file, or with `--all` on every finished game.
pub fn run(args: &Args) -> Result<()> {
    if args.all {
        let reviewed = backlog::review_all(&mut host::open_store(Purpose::Terminal)?)?;
        let games = wording::count(reviewed as u64, "more game");
        return Ok(Console::new().print_line(format!("Reviewed {games}. See what they show with: blackjack scores"))?);
    }
    let session = match &args.file {
        Some(path) => Some(files::read_record(input::open(path)?).with_context(|| input::display_name(path))?),
        None => load_saved_game(args)?,
    };
    let Some(session) = session else { return Ok(()) };
    match args.move_to_retry {
        Some(number) => retry_from_move(&session, number),
        None => print_review(&session, args),
    }
}

/// Lets the user play a solitaire game again from move `number`, with the unseen cards shuffled. Nothing is saved.
fn retry_from_move(session: &Session, number: usize) -> Result<()> {
    let position = position_before_move(session, number)?;
    let shuffle = host::open_store(Purpose::NoSave)?.fresh_deal();
    terminal::solitaire::play_rerun(&mut Console::new(), Rerun::new(position, shuffle), number)
}

/// Reviews a game, and prints the result as JSON, as text, or as text about the one move of `--move`.
fn print_review(session: &Session, args: &Args) -> Result<()> {
    // A wrong move number is reported before the slow work begins.
    if let Some(number) = args.move_to_show {
        position_before_move(session, number)?;
    }
    let review = run_reviewer(Reviewer::new(session), &ProgressMeter::new("moves"));
    if args.json {
        return print_json(&review);
    }
    let record = session.record();
    let mut console = Console::new();
    let mut lines = vec![format!("Review of {}, {}", record.kind.name(), captions::deal(&record.deal))];
    lines.extend(terminal::review::review_lines(console.look, &review, args.move_to_show, &review_command(args)));
    Ok(console.print_paragraphs(lines)?)
}

/// The command that the user can type to review the same game again.
fn review_command(args: &Args) -> String {
    if args.file.is_some() {
        "blackjack review --file F".into()
    } else if let Some(id) = args.id {
        format!("blackjack review {id}")
    } else {
        "blackjack review".into()
    }
}

/// The solitaire position in which move `number` was made, counting from 1. It is an error if the game is a table
/// game or has no such move.
fn position_before_move(session: &Session, number: usize) -> Result<Position> {
    ensure!(
        session.record().kind == GameKind::Solitaire,
        "--move and --try are for solitaire, and this is a table game"
    );
    let moves = wording::count(session.record().moves.len() as u64, "move");
    session.solitaire_position(number).with_context(|| format!("there is no move {number}: this game has {moves}"))
}

/// Loads the saved game to review. A review helps with an unfinished game, so such a game is marked as helped.
///
/// Returns `None` if there is nothing to review: the game has no moves, or the user does not want it marked.
fn load_saved_game(args: &Args) -> Result<Option<Session>> {
    let mut store = host::open_store(Purpose::Terminal)?;
    let game = lookup::game_or_latest(&mut store, args.id).map_err(with_suggestion)?;
    let session = store.whole_game(game.key)?.session().clone();
    // A game must not be marked as helped for a move that cannot be shown.
    if let Some(number) = args.move_to_show.or(args.move_to_retry) {
        position_before_move(&session, number)?;
    }
    if session.record().moves.is_empty() && !args.json {
        let notice = format!("Game {} has no moves to review. For your other games: blackjack history", game.key);
        Console::new().print_line(notice)?;
        return Ok(None);
    }
    if ranking::is_first_help(&game.summary) {
        let mut console = Console::new();
        if console.is_interactive() && !user_accepts_help(&mut console, &game)? {
            console.print_line(format!("Carry on with: blackjack resume {}", game.key))?;
            return Ok(None);
        }
        mark_helped_and_notify(&mut console, &mut store, &game, args)?;
        // The user has been warned if the mark cannot be saved, and the review can still be shown.
        let _ = Saver::close_store(store);
    }
    Ok(Some(session))
}

/// Warns that reviewing this unfinished game counts as help, and asks whether to review it anyway.
fn user_accepts_help(console: &mut Console, game: &Snapshot) -> Result<bool> {
    let cost = captions::cost_of_help(game);
    let warning = format!("Game {} is not finished, so a review now counts as help. {cost}", game.key);
    console.confirm(&warning, "Review it anyway?")
}

/// Marks an unfinished game as helped. It warns if the mark could not be saved, and otherwise tells a user who was
/// not asked first.
fn mark_helped_and_notify(console: &mut Console, store: &mut GameStore, game: &Snapshot, args: &Args) -> Result<()> {
    let marked = store.mark_helped(game.key, game.summary.moves, HelpKind::Once)?;
    if !marked.saved
        && let Some(error) = store.storage_error()
    {
        print_to_stderr(&format!("warning: game {} is not finished, but is not marked as helped: {error}.", game.key));
    } else if !console.is_interactive() {
        let cost = captions::cost_of_help(game);
        let notice = format!("Game {} is not finished, so it now counts as helped. {cost}", game.key);
        if args.json {
            print_to_stderr(&notice);
        } else {
            console.print_line(notice)?;
        }
    }
    Ok(())
}
