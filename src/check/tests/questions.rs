//! Where the system cannot tell that a program is reading, only its text shows that it has asked.

use super::solitaire_mock::{STYLES, Solitaire};
use super::table_mock::{Style, Table};
use super::*;

/// Starts programs whose every question has to be known by its text.
struct ByText<M>(Mocked<M>);

struct Watched<'a> {
    program: Box<dyn Program + 'a>,
    /// What was expected may have come before a pause.
    has_just_paused: bool,
}

impl<M: Mock> Launcher for ByText<M> {
    fn start(&mut self) -> io::Result<Box<dyn Program + '_>> {
        Ok(Box::new(Watched { program: self.0.start()?, has_just_paused: false }))
    }
}

impl Program for Watched<'_> {
    fn listen(&mut self, is_whole: IsWhole<'_>) -> Reply {
        let reply = self.program.listen(is_whole);
        assert!(self.has_just_paused || !is_whole(""), "the checker would not wait for {:?}", reply.text);
        assert!(reply.state != State::Waiting || is_whole(&reply.text), "the checker would wait on {:?}", reply.text);
        reply
    }

    fn say(&mut self, line: &str) {
        self.has_just_paused = line.is_empty();
        self.program.say(line);
    }
}

fn check_by_text(mock: impl Mock, options: Options) -> Report {
    let mut launcher = ByText(Mocked::new(mock, 0));
    crate::check::play(&mut launcher, &Options { games: Some(6), ..options })
}

#[test]
fn every_solitaire_question_is_known_by_its_text() {
    for style in STYLES {
        assert_passes(&check_by_text(Solitaire(style, None), options(GameName::Solitaire)));
    }
}

#[test]
fn every_table_question_is_known_by_its_text() {
    for style in [Style::Course, Style::Bare] {
        assert_passes(&check_by_text(Table(style, None), options(GameName::Table)));
    }
}

#[test]
fn the_first_answers_wait_for_their_questions() {
    let asks_for_a_name = Script(|console, dice| {
        console.print("Who plays? ");
        console.read()?;
        Table(Style::Course, None).run(console, dice)
    });
    assert_passes(&check_by_text(
        asks_for_a_name,
        Options { first_answers: vec!["Al".into()], ..options(GameName::Table) },
    ));
}
