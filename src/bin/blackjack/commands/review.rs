//! The `review` command, which shows what each move of a game cost.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use blackjack::history::{GameId, GameKind, GameStore, HelpKind, Session, Snapshot, captions, files, lookup, ranking};
use blackjack::learning::practice::Rerun;
use blackjack::learning::progress;
use blackjack::learning::review::{Review, Reviewer};
use blackjack::wording;

use super::run_reviewer::run_reviewer;
use super::{backlog, print_json, with_suggestion};
use crate::host::{self, Purpose, Saver};
use crate::input;
use crate::terminal::{self, Console, ProgressMeter};
use crate::text::print_to_stderr;

#[derive(clap::Args)]
pub struct Args {
    /// The game's ID, as `blackjack history` shows it [default: the game that you played last]
    id: Option<GameId>,
    /// Check and review the game in this file, which `blackjack export` wrote. Use - to read standard input
    #[arg(long, value_name = "F", conflicts_with = "id")]
    file: Option<PathBuf>,
    /// Print JSON
    #[arg(long, group = "form")]
    json: bool,
    /// Show the position at move N, and explain the best move
    #[arg(long = "move", value_name = "N", group = "form")]
    move_to_show: Option<usize>,
    /// Solitaire only: play again from move N. The cards that come after that move are shuffled again
    #[arg(long = "try", value_name = "N", group = "form")]
    move_to_retry: Option<usize>,
    /// Review every finished game, so that `blackjack scores` and `blackjack practice` can use the results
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
    if let Some(path) = &args.file {
        let session = files::read_record(input::open(path)?).with_context(|| input::display_name(path))?;
        check_move_number(&session, args)?;
        return match args.move_to_retry {
            Some(number) => retry_from_move(&session, number),
            None => print_review(&session, &review_with_meter(Reviewer::new(&session)), args),
        };
    }
    let mut store = host::open_store(Purpose::Terminal)?;
    let game = lookup::game_or_latest(&mut store, args.id).map_err(with_suggestion)?;
    let session = store.whole_game(game.key)?.session().clone();
    // A game must not be marked as helped for a move that cannot be shown.
    check_move_number(&session, args)?;
    if !prepare_to_review(&mut store, &game, args)? {
        return Ok(());
    }
    if let Some(number) = args.move_to_retry {
        // The user has been warned if the mark of help cannot be saved.
        let _ = Saver::close_store(store);
        return retry_from_move(&session, number);
    }
    let saved_judgements = progress::saved_judgements(&mut store, game.key, &game.summary);
    let review = review_with_meter(Reviewer::new(&session).with_saved_judgements(saved_judgements));
    // The review can be shown even if it cannot be saved. The coach then only has to work it out again.
    let _ = progress::save_review(&mut store, game.key, &game.summary, &review);
    store.retry();
    print_review(&session, &review, args)
}

/// Runs `reviewer` to its end, with a progress bar at a terminal.
fn review_with_meter(reviewer: Box<Reviewer>) -> Review {
    run_reviewer(reviewer, &ProgressMeter::new("moves"))
}

/// Lets the user play a solitaire game again from move `number`, with the unseen cards shuffled. Nothing is saved.
fn retry_from_move(session: &Session, number: usize) -> Result<()> {
    let position = session.solitaire_position(number).context("this solitaire game has no move with that number")?;
    let shuffle = host::open_store(Purpose::NoSave)?.fresh_deal();
    terminal::solitaire::play_rerun(&mut Console::new(), Rerun::new(position, shuffle), number)
}

/// Prints a review as JSON, as text, or as text about the one move of `--move`.
fn print_review(session: &Session, review: &Review, args: &Args) -> Result<()> {
    if args.json {
        return print_json(review);
    }
    let record = session.record();
    let mut console = Console::new();
    let mut lines = vec![format!("Review of {}, {}", record.kind.name(), captions::deal(&record.deal))];
    lines.extend(terminal::review::review_lines(console.look, review, args.move_to_show, &review_command(args)));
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

/// Fails if `--move` or `--try` names a move that the game does not have, or if `--try` is used on a table game.
fn check_move_number(session: &Session, args: &Args) -> Result<()> {
    let Some(number) = args.move_to_show.or(args.move_to_retry) else { return Ok(()) };
    ensure!(
        args.move_to_retry.is_none() || session.record().kind == GameKind::Solitaire,
        "--try works only for solitaire, but this is a table game"
    );
    let moves = session.decisions().count();
    ensure!(
        (1..=moves).contains(&number),
        "there is no move {number}: this game has {}",
        wording::count(moves as u64, "move")
    );
    Ok(())
}

/// A review helps with an unfinished game, so this marks such a game as helped.
///
/// Returns false if there is nothing to review: the game has no moves, or the user does not want it marked.
fn prepare_to_review(store: &mut GameStore, game: &Snapshot, args: &Args) -> Result<bool> {
    let mut console = Console::new();
    if game.summary.moves == 0 && !args.json {
        console
            .print_line(format!("Game {} has no moves to review. For your other games: blackjack history", game.key))?;
        return Ok(false);
    }
    if ranking::is_first_help(&game.summary) {
        if console.is_interactive() && !user_accepts_help(&mut console, game)? {
            console.print_line(format!("To continue the game: blackjack resume {}", game.key))?;
            return Ok(false);
        }
        mark_helped_and_notify(&mut console, store, game, args)?;
    }
    Ok(true)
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
        print_to_stderr(&format!(
            "warning: game {} is not finished, so this review counts as help, but the game could not be marked as \
             helped: {error}.",
            game.key
        ));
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
