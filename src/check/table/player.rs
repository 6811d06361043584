//! Playing one game with a table program, in a way that brings about the dealer's rarer cases.

use super::log::GameLog;
use super::protocol::{PERSON, PROTOCOL_ADVICE, ProtocolLine};
use crate::cards::Dice;
use crate::check::dialogue::{
    Dialogue, WAITS_AFTER_THE_GAME, has_uncaught_error, note_on_failing_exit, note_on_invalid_answer,
};
use crate::check::program::{Launcher, ProgramReply, ProgramState};
use crate::check::report::Rule;
use crate::check::stopping::{EarlyEnd, PlayLimits};
use crate::check::tally::{Requirement, Tally};
use crate::check::text::{is_not_blank, is_pause, offered_answers};
use crate::check::{CheckOptions, LOOKS_LIKE_SOLITAIRE};
use crate::notation::printed_board::find_boards;
use crate::notation::words::lines;
use crate::table::dealer::top_winner;
use crate::table::settlement::TURN_ENDS_AT;
use crate::table::{Action, Bet, Bot, Seat};

/// Everyone loses in the long run, so later rounds than this seldom have a top winner.
const MAX_ROUNDS: usize = 25;
/// One game in this many has a single round, to check the summary of so short a game.
const GAMES_PER_SHORT_GAME: usize = 8;
/// Twice the most answers that a round can need, which are a bet, 19 hits and a yes.
const MAX_ANSWERS_PER_ROUND: usize = 42;
/// The checker stops hitting after this many hits in a turn, whatever totals the program prints.
const MAX_HITS_PER_TURN: usize = MAX_ANSWERS_PER_ROUND / 2;
const MAX_PAUSES_IN_A_ROW: usize = 40;
/// The lowest total on which the checker holds when it wants to win.
const CAUTIOUS_LIMIT: u8 = 14;
/// A bet that no program has a reason to refuse.
const SAFE_BET: u16 = 5;

const LEGAL_BETS_ARE_TAKEN: Requirement =
    Requirement::new(Rule::Bet, "bet", "Player1 may bet 1 to 100 chips, and nothing else.");
const ANSWER_IS_TAKEN: Requirement =
    Requirement::new(Rule::Input, "game", "The program takes the answers that its questions offer.");
const PLAYS_AGAIN_AS_TYPED: Requirement =
    Requirement::new(Rule::Input, "game", "After `yes` comes another round, and after `no` the game ends.");

/// The last of the protocol's questions in `text`.
fn last_question(text: &str) -> Option<ProtocolLine> {
    lines(text).map(ProtocolLine::parse).filter(|line| line.is_question()).last()
}

fn asks_or_pauses(text: &str) -> bool {
    is_pause(text) || last_question(text).is_some()
}

/// A question of the program's own is taken for a pause, whatever its language.
fn may_be_a_pause(text: &str) -> bool {
    is_pause(text) || last_question(text).is_none()
}

fn has_summary(text: &str) -> bool {
    lines(text).any(|line| matches!(ProtocolLine::parse(line), ProtocolLine::Summary(..)))
}

/// Presses Enter for as long as the program waits, and its last reply `needs_enter`. The result has all the text from
/// `reply` on.
fn pass_pauses(dialogue: &mut Dialogue<'_>, mut reply: ProgramReply, needs_enter: fn(&str) -> bool) -> ProgramReply {
    let mut text = String::new();
    for _ in 0..MAX_PAUSES_IN_A_ROW {
        if reply.state != ProgramState::Waiting || !needs_enter(&reply.text) {
            break;
        }
        text += &format!("{}\n", reply.text);
        let next = dialogue.answer("", &asks_or_pauses);
        // A question that is no pause gets the same reply again, or none.
        let is_stuck = !is_pause(&next.text) && (next.text == reply.text || !is_not_blank(&next.text));
        reply = next;
        if is_stuck {
            break;
        }
    }
    ProgramReply { text: text + &reply.text, state: reply.state }
}

/// Types `answer`, and returns all that the program prints until its next question of the protocol.
fn answer(dialogue: &mut Dialogue<'_>, answer: &str) -> ProgramReply {
    let reply = dialogue.answer(answer, &asks_or_pauses);
    pass_pauses(dialogue, reply, may_be_a_pause)
}

/// Starts the program, and answers its own questions until it asks one of the protocol's. Returns the dialogue and the
/// reply that has that question.
fn start_program<'a>(
    launcher: &'a mut dyn Launcher,
    options: &CheckOptions,
) -> Result<(Dialogue<'a>, String), EarlyEnd> {
    const MAX_GUESSES: usize = 5;
    let seems_to_ask = |text: &str| asks_or_pauses(text) || text.trim_end().ends_with(['?', ':', '>']);
    let (mut dialogue, reply) = Dialogue::start(launcher, options, &seems_to_ask).map_err(EarlyEnd::Unread)?;
    let mut reply = pass_pauses(&mut dialogue, reply, is_pause);
    if let Some(early_end) = dialogue.early_end(&reply.state) {
        return Err(early_end);
    }
    for _ in 0..MAX_GUESSES {
        if reply.state == ProgramState::Waiting && last_question(&reply.text).is_some() {
            return Ok((dialogue, reply.text));
        }
        if reply.state != ProgramState::Waiting || !find_boards(&reply.text).is_empty() {
            break;
        }
        // If the question asks for a name, the protocol's lines need this one.
        let guess = offered_answers(&reply.text).into_iter().next().unwrap_or(Seat::Player1.to_string());
        let next = dialogue.answer(&guess, &seems_to_ask);
        reply = pass_pauses(&mut dialogue, next, is_pause);
    }
    let advice = if find_boards(&reply.text).is_empty() {
        "If it asks something else first, give the answer with --answer."
    } else {
        LOOKS_LIKE_SOLITAIRE
    };
    Err(dialogue.end_as_unread("The program has asked neither for the bots' strategy nor for a bet.".into(), advice))
}

/// Starts the program and plays one game beside `bots`, unless `options` names other bots. Returns the log of what the
/// program printed, and why the game ended early if it did.
pub(super) fn play(
    launcher: &mut dyn Launcher,
    options: &CheckOptions,
    limits: &PlayLimits<'_>,
    bots: Bot,
    game_index: usize,
    tally: &mut Tally,
) -> (GameLog, Option<EarlyEnd>) {
    let is_short_game = (game_index + 1).is_multiple_of(GAMES_PER_SHORT_GAME);
    let mut player = CheckingPlayer {
        limits,
        tally,
        rounds_to_play: if is_short_game { 1 } else { MAX_ROUNDS },
        bots: options.bots.unwrap_or(bots),
        dice: Dice::from_seed(game_index as u64),
        log: GameLog::of_live_game(options.bots),
    };
    let result = start_program(launcher, options).and_then(|(dialogue, text)| player.play_to_end(dialogue, &text));
    (player.log, result.err())
}

/// Plays Player1's part in one game.
struct CheckingPlayer<'a> {
    limits: &'a PlayLimits<'a>,
    tally: &'a mut Tally,
    rounds_to_play: usize,
    /// The strategy to choose for the bots, if the program asks.
    bots: Bot,
    dice: Dice,
    log: GameLog,
}

impl CheckingPlayer<'_> {
    /// Answers the program's questions, from the one in `first_text`, until enough rounds are played, and then ends
    /// the game. Everything that the program prints goes into the log.
    fn play_to_end(&mut self, mut dialogue: Dialogue<'_>, first_text: &str) -> Result<(), EarlyEnd> {
        self.log.read_text(first_text);
        let mut question = last_question(first_text);
        for _ in 0..MAX_ROUNDS * MAX_ANSWERS_PER_ROUND {
            question = match question {
                Some(ProtocolLine::AskBots) => {
                    self.log.bots = Some(self.bots);
                    self.log.has_asked_for_bots = true;
                    self.answer(&mut dialogue, self.bots.code())?
                }
                Some(ProtocolLine::AskBet) => self.bet(&mut dialogue)?,
                Some(ProtocolLine::AskAction) => {
                    let action = self.choose_action();
                    self.log.note_typed_action(action);
                    self.answer(&mut dialogue, if action == Action::Hit { "hit" } else { "hold" })?
                }
                _ if self.log.rounds.len() < self.rounds_to_play && self.limits.has_time_left() => {
                    self.answer(&mut dialogue, "yes")?
                }
                _ => return self.end_game(&mut dialogue),
            };
        }
        Err(dialogue.end_as_unread("The program keeps asking, and the game does not move on.".into(), PROTOCOL_ADVICE))
    }

    /// Types a legal answer, and returns the program's next question.
    fn answer(&mut self, dialogue: &mut Dialogue<'_>, typed: &str) -> Result<Option<ProtocolLine>, EarlyEnd> {
        let reply = answer(dialogue, typed);
        self.read_reply(dialogue, typed, reply)
    }

    /// Logs the `reply` to the answer `typed`, and returns the program's next question.
    fn read_reply(
        &mut self,
        dialogue: &mut Dialogue<'_>,
        typed: &str,
        reply: ProgramReply,
    ) -> Result<Option<ProtocolLine>, EarlyEnd> {
        let rounds_before = self.log.rounds.len();
        self.log.read_text(&reply.text);
        if typed == "yes"
            && self.log.rounds.len() == rounds_before
            && matches!(&reply.state, ProgramState::Exited(exit) if exit.is_success)
        {
            return Err(
                dialogue.end_with_violation(PLAYS_AGAIN_AS_TYPED, "The answer was yes, but the game ended.".into())
            );
        }
        if let Some(early_end) = dialogue.early_end(&reply.state) {
            return Err(early_end);
        }
        let question = last_question(&reply.text);
        let has_moved_on = |line| {
            !matches!(ProtocolLine::parse(line), ProtocolLine::Other | ProtocolLine::AskBots)
                && Some(ProtocolLine::parse(line)) != question
        };
        match (question, lines(&reply.text).any(has_moved_on)) {
            (Some(ProtocolLine::AskBet), _) | (Some(_), true) => Ok(question),
            (_, false) => {
                Err(dialogue.end_with_violation(ANSWER_IS_TAKEN, format!("The program would not take `{typed}`.")))
            }
            (None, true) => {
                let message = "The program waits for an answer, but has asked none of the course's questions.";
                Err(dialogue.end_as_unread(message.into(), PROTOCOL_ADVICE))
            }
        }
    }

    /// Types a bet. If the program refuses it, that is a fault, and the game goes on with a safe bet.
    fn bet(&mut self, dialogue: &mut Dialogue<'_>) -> Result<Option<ProtocolLine>, EarlyEnd> {
        let mut chips = self.choose_bet().chips().to_string();
        self.log.note_typed_bet(&chips);
        let mut reply = answer(dialogue, &chips);
        let is_refused = |reply: &ProgramReply| {
            let is_new = |line| !matches!(ProtocolLine::parse(line), ProtocolLine::Other | ProtocolLine::AskBet);
            reply.state == ProgramState::Waiting && !lines(&reply.text).any(is_new)
        };
        let message = format!("The program would not take a bet of {chips}.");
        if is_refused(&reply) {
            let violation = dialogue.violation(message.clone());
            chips = SAFE_BET.to_string();
            self.log.note_typed_bet(&chips);
            reply = answer(dialogue, &chips);
            if is_refused(&reply) {
                return Err(dialogue.end_with_violation(ANSWER_IS_TAKEN, message));
            }
            self.tally.record_violation(&LEGAL_BETS_ARE_TAKEN, violation);
        } else {
            self.tally.record_obeyed(&LEGAL_BETS_ARE_TAKEN);
        }
        self.read_reply(dialogue, &chips, reply)
    }

    /// Answers no to another round, and reads the summary into the log. It is a violation if the program plays on.
    fn end_game(&mut self, dialogue: &mut Dialogue<'_>) -> Result<(), EarlyEnd> {
        let reply = dialogue.answer("no", &|text| has_summary(text) || asks_or_pauses(text));
        let needs_enter = |text: &str| is_pause(text) || (last_question(text).is_none() && !has_summary(text));
        let reply = pass_pauses(dialogue, reply, needs_enter);
        self.log.read_text(&reply.text);
        match &reply.state {
            ProgramState::Exited(exit) if exit.is_success => {}
            ProgramState::Exited(exit) if has_summary(&reply.text) && !has_uncaught_error(&reply.text) => {
                self.tally.add_note(note_on_failing_exit(exit));
            }
            ProgramState::Waiting if last_question(&reply.text).is_some() => {
                let message = "The answer was no, but the program went on.".into();
                return Err(dialogue.end_with_violation(PLAYS_AGAIN_AS_TYPED, message));
            }
            ProgramState::Waiting => self.tally.add_note(WAITS_AFTER_THE_GAME),
            state => return dialogue.early_end(state).map_or(Ok(()), Err),
        }
        self.tally.record_obeyed(&PLAYS_AGAIN_AS_TYPED);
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
        self.dice.pick(&[Bet::MIN, Bet::MIN, bots_highest, bots_highest, any_bet]).unwrap_or(any_bet)
    }

    /// Picks Player1's action. Holding early wins most often, which makes top winners. When hunted, Player1 may go on
    /// to 21 or a bust, which ends its lead and gives the dealer those rarer targets.
    fn choose_action(&mut self) -> Action {
        let Some(round) = self.log.rounds.last() else { return Action::Hold };
        let turn = round.turn(PERSON);
        let is_likely_hunted = match self.top_winner() {
            Some(seat) => seat == Seat::Player1,
            None => turn.chips_bet() > 1,
        };
        // Now and then it holds on anything, because a program may not let a player do that.
        let limits: &[u8] = if is_likely_hunted {
            &[0, CAUTIOUS_LIMIT, 17, 17, 19, 19, TURN_ENDS_AT, TURN_ENDS_AT]
        } else {
            &[CAUTIOUS_LIMIT]
        };
        let limit = self.dice.pick(limits).unwrap_or(CAUTIOUS_LIMIT);
        let may_hit = round.typed_actions.len() < MAX_HITS_PER_TURN;
        if turn.last_total() < limit.into() && may_hit { Action::Hit } else { Action::Hold }
    }
}

/// Gives the program the bets 0, 101, -5 and a letter, each in a run of its own. Taking such a bet is a fault. Any
/// other bad reaction is only a note.
pub(super) fn try_invalid_bets(launcher: &mut dyn Launcher, options: &CheckOptions, tally: &mut Tally) {
    for typed in ["0", "101", "-5", "z"] {
        let Ok((mut dialogue, mut text)) = start_program(launcher, options) else { return };
        if last_question(&text) == Some(ProtocolLine::AskBots) {
            text = answer(&mut dialogue, Bot::LowRisk.code()).text;
        }
        if last_question(&text) != Some(ProtocolLine::AskBet) {
            return;
        }
        let reply = dialogue.answer(typed, &is_not_blank);
        let reply = pass_pauses(&mut dialogue, reply, may_be_a_pause);
        if let Some(note) = note_on_invalid_answer(&reply.state, typed, "a bet") {
            tally.add_note(note);
        }
        let takes_the_bet =
            |line| matches!(ProtocolLine::parse(line), ProtocolLine::Bet(PERSON, chips) if chips.to_string() == typed);
        let is_taken = lines(&reply.text).any(takes_the_bet);
        let violation = is_taken.then(|| dialogue.violation(format!("The program took a bet of {typed}.")));
        tally.record(&LEGAL_BETS_ARE_TAKEN, violation);
    }
}
