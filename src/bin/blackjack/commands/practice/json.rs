//! `practice --json`, for a program: one line of JSON for each exercise, and one for each answer.

use anyhow::Result;
use blackjack::history::{GameStore, StorageError};
use blackjack::learning::advice::Grade;
use blackjack::learning::practice::{self, Exercise, ExerciseSource, PracticePosition, Question, Topic};
use blackjack::learning::practice_loop::{self, LearnerInput, PracticeFrontEnd, WarningTime};
use blackjack::wording::GameName;
use blackjack::{solitaire, table};
use serde::Serialize;
use serde_json::json;

use crate::commands::print_json;
use crate::input::StdinLines;
use crate::terminal::{self, placing};

/// Prints exercises on `topic` as JSON and judges the answers on standard input, until the input ends or says `quit`.
pub fn run(store: &mut GameStore, topic: Topic) -> Result<()> {
    let mut front_end = JsonPractice { input: StdinLines::default() };
    match topic.game() {
        GameName::Solitaire => practice_loop::run::<solitaire::Position, _>(store, topic, &mut front_end)?,
        GameName::Table => practice_loop::run::<table::Position, _>(store, topic, &mut front_end)?,
    };
    Ok(())
}

/// Practice over standard input and output, in lines of JSON.
struct JsonPractice {
    input: StdinLines,
}

/// The line that is printed for a legal answer.
#[derive(Serialize)]
struct VerdictLine {
    right: bool,
    cost: f64,
    grade: Grade,
    reason: String,
}

impl<P: JsonPosition> PracticeFrontEnd<P> for JsonPractice {
    type Error = anyhow::Error;
    const WARNING_TIME: WarningTime = WarningTime::AfterFirstTry;

    /// Prints the exercise's position as one line of JSON, with its legal moves, its pattern and its source.
    fn show_exercise(&mut self, _: Topic, exercise: &Exercise<P>) -> Result<()> {
        let mut line = serde_json::to_value(exercise.position)?;
        line["legal"] = json!(exercise.position.legal_moves());
        line["pattern"] = json!(exercise.pattern);
        if let ExerciseSource::Game(id, number) = exercise.source {
            line["source"] = json!("game");
            line["id"] = json!(id);
            line["number"] = json!(number);
        } else {
            line["source"] = json!(exercise.source.to_string());
        }
        print_json(&line)
    }

    /// Reads lines until one is a legal move or `quit`, or the input ends. Prints an error for any other line that is
    /// not empty.
    fn read_input(&mut self, _: Topic, position: &P) -> Result<LearnerInput<P::Move>> {
        while let Some(line) = self.input.read_line()? {
            let error = match line.as_ref().map(|line| line.trim()) {
                Ok("") => continue,
                Ok(word) if word.eq_ignore_ascii_case("quit") => break,
                Ok(word) => match position.read_legal_move(word) {
                    Ok(answer) => return Ok(LearnerInput::Answer(answer)),
                    Err(error) => error.to_string(),
                },
                Err(too_long) => too_long.to_string(),
            };
            print_json(&json!({ "error": error }))?;
        }
        Ok(LearnerInput::Quit)
    }

    /// Does nothing, because a program has no way to ask for a hint.
    fn show_hint(&mut self, _: Topic, _: &P::Question, _: Option<P::Move>) -> Result<()> {
        Ok(())
    }

    /// Prints one line of JSON that says whether `answer` is right, with its cost, its grade and the reason.
    fn show_verdict(&mut self, _: Topic, _: &P, question: &P::Question, answer: P::Move) -> Result<()> {
        let [_, reason] = question.response(answer);
        print_json(&VerdictLine {
            right: question.is_right(answer),
            cost: question.cost(answer),
            grade: question.grade(answer),
            reason,
        })
    }

    /// A program always gets the next exercise without being asked.
    fn wants_another(&mut self) -> Result<bool> {
        Ok(true)
    }

    fn warn_not_saved(&mut self, error: &StorageError) {
        terminal::practice::print_not_saved_warning(error);
    }
}

/// What practice in JSON needs from the position of each game.
trait JsonPosition: PracticePosition + Serialize {
    /// The list of all the legal moves, for printing.
    fn legal_moves(&self) -> impl Serialize;

    /// Reads `word` as a move. Fails if the word is not a legal move in this position.
    fn read_legal_move(&self, word: &str) -> Result<Self::Move>;
}

impl JsonPosition for solitaire::Position {
    fn legal_moves(&self) -> impl Serialize {
        self.moves().collect::<Vec<_>>()
    }

    /// Reads the number of a free spot, or `d` for a discard.
    fn read_legal_move(&self, word: &str) -> Result<solitaire::Spot> {
        placing::parse_free_spot(self, word)
    }
}

impl JsonPosition for table::Position {
    fn legal_moves(&self) -> impl Serialize {
        self.moves()
    }

    /// Reads a bet if the player has not bet yet, and otherwise hit or hold.
    fn read_legal_move(&self, word: &str) -> Result<table::Move> {
        Ok(practice::table::read_answer(self, word)?)
    }
}
