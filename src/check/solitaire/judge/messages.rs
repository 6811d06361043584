//! Finding a program's messages, and judging the two at the end of a game. Their wording is free, so a message is any
//! sentence that the program does not print in ordinary play.

use std::collections::HashSet;

use super::scoring::FinishedGames;
use crate::check::report::Rule;
use crate::check::solitaire::play::game::{GameLog, Move};
use crate::check::solitaire::read::final_score::{CLAUSE_ENDS, Ending, PrintedNumber, ScoreReading};
use crate::check::tally::{Requirement, Tally, Violation};
use crate::check::text::{excerpt, fixed_words};
use crate::notation::words::{Meaning, lines, words};

const HAS_BOTH_MESSAGES: Requirement = Requirement::new(
    Rule::End,
    "game",
    "After the 16th card come a message that scoring begins, the score, and a message that the game is done.",
);

/// The lines that a program prints in ordinary play, each as its fixed words. Any other line is a message.
#[derive(Default)]
pub(super) struct UsualLines(HashSet<Vec<String>>);

impl UsualLines {
    const MAX_LINES: usize = 10_000;
    const MAX_QUESTION_WORDS: usize = 40;

    /// Remembers the lines that the program printed before the first move, and after each legal move but the last.
    pub(super) fn learn(&mut self, log: &GameLog<'_>) {
        let earlier_steps = log.steps.iter().take(log.steps.len().saturating_sub(1));
        let replies = earlier_steps.filter(|step| !matches!(step.action, Move::TryTaken(_))).map(|step| &step.reply);
        for output in replies.chain([&log.opening]) {
            if self.0.len() < Self::MAX_LINES && !output.wording.iter().all(|line| self.0.contains(line)) {
                self.0.extend(output.wording.iter().take(Self::MAX_LINES).cloned());
                lines(&output.text).take(Self::MAX_LINES).for_each(|line| self.add_question_in(line));
            }
        }
    }

    /// A question that shares its `line` with the card may come alone when it is asked again.
    fn add_question_in(&mut self, line: &str) {
        let words = words(line);
        let wording = fixed_words(&words);
        if words.iter().any(|word| word.card().is_some()) {
            self.0.extend(
                (1..=wording.len().min(Self::MAX_QUESTION_WORDS))
                    .map(|count| wording[wording.len() - count..].to_vec()),
            );
        }
    }

    /// Whether the `text` of a line has any words, and is a usual line.
    pub(super) fn has_line(&self, text: &str) -> bool {
        let wording = fixed_words(&words(text));
        !wording.is_empty() && self.contains(&wording)
    }

    pub(super) fn contains(&self, line: &[String]) -> bool {
        self.0.contains(line)
    }
}

/// Records in `tally` whether each game whose score was found has a message before that score, and one after it.
pub(super) fn judge(games: &FinishedGames, usual_lines: &UsualLines, tally: &mut Tally) {
    for (game, reading) in games.with_readings().filter(|(game, _)| game.is_whole) {
        let ScoreReading::Found(score) = reading else { continue };
        let [before, after] = messages_around(&game.ending, score, usual_lines);
        // Two messages on one side may be the same two in another order. A list of the hands is only one.
        let has_no_number = |message: &&&str| words(message).iter().all(|word| word.meaning == Meaning::Other);
        let sentences = before.iter().chain(&after).filter(has_no_number).count();
        let message = match (before.is_empty(), after.is_empty()) {
            (false, false) => None,
            _ if sentences >= 2 => {
                tally.add_note(
                    "Both of the last messages come on one side of the score. The handout has the score between them.",
                );
                None
            }
            (true, true) => Some("The score has no message before it, and none after it."),
            (true, false) => Some("The score has a message after it, but none before it."),
            (false, true) => Some("The score has a message before it, but none after it."),
        };
        let example = || excerpt(&game.ending.lines.join("\n"));
        let violation = message.map(|message| Violation::new(message.into(), example(), 0));
        tally.record(&HAS_BOTH_MESSAGES, violation);
    }
}

/// The messages before the `score`, and those after it. Each is a line, or a clause on the score's own line.
fn messages_around<'a>(ending: &'a Ending, score: &PrintedNumber, usual_lines: &UsualLines) -> [Vec<&'a str>; 2] {
    let mut before: Vec<_> = ending.lines.iter().take(score.line).map(String::as_str).collect();
    let mut after: Vec<_> = ending.lines.iter().skip(score.line + 1).map(String::as_str).collect();
    if let Some(line) = ending.lines.get(score.line) {
        before.extend(line[..score.span.start].rsplit_once(CLAUSE_ENDS).map(|(earlier, _)| earlier));
        after.extend(line[score.span.end..].split_once(CLAUSE_ENDS).map(|(_, later)| later));
    }
    [before, after].map(|mut texts| {
        texts.retain(|text| {
            let wording = fixed_words(&words(text));
            !wording.is_empty() && !usual_lines.contains(&wording)
        });
        texts
    })
}
