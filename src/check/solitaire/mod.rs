//! Checking a solitaire program.

mod acquaintance;
mod aim;
mod causes;
mod dealing;
mod deck;
mod final_score;
mod game;
mod scoring;
mod transcript;

use std::time::Instant;

use self::acquaintance::Acquaintance;
use self::aim::Aim;
use self::game::Plan;
pub(super) use self::transcript::judge as judge_transcript;
use super::dialogue::{Halt, may_go_on};
use super::ledger::{Demand, Ledger};
use super::program::Launcher;
use super::{Options, Report, Rule};
use crate::solitaire::Board;

/// With the moves aimed, each case of [`aim`] comes up several times in this many.
const GAMES: usize = 60;

const TAKEN_SPOT: Demand = Demand::new(
    Rule::TakenSpot,
    "attempt",
    "A spot that is taken gets an error, and the same card is asked for again.",
);
const FREE_SPOT: Demand =
    Demand::new(Rule::TakenSpot, "move", "Any free spot can be played, and up to four cards can be discarded.");
const END: Demand = Demand::new(
    Rule::End,
    "game",
    "The game ends the moment the 16th grid spot is filled, whether or not discards are left.",
);
const NO_REPEATS: Demand = Demand::new(Rule::Deck, "game", "The cards come from one deck, so none is dealt twice.");

const MISMATCH_ADVICE: &str = "Check that the program numbers its spots as the rules do, and puts each card where it is told. \
     If it does, answer any question before the game with --answer, or point at the card to play with --card-pattern.";

/// A game that was followed to its end.
struct Finished {
    board: Board,
    /// What the program printed after the last move.
    ending: String,
    /// Why the game may have been misread, if it may.
    doubt: Option<String>,
}

impl Finished {
    /// Every game's ending is kept until all are played, so only this much of it.
    const ENDING_BYTES: usize = 16 << 10;

    fn new(board: Board, ending: &str, doubt: Option<String>) -> Self {
        let earliest = ending.len().saturating_sub(Self::ENDING_BYTES);
        let kept = (earliest..ending.len()).find_map(|start| ending.get(start..));
        Self { board, ending: kept.unwrap_or_default().into(), doubt }
    }
}

pub(super) fn play(launcher: &mut dyn Launcher, options: &Options) -> Report {
    let (mut ledger, mut known, mut aim) = (Ledger::default(), Acquaintance::new(options), Aim::default());
    let (mut finished, mut deals, started) = (Vec::new(), deck::Deals::default(), Instant::now());
    for number in 0.. {
        let is_enough = number >= options.games.unwrap_or(GAMES) && !deals.wait_for_the_clock(started, options);
        if is_enough || (number > 0 && !may_go_on(&mut ledger, finished.len(), started, options)) {
            break;
        }
        let (dealt, outcome) = game::play(launcher, options, Plan::for_game(number), &aim, &mut known, &mut ledger);
        deals.add(dealt, started);
        match outcome {
            Ok(game) => {
                aim.note(&game.board);
                finished.push(game);
                [END, NO_REPEATS].iter().for_each(|demand| ledger.judge(demand, None));
                Halt::record(None, &mut ledger);
            }
            Err(halt) => Halt::record(Some(halt), &mut ledger),
        }
    }
    if !finished.is_empty() && !ledger.is_closed() {
        game::try_nonsense(launcher, options, &known, &mut ledger);
    }
    let unseen = [aim.unseen_hands(), aim.unseen_discards(), known.unseen(), deals.judge(&mut ledger)].concat();
    let judged = scoring::judge(&finished, options, &mut ledger);
    known.judge_discarding(&mut ledger);
    ledger.report(judged, None, unseen)
}

/// The grid in four lines.
fn picture(board: &Board) -> Vec<String> {
    board.to_string().lines().take(4).map(Into::into).collect()
}
