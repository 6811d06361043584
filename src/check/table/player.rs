//! Playing one game with a table program, in a way that brings about the dealer's rarer cases.

use std::time::Instant;

use super::ENDS_WITH_SUMMARY;
use super::log::GameLog;
use super::protocol::{PERSON, PROTOCOL_ADVICE, ProtocolLine};
use crate::cards::Dice;
use crate::check::CheckOptions;
use crate::check::dialogue::Dialogue;
use crate::check::program::{Launcher, ProgramState};
use crate::check::report::Rule;
use crate::check::stopping::EarlyEnd;
use crate::check::tally::{Requirement, Tally};
use crate::notation::printed_board::find_boards;
use crate::notation::words::lines;
use crate::table::dealer::top_winner;
use crate::table::settlement::TURN_ENDS_AT;
use crate::table::{Bet, Bot, Seat};

/// Everyone loses in the long run, so later rounds than this seldom have a top winner.
const MAX_ROUNDS: usize = 25;
/// One game in this many has a single round, to check the summary of so short a game.
const GAMES_PER_SHORT_GAME: usize = 8;
/// Twice the most answers that a round can need, which are a bet, 19 hits and a yes.
const MAX_ANSWERS_PER_ROUND: usize = 42;
/// The checker stops hitting after this many hits in a turn, whatever totals the program prints.
const MAX_HITS_PER_TURN: usize = MAX_ANSWERS_PER_ROUND / 2;
/// The lowest total on which the checker holds when it wants to win.
const CAUTIOUS_LIMIT: u8 = 14;

const BET_IS_AS_TYPED: Requirement =
    Requirement::new(Rule::Bet, "bet", "Player1 bets what is typed, which must be 1 to 100 chips.");

/// The protocol's question that `text` ends with, if no other line of the protocol comes after it.
fn final_question(text: &str) -> Option<ProtocolLine> {
    let last_line = lines(text).map(ProtocolLine::parse).filter(|&line| line != ProtocolLine::Other).last()?;
    last_line.is_question().then_some(last_line)
}

/// Whether `text` ends with one of the protocol's questions.
fn ends_with_question(text: &str) -> bool {
    final_question(text).is_some()
}

/// Starts the program, and answers its opening questions until it asks one of the protocol's. Returns the dialogue and
/// the reply that has that question.
fn start_program<'a>(
    launcher: &'a mut dyn Launcher,
    options: &'a CheckOptions,
) -> Result<(Dialogue<'a>, String), EarlyEnd> {
    let advise = |text: &str| {
        if find_boards(text).is_empty() {
            "If it asks something else first, give the answer with --answer.".into()
        } else {
            "This looks like the other game: use `blackjack check solitaire`.".into()
        }
    };
    let what_is_missing = "it has asked neither for the bots' strategy nor for a bet";
    Dialogue::start(launcher, options, &ends_with_question, what_is_missing, &advise)
}

/// Starts the program and plays one game beside `bots`, unless `options` names other bots. Returns the log of what the
/// program printed, and why the game ended early if it did.
pub(super) fn play(
    launcher: &mut dyn Launcher,
    options: &CheckOptions,
    bots: Bot,
    game_index: usize,
    check_started: Instant,
    tally: &mut Tally,
) -> (GameLog, Option<EarlyEnd>) {
    let is_short_game = (game_index + 1).is_multiple_of(GAMES_PER_SHORT_GAME);
    let mut player = CheckingPlayer {
        options,
        check_started,
        rounds_to_play: if is_short_game { 1 } else { MAX_ROUNDS },
        bots: options.bots.unwrap_or(bots),
        dice: Dice::from_seed(game_index as u64),
        log: GameLog::new(options.bots),
    };
    let result = player.play_to_end(launcher, tally);
    (player.log, result.err())
}

/// Plays Player1's part in one game.
struct CheckingPlayer<'a> {
    options: &'a CheckOptions,
    check_started: Instant,
    rounds_to_play: usize,
    /// The strategy to choose for the bots, if the program asks.
    bots: Bot,
    dice: Dice,
    log: GameLog,
}

impl CheckingPlayer<'_> {
    /// Starts the program, answers its questions until enough rounds are played, and then ends the game. Everything
    /// that the program prints goes into the log.
    fn play_to_end(&mut self, launcher: &mut dyn Launcher, tally: &mut Tally) -> Result<(), EarlyEnd> {
        let (mut dialogue, mut text) = start_program(launcher, self.options)?;
        self.log.read_text(&text);
        for _ in 0..MAX_ROUNDS * MAX_ANSWERS_PER_ROUND {
            let question = final_question(&text);
            let answer = match question {
                Some(ProtocolLine::AskBots) => {
                    self.log.bots = Some(self.bots);
                    self.bots.code().into()
                }
                Some(ProtocolLine::AskBet) => self.choose_bet().to_string(),
                Some(ProtocolLine::AskAction) => self.choose_action().into(),
                Some(ProtocolLine::AskPlayAgain) if self.wants_another_round() => "yes".into(),
                Some(ProtocolLine::AskPlayAgain) => return self.end_game(dialogue, tally),
                _ => {
                    let message = "The program waits for an answer, but has asked none of the course's questions.";
                    return Err(dialogue.end_as_unread(message.into(), PROTOCOL_ADVICE));
                }
            };
            let reply = dialogue.answer(&answer, &ends_with_question);
            self.log.read_text(&reply.text);
            text = dialogue.expect_waiting(reply)?;
            if question == Some(ProtocolLine::AskBet) {
                self.expect_bet_as_typed(&answer, &dialogue)?;
                tally.record_obeyed(&BET_IS_AS_TYPED);
            }
        }
        Err(dialogue.end_as_unread("The program keeps asking, and the game does not move on.".into(), PROTOCOL_ADVICE))
    }

    /// Whether the game has rounds left to play, and the program has time left in its budget.
    fn wants_another_round(&self) -> bool {
        self.log.rounds.len() < self.rounds_to_play && self.check_started.elapsed() < self.options.budget
    }

    /// Ends the game early unless the program says that Player1 bet what was `typed`. If it says nothing of the first
    /// bet, its line may only be worded differently, so the program is unread and not at fault.
    fn expect_bet_as_typed(&self, typed: &str, dialogue: &Dialogue<'_>) -> Result<(), EarlyEnd> {
        let violation = |message| Err(dialogue.end_with_violation(BET_IS_AS_TYPED, message));
        match self.log.rounds.last().and_then(|round| round.turn(PERSON).bet) {
            Some(bet) if bet.to_string() == typed => Ok(()),
            Some(bet) => violation(format!("{typed} was typed, but Player1 bet {bet}.")),
            None if self.log.rounds.len() > 1 => violation(format!("The program would not take a bet of {typed}.")),
            None => {
                let message = format!("After the bet, no line reads like `Player1 bet {typed}`.");
                Err(dialogue.end_as_unread(message, PROTOCOL_ADVICE))
            }
        }
    }

    /// Answers no to another round, and reads the summary into the log. It is a violation if the program plays on.
    fn end_game(&mut self, mut dialogue: Dialogue<'_>, tally: &mut Tally) -> Result<(), EarlyEnd> {
        let is_last_summary_line =
            |line: &str| matches!(ProtocolLine::parse(line), ProtocolLine::Summary(Seat::Bot2, _));
        let contains_summary = |text: &str| lines(text).any(is_last_summary_line);
        let reply = dialogue.answer("no", &|text| contains_summary(text) || ends_with_question(text));
        self.log.read_text(&reply.text);
        let has_summary = contains_summary(&reply.text);
        if reply.state == ProgramState::Waiting && ends_with_question(&reply.text) && !has_summary {
            let message = "The answer was no, but the program went on.".into();
            return Err(dialogue.end_with_violation(ENDS_WITH_SUMMARY, message));
        }
        dialogue.expect_game_over(reply, has_summary, tally)?;
        Ok(())
    }

    /// The seat that the dealer hunts for its net wins, if there is one, going by the results printed so far.
    fn top_winner(&self) -> Option<Seat> {
        let net_wins = |seat: Seat| {
            let results = self.log.rounds.iter().filter_map(|round| round.results[seat.index()]);
            results.map(|result| if result.won { 1 } else { -1 }).sum()
        };
        top_winner(Seat::ALL.map(net_wins))
    }

    /// Picks Player1's bet at random. It is usually the lowest bet, to win while the dealer hunts a bot, or the bots'
    /// highest bet, to be hunted and sometimes to tie.
    fn choose_bet(&mut self) -> Bet {
        let bots_highest = self.bots.habit().map_or(Bet::MAX, |habit| Bet::clamped((*habit.bets.end()).into()));
        let any_bet = Bet::clamped(self.dice.between(Bet::MIN.chips().into()..=Bet::MAX.chips().into()).into());
        // The first bet is one that no program refuses, to see how the program repeats a bet.
        let choices = if self.log.rounds.len() <= 1 {
            &[Bet::clamped(5)][..]
        } else {
            &[Bet::MIN, Bet::MIN, bots_highest, bots_highest, any_bet]
        };
        self.dice.pick(choices).unwrap_or(any_bet)
    }

    /// Picks Player1's answer, `hit` or `hold`. Holding early wins most often, which makes top winners. When hunted,
    /// Player1 may go on to 21 or a bust, which ends its lead and gives the dealer those rarer targets.
    fn choose_action(&mut self) -> &'static str {
        let Some(round) = self.log.rounds.last() else { return "hold" };
        let turn = round.turn(PERSON);
        let is_likely_hunted = match self.top_winner() {
            Some(seat) => seat == Seat::Player1,
            None => turn.chips_bet() > 1,
        };
        let limit = if is_likely_hunted {
            self.dice.pick(&[CAUTIOUS_LIMIT, 17, 19, TURN_ENDS_AT]).unwrap_or(CAUTIOUS_LIMIT)
        } else {
            CAUTIOUS_LIMIT
        };
        if turn.last_total() < limit.into() && turn.hits < MAX_HITS_PER_TURN { "hit" } else { "hold" }
    }
}

/// Gives the program the bets 0, 101 and a letter, each in a run of its own. Taking such a bet is a fault. Any other
/// bad reaction is only a note.
pub(super) fn try_invalid_bets(launcher: &mut dyn Launcher, options: &CheckOptions, tally: &mut Tally) {
    for answer in ["0", "101", "z"] {
        let Ok((mut dialogue, mut text)) = start_program(launcher, options) else { return };
        if final_question(&text) == Some(ProtocolLine::AskBots) {
            text = dialogue.answer(Bot::LowRisk.code(), &ends_with_question).text;
        }
        if final_question(&text) != Some(ProtocolLine::AskBet) {
            return;
        }
        let reply = dialogue.try_invalid_answer(answer, "a bet", tally).unwrap_or_default();
        let takes_the_bet =
            |line| matches!(ProtocolLine::parse(line), ProtocolLine::Bet(PERSON, chips) if chips.to_string() == answer);
        let violation = lines(&reply)
            .any(takes_the_bet)
            .then(|| dialogue.violation(format!("The program took a bet of {answer}.")));
        tally.record(&BET_IS_AS_TYPED, violation);
    }
}
