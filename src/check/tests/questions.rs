//! Where the system cannot tell that a program is reading, only its text shows that it has asked.

use super::solitaire_mock::MockSolitaire;
use super::table_mock::MockTable;
use super::*;

/// Starts a mock in a wrapper which asserts that the checker can tell each question by its text alone.
struct TextOnlyLauncher<M>(MockLauncher<M>);

/// A running mock whose every reply is tested against what the checker says it expects.
struct TextOnlyProgram<'a> {
    program: Box<dyn Program + 'a>,
    /// Whether the last answer was to a pause. What the checker expects may have come before the pause.
    has_just_paused: bool,
}

impl<M: Mock> Launcher for TextOnlyLauncher<M> {
    fn start(&mut self) -> io::Result<Box<dyn Program + '_>> {
        Ok(Box::new(TextOnlyProgram { program: self.0.start()?, has_just_paused: false }))
    }

    fn wait_for_next_second(&mut self) {}
}

impl Program for TextOnlyProgram<'_> {
    fn read_reply(&mut self, is_complete: IsComplete<'_>) -> ProgramReply {
        let reply = self.program.read_reply(is_complete);
        assert!(self.has_just_paused || !is_complete(""), "the checker would not wait for {:?}", reply.text);
        assert!(
            reply.state != ProgramState::Waiting || is_complete(&reply.text),
            "the checker would wait on {:?}",
            reply.text
        );
        reply
    }

    fn send_line(&mut self, line: &str) {
        self.has_just_paused = line.is_empty();
        self.program.send_line(line);
    }
}

/// Checks `mock` in six games, and panics if the checker cannot tell one of its questions by the text.
fn check_by_text(mock: impl Mock, options: CheckOptions) -> CheckReport {
    let mut launcher = TextOnlyLauncher(MockLauncher::new(mock, 0));
    check_program(&mut launcher, &CheckOptions { games: Some(6), ..options })
}

#[test]
fn every_solitaire_question_is_known_by_its_text() {
    for style in solitaire_styles::styles() {
        let style = solitaire_styles::SolitaireStyle { opening: &[], ..style };
        assert_has_no_fault(&check_by_text(MockSolitaire::new(style, None), options(GameName::Solitaire)));
    }
}

#[test]
fn every_table_question_is_known_by_its_text() {
    // A pause in another language is known only after a wait.
    for style in table_styles::styles().filter(|style| style.pause.is_none_or(|pause| pause.contains("Enter"))) {
        assert_has_no_fault(&check_by_text(MockTable::new(style, None), options(GameName::Table)));
    }
}

#[test]
fn the_first_answers_wait_for_their_questions() {
    let asks_for_a_name = ScriptMock(|console, dice| {
        console.ask("Who plays? ")?;
        MockTable::new(table_styles::COURSE, None).run(console, dice)
    });
    assert_has_no_fault(&check_by_text(
        asks_for_a_name,
        CheckOptions { first_answers: vec!["Al".into()], ..options(GameName::Table) },
    ));
}
