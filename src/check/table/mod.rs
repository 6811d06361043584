//! Checking a table program, by the lines of the course's protocol.

mod bots;
mod cases;
mod dealer;
mod history;
mod judge;
mod log;
mod player;
mod protocol;
mod round_in_game;
mod strategy_fit;
mod totals;

use self::judge::TableJudge;
use self::log::GameLog;
use self::protocol::{PERSON, PROTOCOL_ADVICE, PrintedLine, ProtocolLine};
use super::program::Launcher;
use super::report::{CheckReport, Rule, UnreadReason};
use super::stopping::{PlayLimits, record_game_end, require_enough_games};
use super::text::excerpt;
use super::{CheckOptions, LOOKS_LIKE_SOLITAIRE, WHOLE_GAME_ADVICE};
use crate::notation::printed_board::find_boards;
use crate::notation::words::lines;
use crate::table::Bot;

/// The three bot strategies that the course asks for.
const COURSE_BOTS: [Bot; 3] = [Bot::LowRisk, Bot::HighRisk, Bot::Random];
/// The checker plays this many games, and then more while a rule needs a case that has not been seen.
const MIN_GAMES: usize = 48;
const MAX_GAMES: usize = 400;
/// A fault may keep a case from ever coming, so a program with a fault is given up sooner.
const MAX_GAMES_WITH_A_FAULT: usize = 160;
/// A program that never finishes a round is played this often.
const GAMES_WITH_NO_ROUND: usize = 10;

/// Plays many table games with the program that `launcher` starts, and reports on them.
pub(super) fn check_program(launcher: &mut dyn Launcher, options: &CheckOptions) -> CheckReport {
    let mut judge = TableJudge::new(options.bots);
    let limits = PlayLimits::start(options);
    for game_index in 0.. {
        let extra_bots = judge.bots_for_extra_game(game_index).filter(|_| game_index >= MIN_GAMES);
        let most_games = match extra_bots {
            _ if judge.rounds == 0 => GAMES_WITH_NO_ROUND,
            None => MIN_GAMES,
            Some(_) if judge.has_found_a_fault() => MAX_GAMES_WITH_A_FAULT,
            Some(_) => MAX_GAMES,
        };
        if !limits.allow_another_game(game_index, game_index < most_games, &mut judge.tally) {
            require_enough_games(judge.games, &mut judge.tally);
            break;
        }
        if judge.bot_judge.repeats.should_wait_for_new_seed() {
            launcher.wait_for_next_second();
        }
        let bots = extra_bots.unwrap_or(bots_in_turn(game_index));
        let (log, early_end) = player::play(launcher, options, &limits, bots, game_index, &mut judge.tally);
        if options.bots.is_some() && log.has_asked_for_bots {
            for rule in [Rule::Bet, Rule::Bot] {
                judge.tally.add_limit(rule, "The program offers three strategies, but --bots let only one be played.");
            }
        }
        if early_end.is_none() {
            judge.judge_finished_game(&log);
        } else {
            judge.judge_unfinished_game(&log);
        }
        record_game_end(early_end, &mut judge.tally);
    }
    if judge.rounds > 0 && !judge.tally.is_unread() {
        player::try_invalid_bets(launcher, options, &mut judge.tally);
    }
    judge.into_report()
}

/// The bots' strategy for the game with this index, when the course's three strategies take turns.
const fn bots_in_turn(game_index: usize) -> Bot {
    COURSE_BOTS[game_index % COURSE_BOTS.len()]
}

/// Splits what a table program printed into games, and reports on them. A game may stop between two rounds.
pub(super) fn check_transcript(text: &str, options: &CheckOptions) -> CheckReport {
    let logs = read_games(text, options.bots);
    let mut judge = TableJudge::new(options.bots);
    for log in &logs {
        if log.summary.iter().all(Option::is_some) {
            judge.judge_finished_game(log);
            continue;
        }
        judge.judge_unfinished_game(log);
        let stops_between_rounds = log.rounds.last().is_none_or(|round| round.is_over) && log.summary == [None; 3];
        if !stops_between_rounds {
            let message = "A game stops in the middle of a round, or of its summary.";
            judge.tally.mark_unread(UnreadReason::new(message, excerpt(&log.text_after_last_round), WHOLE_GAME_ADVICE));
        }
    }
    if judge.rounds == 0 && !judge.tally.has_violations() {
        let message = "No whole round was found, from `Round 1: Player1 is playing` to its results.";
        let advice = if find_boards(text).is_empty() { PROTOCOL_ADVICE } else { LOOKS_LIKE_SOLITAIRE };
        judge.tally.mark_unread(UnreadReason::new(message, excerpt(text), advice));
    }
    for rule in [Rule::Crash, Rule::Timeout, Rule::Input] {
        judge.tally.add_limit(rule, "A transcript cannot show this. Let the checker play the program.");
    }
    judge.games = logs.iter().filter(|log| !log.rounds.is_empty()).count();
    judge.into_report()
}

/// Reads a transcript into one log for each game. A new game starts at the question about the bots, or at round 1.
/// `bots` is the strategy of a game that does not show its own.
fn read_games(text: &str, bots: Option<Bot>) -> Vec<GameLog> {
    let mut logs = Vec::new();
    let mut current = GameLog::of_transcript(bots);
    for line in lines(text) {
        let starts_a_game = matches!(
            PrintedLine::read(line),
            PrintedLine { meaning: ProtocolLine::AskBots, .. }
                | PrintedLine { meaning: ProtocolLine::TurnStart(PERSON), round: Some(1), is_exact: true }
        );
        if starts_a_game && !current.rounds.is_empty() {
            logs.push(current);
            current = GameLog::of_transcript(bots);
        }
        current.read_line(line);
    }
    logs.push(current);
    logs
}
