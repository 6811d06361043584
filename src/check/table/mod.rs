//! Checking a table program, by the lines of the course's protocol.

mod bots;
mod cases;
mod dealer;
mod judge;
mod log;
mod player;
mod protocol;

use std::time::Instant;

use self::judge::Judge;
use self::log::Log;
use self::protocol::Said;
use super::dialogue::{Halt, may_go_on};
use super::program::Launcher;
use super::text::excerpt;
use super::{Options, Report, Unread, WHOLE_GAME_ADVICE};
use crate::notation::words::lines;
use crate::table::Bot;

/// The course's three.
const BOTS: [Bot; 3] = [Bot::LowRisk, Bot::HighRisk, Bot::Random];
/// Games go on past the fewest until every case has been seen.
const FEWEST_GAMES: usize = 48;
const MOST_GAMES: usize = 120;

pub(super) fn play(launcher: &mut dyn Launcher, options: &Options) -> Report {
    let (mut judge, started) = (Judge::default(), Instant::now());
    for number in 0..options.games.unwrap_or(MOST_GAMES) {
        let is_extra = options.games.is_none() && number >= FEWEST_GAMES;
        let Some(bots) = (if is_extra { judge.bots_to_see_more(number) } else { Some(BOTS[number % BOTS.len()]) })
        else {
            break;
        };
        if number > 0 && !may_go_on(&mut judge.ledger, judge.games, started, options) {
            break;
        }
        let (log, halt) = player::play(launcher, options, bots, number, started, &mut judge.ledger);
        judge.game(&log, halt.is_none());
        Halt::record(halt, &mut judge.ledger);
    }
    if judge.games > 0 && !judge.ledger.is_closed() {
        player::try_bad_bets(launcher, options, &mut judge.ledger);
    }
    judge.report()
}

pub(super) fn judge_transcript(text: &str, options: &Options) -> Report {
    let mut logs = vec![Log::new(options.bots)];
    for line in lines(text) {
        let starts_a_game = matches!(Said::on(line), Said::AskedBots | Said::Playing(Some(1), protocol::PERSON));
        if starts_a_game && logs.last().is_some_and(|log| !log.rounds.is_empty()) {
            logs.push(Log::new(options.bots));
        }
        logs.last_mut().into_iter().for_each(|log| log.read_line(line));
    }
    let mut judge = Judge::default();
    for log in &logs {
        let has_whole_summary = log.summary.iter().all(Option::is_some);
        judge.game(log, has_whole_summary);
        let is_between_rounds = log.rounds.last().is_none_or(|round| round.is_over) && log.summary == [None; 3];
        if !has_whole_summary && !is_between_rounds {
            let message = "A game stops in the middle of a round, or of its summary.".into();
            let advice = WHOLE_GAME_ADVICE.into();
            judge.ledger.give_up(Unread { message, text: excerpt(&log.after_last_round), advice });
        }
    }
    if judge.rounds == 0 {
        let message = "No whole round was found, from `Round 1: Player1 is playing` to its results.".into();
        judge.ledger.give_up(Unread { message, text: excerpt(text), advice: protocol::ADVICE.into() });
    }
    judge.games = logs.iter().filter(|log| !log.rounds.is_empty()).count();
    judge.report()
}
