//! Where the system cannot tell that a program is reading, only its text shows that it has asked.

use super::solitaire_mock::{STYLES, Solitaire};
use super::table_mock::{Style, Table};
use super::*;

/// A launcher, or a program, whose every question has to be known by its text.
struct ByText<T>(T);

impl<M: Mock> Launcher for ByText<Mocked<M>> {
    fn start(&mut self) -> io::Result<Box<dyn Program + '_>> {
        Ok(Box::new(ByText(self.0.start()?)))
    }
}

impl Program for ByText<Box<dyn Program + '_>> {
    fn listen(&mut self, is_whole: IsWhole<'_>) -> Reply {
        let reply = self.0.listen(is_whole);
        assert!(!is_whole(""), "the checker would answer before it is shown {:?}", reply.text);
        assert!(reply.state != State::Waiting || is_whole(&reply.text), "the checker would wait on {:?}", reply.text);
        reply
    }

    fn say(&mut self, line: &str) {
        self.0.say(line);
    }
}

fn check_by_text(mock: impl Mock, options: Options) -> Report {
    let mut launcher = ByText(Mocked { mock, seed: 0, transcript: String::new() });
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
    #[derive(Clone)]
    struct AsksForAName;

    impl Mock for AsksForAName {
        fn run(&self, console: &mut Console, dice: &mut Dice) -> Result<(), State> {
            console.print("Who plays? ");
            console.read()?;
            Table(Style::Course, None).run(console, dice)
        }
    }

    assert_passes(&check_by_text(
        AsksForAName,
        Options { first_answers: vec!["Al".into()], ..options(GameName::Table) },
    ));
}
