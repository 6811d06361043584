//! Deciding whether a program that has gone quiet is waiting for an answer.
//!
//! On Linux the checker can usually see that the program is reading its input. Otherwise the checker learns the
//! program's prompts: a prompt is the last line that is printed before a long enough silence.

use std::collections::HashSet;
use std::time::Duration;

use super::activity::Activity;
use crate::check::text::prompt_words;

/// A program that reads its input, but has not printed all that is expected, counts as waiting after this much silence.
/// The reading process may be only a wrapper, such as Maven, around a program that is still busy.
const SILENCE_AFTER_INCOMPLETE_OUTPUT: Duration = Duration::from_secs(2);
/// A wrapper may still be passing on the end of a reply, so a prompt is first learned after this much silence.
const SILENCE_WHILE_READING: Duration = Duration::from_millis(40);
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
    /// The prompts that did not look like questions, but after which the program was quiet until the timeout.
    unlikely_prompts: HashSet<Vec<String>>,
}

impl PromptDetector {
    /// Decides whether a program is waiting for an answer, when it has printed `output` and then been quiet for
    /// `silence`. The prompt is then remembered, so that it is recognised sooner next time.
    pub(super) fn detect_waiting(&mut self, activity: Activity, output: &OutputSoFar, silence: Duration) -> bool {
        let prompt = prompt_words(&output.text);
        let is_known = self.known_prompts.contains(&prompt);
        let silence_needed = match (activity, output.is_complete || self.unlikely_prompts.contains(&prompt)) {
            (Activity::Busy, _) | (Activity::Unknown, false) => return false,
            (Activity::Reading, _) if is_known => Duration::ZERO,
            (Activity::Reading, true) => SILENCE_WHILE_READING,
            (Activity::Reading, false) => SILENCE_AFTER_INCOMPLETE_OUTPUT,
            (Activity::Unknown, true) if is_known => SILENCE_AFTER_KNOWN_PROMPT,
            (Activity::Unknown, true) => SILENCE_AFTER_NEW_PROMPT,
        };
        let is_waiting = silence >= silence_needed;
        if is_waiting && !prompt.is_empty() {
            self.known_prompts.insert(prompt);
        }
        is_waiting
    }

    /// Remembers that the program was quiet until the timeout after this `text`, so that the wait is not repeated.
    pub(super) fn learn_from_timeout(&mut self, text: &str) {
        self.unlikely_prompts.extend(Some(prompt_words(text)).filter(|prompt| !prompt.is_empty()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_prompt_is_detected_by_reading_or_else_by_silence_and_later_by_its_words() {
        let mut detector = PromptDetector::default();
        for (activity, text, is_complete, silence_ms, is_waiting) in [
            (Activity::Busy, "Where?", true, 9000, false),
            (Activity::Reading, "Where?", true, 0, false),
            (Activity::Reading, "Where?", true, 50, true),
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
        detector.learn_from_timeout("Weiter mit Enter");
        let output = OutputSoFar { text: "Weiter mit Enter".into(), is_complete: false };
        assert!(detector.detect_waiting(Activity::Unknown, &output, SILENCE_AFTER_NEW_PROMPT));
    }
}
