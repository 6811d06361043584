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

use std::time::Instant;

use self::judge::TableJudge;
use self::log::GameLog;
use self::protocol::{PERSON, PROTOCOL_ADVICE, ProtocolLine};
use super::program::Launcher;
use super::report::{CheckReport, Rule, UnreadReason};
use super::stopping::{may_start_another_game, record_game_end};
use super::tally::Requirement;
use super::text::excerpt;
use super::{CheckOptions, WHOLE_GAME_ADVICE};
use crate::notation::words::lines;
use crate::table::Bot;

/// The three bot strategies that the course asks for.
const COURSE_BOTS: [Bot; 3] = [Bot::LowRisk, Bot::HighRisk, Bot::Random];
/// By default the checker plays this many games, and then more until every case has been seen.
const MIN_GAMES: usize = 48;
const MAX_GAMES: usize = 120;

const ENDS_WITH_SUMMARY: Requirement = Requirement::new(
    Rule::Summary,
    "game",
    "When the player answers no, the game ends with how often each player won and lost.",
);

/// Plays many table games with the program that `launcher` starts, and reports on them.
pub(super) fn check_program(launcher: &mut dyn Launcher, options: &CheckOptions) -> CheckReport {
    let mut judge = TableJudge::default();
    let check_started = Instant::now();
    for game_index in 0..options.games.unwrap_or(MAX_GAMES) {
        let is_extra_game = options.games.is_none() && game_index >= MIN_GAMES;
        let bots = if is_extra_game { judge.bots_for_extra_game(game_index) } else { Some(bots_in_turn(game_index)) };
        let Some(bots) = bots else { break };
        if game_index > 0 && !may_start_another_game(&mut judge.tally, judge.games, check_started, options) {
            break;
        }
        let (log, early_end) = player::play(launcher, options, bots, game_index, check_started, &mut judge.tally);
        if early_end.is_none() {
            judge.judge_finished_game(&log);
        } else {
            judge.judge_unfinished_game(&log);
        }
        record_game_end(early_end, &mut judge.tally);
    }
    if judge.games > 0 && !judge.tally.is_unread_or_hung() {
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
    let mut judge = TableJudge::default();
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
    if judge.rounds == 0 {
        let message = "No whole round was found, from `Round 1: Player1 is playing` to its results.";
        judge.tally.mark_unread(UnreadReason::new(message, excerpt(text), PROTOCOL_ADVICE));
    }
    judge.games = logs.iter().filter(|log| !log.rounds.is_empty()).count();
    judge.into_report()
}

/// Reads a transcript into one log for each game. A new game starts at the question about the bots, or at round 1.
/// `bots` is the strategy of a game that does not show its own.
fn read_games(text: &str, bots: Option<Bot>) -> Vec<GameLog> {
    let mut logs = Vec::new();
    let mut current = GameLog::new(bots);
    for line in lines(text) {
        let starts_a_game = matches!(
            ProtocolLine::parse(line),
            ProtocolLine::AskBots | ProtocolLine::TurnStart { round: Some(1), actor: PERSON }
        );
        if starts_a_game && !current.rounds.is_empty() {
            logs.push(current);
            current = GameLog::new(bots);
        }
        current.read_line(line);
    }
    logs.push(current);
    logs
}
