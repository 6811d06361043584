//! One run of a solitaire program, move by move. The questions between two moves are answered here.

use super::wording::{Answer, Question, Wording};
use crate::check::dialogue::Dialogue;
use crate::check::program::{IsComplete, Launcher, ProgramReply, ProgramState};
use crate::check::report::UnreadReason;
use crate::check::solitaire::read::final_score::Ending;
use crate::check::solitaire::read::output::Output;
use crate::check::text::{excerpt, is_not_blank, is_pause, offered_answers, prompt_line, prompt_words};
use crate::check::{CheckOptions, LOOKS_LIKE_THE_TABLE};
use crate::solitaire::Spot;

/// The most questions that are answered between two moves.
const MAX_QUESTIONS_IN_A_ROW: usize = 20;

/// What a program printed from one move until it asked for the next.
pub(super) struct Turn {
    pub(super) output: Output,
    pub(super) state: ProgramState,
    /// Whether the program keeps asking something else, and never asks for a move.
    pub(super) is_stuck: bool,
}

impl Turn {
    pub(super) fn asks_for_a_move(&self) -> bool {
        self.state == ProgramState::Waiting && !self.is_stuck
    }
}

/// A running program, with what is known of its wording.
pub(super) struct Run<'a> {
    pub(super) dialogue: Dialogue<'a>,
    pub(super) wording: &'a mut Wording,
    /// The latest reply that had any words. It ends with the question that the program now asks.
    pub(super) asked: String,
    has_shown_a_card: bool,
    moves_typed: usize,
}

/// Whether `text` looks like a whole reply, in any language.
fn seems_to_ask(text: &str) -> bool {
    let ends_like_a_question = |text: &str| text.trim_end().ends_with(['?', ':', '>', ')', ']', '？', '：']);
    ends_like_a_question(text)
        || ends_like_a_question(prompt_line(text))
        || is_pause(text)
        || !Output::read(text).mentions.is_empty()
}

impl<'a> Run<'a> {
    /// Starts the program, and answers its questions until it asks for the first move.
    pub(super) fn start(
        launcher: &'a mut dyn Launcher,
        options: &CheckOptions,
        wording: &'a mut Wording,
    ) -> Result<(Self, Turn), UnreadReason> {
        let (dialogue, reply) = Dialogue::start(launcher, options, &seems_to_ask)?;
        if reply.text.contains("Choose Bot strategy") {
            return Err(UnreadReason::new("The program asks about bots.", excerpt(&reply.text), LOOKS_LIKE_THE_TABLE));
        }
        // With a pattern, the cards are in a form that only the pattern finds.
        let has_shown_a_card = options.card_pattern.is_some();
        let mut run = Self { dialogue, wording, asked: String::new(), has_shown_a_card, moves_typed: 0 };
        let turn = run.begin_turn(reply);
        let turn = run.answer_until_a_move_is_asked(turn);
        Ok((run, turn))
    }

    /// Types `answer` where the program asks for a spot. An answer that `may_be_refused` can get any reply.
    pub(super) fn place(&mut self, answer: &str, may_be_refused: bool) -> Turn {
        let turn = self.type_spot(answer, if may_be_refused { &is_not_blank } else { &seems_to_ask });
        self.answer_until_a_move_is_asked(turn)
    }

    /// Fills the grid's last `spot`. After that only the questions of every move, and pauses, are answered: a question
    /// such as `Play again?` is not.
    pub(super) fn place_last(&mut self, spot: Spot) -> Turn {
        let mut turn = self.type_spot(&spot.to_string(), &seems_to_ask);
        let has_score = |output: &Output| Ending::read(&output.text, 0).mentions_a_score();
        let mut answered = Vec::new();
        while turn.state == ProgramState::Waiting && !self.asks_for_a_usual_move() {
            let words = self.prompt();
            let known = self.wording.index_of(&words).map(|index| &self.wording.questions[index]);
            let answer = match known.filter(|question| question.recurs).map(Question::answer) {
                _ if answered.contains(&words) || answered.len() == MAX_QUESTIONS_IN_A_ROW => break,
                Some(Answer::Text(answer)) => answer.clone(),
                // The program may pause before it shows the score.
                _ if is_pause(&self.asked) => String::new(),
                _ if offered_answers(&self.asked).is_empty() && !has_score(&turn.output) => String::new(),
                _ => break,
            };
            answered.push(words);
            self.type_line(&answer, &seems_to_ask, &mut turn);
        }
        turn
    }

    /// Whether the program now asks for a move, in the very words that it has used before.
    pub(super) fn asks_for_a_usual_move(&self) -> bool {
        self.wording.index_of(&self.prompt()).is_some_and(|index| self.is_about_a_move(index))
    }

    /// Whether the question that the program now asks is the one at which it takes a discard.
    pub(super) fn can_discard(&mut self) -> bool {
        let index = self.question_index();
        match &self.wording.discard.question {
            Some(words) => index.is_some_and(|index| self.wording.questions[index].words == *words),
            None => true,
        }
    }

    /// Discards the card in hand. If the program wants a number, it gets that of `spot`.
    pub(super) fn discard(&mut self, spot: Spot) -> Turn {
        let method = self.wording.discard.clone();
        let text_of = |answer: Answer| if let Answer::Text(text) = answer { text } else { spot.to_string() };
        let reply = self.dialogue.answer(&text_of(method.answer), &is_not_blank);
        let mut turn = self.begin_turn(reply);
        if let Some((words, answer)) = method.follow_up
            && turn.state == ProgramState::Waiting
            && words == self.prompt()
        {
            self.type_line(&text_of(answer), &is_not_blank, &mut turn);
        }
        self.answer_until_a_move_is_asked(turn)
    }

    /// The fixed words of the question that the program now asks.
    fn prompt(&self) -> Vec<String> {
        prompt_words(&self.asked)
    }

    /// Answers any question such as `Play or discard?`, and then types `spot`. Returns the program's reply to that.
    fn type_spot(&mut self, spot: &str, is_complete: IsComplete<'_>) -> Turn {
        let mut turn = Turn { output: Output::default(), state: ProgramState::Waiting, is_stuck: false };
        for _ in 0..MAX_QUESTIONS_IN_A_ROW {
            let Answer::Text(answer) = self.usual_answer() else { break };
            self.type_line(&answer, &seems_to_ask, &mut turn);
            if turn.state != ProgramState::Waiting {
                return turn;
            }
        }
        self.moves_typed += 1;
        // Only the wording of the earlier replies is kept, because their cards and board are from before the move.
        turn.output = Output { wording: turn.output.wording, ..Output::default() };
        self.type_line(spot, is_complete, &mut turn);
        turn
    }

    fn answer_until_a_move_is_asked(&mut self, mut turn: Turn) -> Turn {
        let mut answered = Vec::new();
        while turn.state == ProgramState::Waiting {
            let index = self.question_index();
            let Answer::Text(answer) = self.usual_answer() else { break };
            if index.is_some_and(|index| self.is_about_a_move(index)) {
                break;
            }
            // A pause may come several times, but any other question that comes again has refused its answer.
            let words = self.prompt();
            if answered.len() == MAX_QUESTIONS_IN_A_ROW || (answered.contains(&words) && !is_pause(&self.asked)) {
                turn.is_stuck = true;
                break;
            }
            answered.push(words);
            self.type_line(&answer, &seems_to_ask, &mut turn);
        }
        turn
    }

    /// Whether the known question with this index asks for a spot, or whether to discard.
    fn is_about_a_move(&self, index: usize) -> bool {
        let question = &self.wording.questions[index];
        *question.answer() == Answer::Spot || self.wording.discard.question.as_ref() == Some(&question.words)
    }

    /// What to type at the program's question, to place a card. An unknown question is taken to ask for a spot again.
    fn usual_answer(&mut self) -> Answer {
        match self.question_index() {
            Some(index) => self.wording.questions[index].answer().clone(),
            None if is_pause(&self.asked) => Answer::Text(String::new()),
            None => Answer::Spot,
        }
    }

    /// The index of the question that the program now asks. While the wording is being learned, a new one is added.
    fn question_index(&mut self) -> Option<usize> {
        let words = self.prompt();
        let wording = &mut *self.wording;
        match wording.index_of(&words) {
            Some(index) if wording.is_learning => {
                wording.questions[index].recurs |= self.moves_typed > 0;
                Some(index)
            }
            None if wording.is_learning => {
                let question = Question::new(&self.asked, self.has_shown_a_card);
                wording.questions.push(Question { recurs: self.moves_typed > 0, ..question });
                Some(wording.questions.len() - 1)
            }
            None if is_pause(&self.asked) => None,
            known => known.or_else(|| wording.index_of_similar(&words)),
        }
    }

    fn type_line(&mut self, line: &str, is_complete: IsComplete<'_>, turn: &mut Turn) {
        let reply = self.dialogue.answer(line, is_complete);
        let next = self.begin_turn(reply);
        turn.output.append(next.output);
        turn.state = next.state;
    }

    fn begin_turn(&mut self, reply: ProgramReply) -> Turn {
        let output = Output::read(&reply.text);
        self.has_shown_a_card |= !output.mentions.is_empty();
        if !output.wording.is_empty() {
            self.asked.clone_from(&output.text);
        }
        Turn { output, state: reply.state, is_stuck: false }
    }
}
