//! Deciding whether a program that has gone quiet is waiting for an answer.
//!
//! On Linux the checker can usually see that the program is reading its input. Otherwise the checker learns the
//! program's prompts: a prompt is the last line that is printed before a long enough silence.

use std::collections::HashSet;
use std::time::Duration;

use super::activity::Activity;
use crate::check::text::last_line_words;

/// A program that reads its input, but has not printed all that is expected, counts as waiting after this much silence.
/// The reading process may be only a wrapper, such as Maven, around a program that is still busy.
const SILENCE_AFTER_INCOMPLETE_OUTPUT: Duration = Duration::from_secs(2);
/// When the checker cannot see a program read, a last line becomes a known prompt after this much silence.
const SILENCE_AFTER_NEW_PROMPT: Duration = Duration::from_millis(750);
/// A known prompt needs only this much silence, which lets the program finish the line.
const SILENCE_AFTER_KNOWN_PROMPT: Duration = Duration::from_millis(2);

/// What a program has printed since the last answer that it was given.
pub(super) struct OutputSoFar {
    pub(super) text: String,
    /// Whether the text contains all that the checker expects before the next question.
    pub(super) is_complete: bool,
}

/// The judge of whether a quiet program is waiting for an answer. It remembers the program's prompts from game to game.
#[derive(Default)]
pub(super) struct PromptDetector {
    /// The words of each prompt that has been learned, as [`prompt_words`] gives them.
    known_prompts: HashSet<Vec<String>>,
}

impl PromptDetector {
    /// Decides whether a program is waiting for an answer, when it has printed `output` and then been quiet for
    /// `silence`. If only a long silence shows this, the prompt is remembered, so that it is recognised sooner next
    /// time.
    pub(super) fn detect_waiting(&mut self, activity: Activity, output: &OutputSoFar, silence: Duration) -> bool {
        match activity {
            Activity::Busy => false,
            Activity::Reading => output.is_complete || silence > SILENCE_AFTER_INCOMPLETE_OUTPUT,
            Activity::Unknown if !output.is_complete || silence < SILENCE_AFTER_KNOWN_PROMPT => false,
            Activity::Unknown if silence < SILENCE_AFTER_NEW_PROMPT => {
                self.known_prompts.contains(&prompt_words(&output.text))
            }
            Activity::Unknown => {
                self.known_prompts.insert(prompt_words(&output.text));
                true
            }
        }
    }
}

/// The words of the last line of `text`, without cards, numbers, "a" and "an". These words stay the same each time
/// that a program shows the same prompt.
fn prompt_words(text: &str) -> Vec<String> {
    let mut words = last_line_words(text);
    words.retain(|word| word != "a" && word != "an");
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_prompt_is_detected_by_reading_or_else_by_silence_and_later_by_its_words() {
        let mut detector = PromptDetector::default();
        for (activity, text, is_complete, silence_ms, is_waiting) in [
            (Activity::Busy, "Where?", true, 9000, false),
            (Activity::Reading, "Where?", true, 0, true),
            (Activity::Reading, "Loading", false, 1900, false),
            (Activity::Reading, "Loading", false, 2100, true),
            (Activity::Unknown, "Loading", false, 9000, false),
            (Activity::Unknown, "Place a 7H", true, 700, false),
            (Activity::Unknown, "Place a 7H", true, 800, true),
            (Activity::Unknown, "Place an 8H", true, 1, false),
            (Activity::Unknown, "Place an 8H", true, 3, true),
            (Activity::Unknown, "Drew an 8H", true, 3, false),
        ] {
            let output = OutputSoFar { text: text.into(), is_complete };
            let silence = Duration::from_millis(silence_ms);
            let detected = detector.detect_waiting(activity, &output, silence);
            assert_eq!(detected, is_waiting, "{activity:?} {text} {silence:?}");
        }
    }
}
