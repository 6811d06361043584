//! Showing a table exercise at a terminal, and asking for its answer.

use anyhow::Result;
use blackjack::history::StorageError;
use blackjack::learning::practice::table::{TableQuestion, describe_opponents, prompt, read_answer};
use blackjack::learning::practice::{Exercise, Question, Topic};
use blackjack::learning::practice_loop::{LearnerInput, PracticeFrontEnd, WarningTime};
use blackjack::table::{Move, Position};
use blackjack::wording::GameName;

use super::{print_not_saved_warning, print_verdict, quit_if_input_ended};
use crate::terminal::console::{Console, UserReply};
use crate::terminal::look::{NOTE, STRONG};
use crate::terminal::{lessons, table_screen};

const HELP: &str = "Answer with a bet, or with hit (h) or hold (s), as asked.
Type hint to see the answer, card to see the lessons' strategy, or quit.";

/// The input and output of table practice at a terminal.
pub struct TablePractice<'a> {
    pub console: &'a mut Console,
}

impl PracticeFrontEnd<Position> for TablePractice<'_> {
    type Error = anyhow::Error;
    const WARNING_TIME: WarningTime = WarningTime::AfterExercise;

    /// Shows the exercise on a fresh screen: its title, the opponents, the net wins, the cards left and the hand.
    fn show_exercise(&mut self, topic: Topic, exercise: &Exercise<Position>) -> Result<()> {
        let console = &mut *self.console;
        let position = &exercise.position;
        let remark = topic.remark(exercise.source);
        console.clear_screen()?;
        console.print_line(console.look.paint(STRONG, topic.title()))?;
        console.print_paragraph(NOTE, &remark)?;
        console.print_paragraphs(vec![
            String::new(),
            describe_opponents(position),
            table_screen::net_wins_sentence(position),
            String::new(),
        ])?;
        console.print_lines(table_screen::unseen_cards_lines(position.unseen()))?;
        console.print_line("")?;
        Ok(console.print_lines(table_screen::user_hand_sentence(position))?)
    }

    /// Asks for a bet, or for hit or hold, until the person answers, wants a hint, or quits.
    fn read_input(&mut self, _: Topic, position: &Position) -> Result<LearnerInput<Move>> {
        quit_if_input_ended(ask_for_move(self.console, position))
    }

    /// Prints an opinion on the move `about`, or the solution if no move is given.
    fn show_hint(&mut self, _: Topic, question: &TableQuestion, about: Option<Move>) -> Result<()> {
        let choice = about.unwrap_or(question.right_move());
        Ok(self.console.print_paragraph(NOTE, &question.opinion(choice).join(" "))?)
    }

    /// Says whether `answer` is right, and why.
    fn show_verdict(&mut self, _: Topic, _: &Position, question: &TableQuestion, answer: Move) -> Result<()> {
        print_verdict(self.console, question, answer)
    }

    /// Waits for Enter before the next exercise. Returns false if the person quits instead.
    fn wants_another(&mut self) -> Result<bool> {
        self.console.ask_to_continue("the next position")
    }

    fn warn_not_saved(&mut self, error: &StorageError) {
        print_not_saved_warning(error);
    }
}

/// What a word can mean in a table exercise, besides the words that every question accepts.
enum ExerciseWord {
    Move(Move),
    ShowSummary,
}

/// Asks until the person gives a legal move, wants a hint, or quits. The word `card` prints the strategy's summary, and
/// then the question is asked again.
fn ask_for_move(console: &mut Console, position: &Position) -> Result<LearnerInput<Move>> {
    let parse = |word: &str| {
        if word.eq_ignore_ascii_case("card") {
            Ok(ExerciseWord::ShowSummary)
        } else {
            Ok(ExerciseWord::Move(read_answer(position, word)?))
        }
    };
    loop {
        match console.ask(prompt(position), HELP, parse)? {
            UserReply::Answer(ExerciseWord::Move(answer)) => return Ok(LearnerInput::Answer(answer)),
            UserReply::Answer(ExerciseWord::ShowSummary) => {
                console.print_paragraphs(lessons::summary(GameName::Table))?
            }
            UserReply::Hint => return Ok(LearnerInput::Hint(None)),
            UserReply::Quit => return Ok(LearnerInput::Quit),
        }
    }
}
