//! Showing a solitaire exercise at a terminal, and asking for its answer.

use anyhow::Result;
use blackjack::history::StorageError;
use blackjack::learning::practice::solitaire::SolitaireQuestion;
use blackjack::learning::practice::{Exercise, Question, Topic};
use blackjack::learning::practice_loop::{LearnerInput, PracticeFrontEnd, WarningTime};
use blackjack::solitaire::{Position, Spot};

use super::{print_not_saved_warning, print_verdict, quit_if_input_ended};
use crate::terminal::console::Console;
use crate::terminal::placing::{self, PlacingChoice};

/// The input and output of solitaire practice at a terminal.
pub struct SolitairePractice<'a> {
    pub console: &'a mut Console,
}

impl PracticeFrontEnd<Position> for SolitairePractice<'_> {
    type Error = anyhow::Error;
    const WARNING_TIME: WarningTime = WarningTime::AfterExercise;

    /// Draws the exercise's board on a fresh screen, with a remark on where it comes from or what it is about.
    fn show_exercise(&mut self, topic: Topic, exercise: &Exercise<Position>) -> Result<()> {
        let remark = topic.remark(exercise.source);
        placing::show_position(self.console, &topic.title(), &exercise.position, Some(&remark))
    }

    /// Asks where the card goes, until the person names a free spot, wants a hint, or quits.
    fn read_input(&mut self, topic: Topic, position: &Position) -> Result<LearnerInput<Spot>> {
        let input = placing::ask_where_to_place(self.console, &topic.title(), position).map(|turn| match turn {
            PlacingChoice::Play(spot) => LearnerInput::Answer(spot),
            PlacingChoice::AskCoach(about) => LearnerInput::Hint(about),
            PlacingChoice::Quit => LearnerInput::Quit,
        });
        quit_if_input_ended(input)
    }

    /// Shows the coach's forecasts for the move `about`, or for the best move.
    fn show_hint(&mut self, topic: Topic, question: &SolitaireQuestion, about: Option<Spot>) -> Result<()> {
        let spot = about.unwrap_or(question.right_move());
        placing::show_opinion(self.console, &topic.title(), question.advice(), spot, question.opinion(spot))
    }

    /// Says whether `answer` is right, and why. A drawn screen is redrawn first, to remove the previous message.
    fn show_verdict(
        &mut self,
        topic: Topic,
        position: &Position,
        question: &SolitaireQuestion,
        answer: Spot,
    ) -> Result<()> {
        if self.console.look.can_draw {
            placing::show_position(self.console, &topic.title(), position, None)?;
        }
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
