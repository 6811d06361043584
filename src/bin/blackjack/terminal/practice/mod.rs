//! Practice for a person at a terminal. The loop itself is in [`practice_loop`]; this module shows and asks.

mod solitaire;
mod table;

use anyhow::Result;
use blackjack::history::{GameStore, StorageError};
use blackjack::learning::practice::{Question, Topic};
use blackjack::learning::practice_loop::{self, LearnerInput, PracticeEnd};
use blackjack::wording::{GameName, count};

use self::solitaire::SolitairePractice;
use self::table::TablePractice;
use super::look::{GOOD, NOTE};
use super::{Console, InputEnded};

/// Gives exercises on `topic` until the person quits or the exercises on a rule are done, and then says how many were right at once.
pub fn run(console: &mut Console, store: &mut GameStore, topic: Topic) -> Result<PracticeEnd> {
    let result = match topic.game() {
        GameName::Solitaire => practice_loop::run(store, topic, &mut SolitairePractice { console })?,
        GameName::Table => practice_loop::run(store, topic, &mut TablePractice { console })?,
    };
    if result.tried > 0 {
        let tried = count(result.tried as u64, "position");
        console.print_line(format!("Right at the first try: {} of {tried}.", result.right_at_first_try))?;
    }
    Ok(result.end)
}

/// Warns on standard error that the answers in practice cannot be saved because of `error`.
pub fn print_not_saved_warning(error: &StorageError) {
    crate::text::print_to_stderr(&format!(
        "warning: {error}. Your answers are not being saved. Saving will be tried again at the end."
    ));
}

/// Turns the error for the end of the input into quitting, because practice can stop at any time. Any other result is
/// returned unchanged.
fn quit_if_input_ended<M>(input: Result<LearnerInput<M>>) -> Result<LearnerInput<M>> {
    match input {
        Err(error) if error.is::<InputEnded>() => Ok(LearnerInput::Quit),
        other => other,
    }
}

/// Prints the verdict on `answer` and its reason, in a colour that shows whether the answer is right.
fn print_verdict<M: Copy>(console: &mut Console, question: &impl Question<M>, answer: M) -> Result<()> {
    let style = if question.is_right(answer) { GOOD } else { NOTE };
    Ok(console.print_paragraph(style, &question.response(answer).join(" "))?)
}
