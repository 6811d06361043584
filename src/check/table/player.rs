//! Playing one game of a table program, in a way that brings the dealer's rarer cases about.

use std::time::Instant;

use super::judge::SUMMARY;
use super::log::Log;
use super::protocol::{ADVICE, PERSON, Said};
use crate::cards::Dice;
use crate::check::dialogue::{Dialogue, Halt};
use crate::check::ledger::{Demand, Ledger};
use crate::check::program::{Launcher, State};
use crate::check::{Options, Rule};
use crate::notation::printed_board::boards_in;
use crate::notation::words::lines;
use crate::table::dealer::top_winner;
use crate::table::settlement::TURN_ENDS_AT;
use crate::table::{Bet, Bot, Seat};

/// Everyone loses in the long run, so later rounds seldom have a top winner. Some games are of one round, for the summary.
const ROUNDS: usize = 25;
/// A bet, 19 hits and a yes, twice over.
const MOST_ANSWERS_A_ROUND: usize = 42;

const OWN_BET: Demand = Demand::new(Rule::Bet, "bet", "Player1 bets what is typed, which must be 1 to 100 chips.");

/// The question that `text` ends on, if nothing of the game comes after it.
fn question_in(text: &str) -> Option<Said> {
    lines(text).map(Said::on).filter(|&said| said != Said::Other).last().filter(|said| said.is_question())
}

fn open<'a>(launcher: &'a mut dyn Launcher, options: &'a Options) -> Result<(Dialogue<'a>, String), Halt> {
    let advise = |text: &str| match boards_in(text)[..] {
        [] => "If it asks something else first, give the answer with --answer.".into(),
        _ => "This looks like the other game: use `blackjack check solitaire`.".into(),
    };
    let missing = "it has asked neither for the bots' strategy nor for a bet";
    Dialogue::open(launcher, options, &|text| question_in(text).is_some(), missing, &advise)
}

/// What was said, and why the game was not finished if it was not.
pub(super) fn play(
    launcher: &mut dyn Launcher,
    options: &Options,
    bots: Bot,
    number: usize,
    started: Instant,
    ledger: &mut Ledger,
) -> (Log, Option<Halt>) {
    let rounds = if number % 8 == 7 { 1 } else { ROUNDS };
    let wants_more = |log: &Log| log.rounds.len() < rounds && started.elapsed() < options.budget;
    let mut player = Player {
        log: Log::new(options.bots),
        bots: options.bots.unwrap_or(bots),
        dice: Dice::from_seed(number as u64),
    };
    let halt =
        open(launcher, options).and_then(|(dialogue, text)| player.play(dialogue, text, &wants_more, ledger)).err();
    (player.log, halt)
}

struct Player {
    log: Log,
    bots: Bot,
    dice: Dice,
}

impl Player {
    fn play(
        &mut self,
        mut dialogue: Dialogue<'_>,
        mut text: String,
        wants_more: &dyn Fn(&Log) -> bool,
        ledger: &mut Ledger,
    ) -> Result<(), Halt> {
        self.log.read(&text);
        for _ in 0..ROUNDS * MOST_ANSWERS_A_ROUND {
            let question = question_in(&text);
            let answer = match question {
                Some(Said::AskedBots) => self.log.bots.insert(self.bots).code().into(),
                Some(Said::AskedBet) => self.bet().to_string(),
                Some(Said::AskedAction) => if self.hits() { "hit" } else { "hold" }.into(),
                Some(Said::AskedAgain) if wants_more(&self.log) => "yes".into(),
                Some(Said::AskedAgain) => return self.leave(dialogue, ledger),
                _ => {
                    return Err(dialogue.unread(
                        "The program waits for an answer, but has asked none of the course's questions.".into(),
                        ADVICE,
                    ));
                }
            };
            let reply = dialogue.answer(&answer, &|text| question_in(text).is_some());
            self.log.read(&reply.text);
            text = dialogue.text_if_waiting(reply)?;
            if question == Some(Said::AskedBet) {
                self.judge_own_bet(&answer, &dialogue, ledger)?;
            }
        }
        Err(dialogue.unread("The program keeps asking, and the game does not move on.".into(), ADVICE))
    }

    fn judge_own_bet(&self, typed: &str, dialogue: &Dialogue<'_>, ledger: &mut Ledger) -> Result<(), Halt> {
        match self.log.rounds.last().map(|round| round.turn(PERSON).bet) {
            Some(Some(bet)) if bet.to_string() == typed => ledger.judge(&OWN_BET, None),
            Some(Some(bet)) => {
                return Err(dialogue.broke(OWN_BET, format!("{typed} was typed, but Player1 bet {bet}.")));
            }
            Some(None) if self.log.rounds.len() > 1 => {
                return Err(dialogue.broke(OWN_BET, format!("The program would not take a bet of {typed}.")));
            }
            _ => {
                return Err(
                    dialogue.unread(format!("After the bet, no line reads like `Player1 bet {typed}`."), ADVICE)
                );
            }
        }
        Ok(())
    }

    fn leave(&mut self, mut dialogue: Dialogue<'_>, ledger: &mut Ledger) -> Result<(), Halt> {
        let has_summary = |text: &str| lines(text).any(|line| matches!(Said::on(line), Said::Summary(Seat::Bot2, _)));
        let reply = dialogue.answer("no", &|text| has_summary(text) || question_in(text).is_some());
        self.log.read(&reply.text);
        let has_summary = has_summary(&reply.text);
        if reply.state == State::Waiting && question_in(&reply.text).is_some() && !has_summary {
            return Err(dialogue.broke(SUMMARY, "The answer was no, but the program went on.".into()));
        }
        dialogue.text_of_ending(reply, has_summary, ledger).map(drop)
    }

    fn top_winner(&self) -> Option<Seat> {
        let net_wins = |seat: Seat| {
            let outcomes = self.log.rounds.iter().filter_map(|round| round.outcomes[seat.index()]);
            outcomes.map(|outcome| if outcome.won { 1 } else { -1 }).sum()
        };
        top_winner(Seat::ALL.map(net_wins))
    }

    /// Mostly the least, to win while a bot is hunted, or the bots' most, to be hunted and sometimes to tie.
    fn bet(&mut self) -> Bet {
        let bots_most = self.bots.habit().map_or(Bet::MAX, |habit| Bet::clamped((*habit.bets.end()).into()));
        let any = Bet::clamped(self.dice.between(Bet::MIN.chips().into()..=Bet::MAX.chips().into()).into());
        // The first is one that no program refuses, to see how a bet is echoed.
        let choices = if self.log.rounds.len() <= 1 {
            &[Bet::clamped(5)][..]
        } else {
            &[Bet::MIN, Bet::MIN, bots_most, bots_most, any]
        };
        self.dice.pick(choices).unwrap_or(any)
    }

    /// Holding early wins most, which makes top winners. Going on to 21 or a bust unmakes them, and gives the dealer such targets.
    fn hits(&mut self) -> bool {
        let Some(turn) = self.log.rounds.last().map(|round| round.turn(PERSON)) else { return false };
        let is_hunted = self.top_winner().map_or(turn.bet > Some(1), |seat| seat == Seat::Player1);
        let holds_on = if is_hunted { self.dice.pick(&[14, 17, 19, TURN_ENDS_AT]).unwrap_or(17) } else { 14 };
        turn.total() < holds_on.into() && turn.hits < MOST_ANSWERS_A_ROUND / 2
    }
}

/// Taking a bet outside 1 to 100 is a fault. Whatever else comes of one, or of a letter, is only noted.
pub(super) fn try_bad_bets(launcher: &mut dyn Launcher, options: &Options, ledger: &mut Ledger) {
    for word in ["0", "101", "z"] {
        let Ok((mut dialogue, mut text)) = open(launcher, options) else { return };
        if question_in(&text) == Some(Said::AskedBots) {
            text = dialogue.answer(Bot::LowRisk.code(), &|text| question_in(text).is_some()).text;
        }
        if question_in(&text) != Some(Said::AskedBet) {
            return;
        }
        let reply = dialogue.try_nonsense(word, "a bet", ledger).unwrap_or_default();
        let is_taken = |line| matches!(Said::on(line), Said::Bet(PERSON, chips) if chips.to_string() == word);
        let breach = lines(&reply).any(is_taken).then(|| dialogue.breach(format!("The program took a bet of {word}.")));
        ledger.judge(&OWN_BET, breach);
    }
}
