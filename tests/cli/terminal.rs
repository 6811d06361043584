//! The program at a terminal of 80 by 24, through a pseudo-terminal.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::support::{BOARD, User, words};

const ROWS: u16 = 24;
const COLUMNS: u16 = 80;

struct Terminal {
    screen: vt100::Parser,
    output: Receiver<Vec<u8>>,
    keyboard: Box<dyn Write + Send>,
    child: Box<dyn Child + Send + Sync>,
    _pty: Box<dyn MasterPty + Send>,
}

impl Terminal {
    fn open(user: &User, args: &[&str], locale: &str) -> Self {
        Self::of_width(COLUMNS, user, args, locale)
    }

    fn of_width(columns: u16, user: &User, args: &[&str], locale: &str) -> Self {
        let pty = native_pty_system().openpty(PtySize { rows: ROWS, cols: columns, ..PtySize::default() }).unwrap();
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_blackjack"));
        command.args(args);
        command.env("BLACKJACK_DATA_DIR", user.folder());
        command.env("TERM", "xterm");
        command.env("LC_ALL", locale);
        command.env_remove("NO_COLOR");
        let child = pty.slave.spawn_command(command).unwrap();
        // The output ends only once nobody holds this side.
        drop(pty.slave);
        let (mut reader, (sender, output)) = (pty.master.try_clone_reader().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut buffer) {
                sender.send(buffer[..count].to_vec()).ok();
            }
        });
        let keyboard = pty.master.take_writer().unwrap();
        let screen = vt100::Parser::new(ROWS.try_into().unwrap(), columns.try_into().unwrap(), 0);
        let mut terminal = Self { screen, output, keyboard, child, _pty: pty.master };
        terminal.settle();
        terminal
    }

    /// Reads until the program asks for an answer or ends. No line on that screen may wrap.
    fn settle(&mut self) {
        // While a line is edited, the cursor may pass the prompt.
        let mut has_left_the_line = false;
        loop {
            match self.output.recv_timeout(Duration::from_secs(60)) {
                Ok(bytes) => {
                    has_left_the_line |= bytes.contains(&b'\n');
                    self.screen.process(&bytes);
                }
                Err(mpsc::RecvTimeoutError::Disconnected) => break,
                Err(mpsc::RecvTimeoutError::Timeout) => panic!("no question came:\n{}", self.text()),
            }
            let (row, column) = self.screen.screen().cursor_position();
            if has_left_the_line && column == 2 && self.screen.screen().contents_between(row, 0, row, 2) == "> " {
                break;
            }
        }
        assert!((0..ROWS).all(|row| !self.screen.screen().row_wrapped(row)), "a line wraps:\n{}", self.text());
    }

    /// Types a line, and returns the screen that follows.
    fn answer(&mut self, line: &str) -> String {
        self.keyboard.write_all(format!("{line}\n").as_bytes()).unwrap();
        self.settle();
        self.text()
    }

    fn text(&self) -> String {
        self.screen.screen().contents().lines().map(str::trim_end).collect::<Vec<_>>().join("\n")
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().unwrap();
    }
}

#[test]
fn the_menu_starts_and_resumes_games() {
    let user = User::new();
    let mut menu = Terminal::open(&user, &[], "C.UTF-8");
    insta::assert_snapshot!(menu.text());
    assert!(menu.answer("poker").contains("'poker' is not on the menu."));
    assert!(menu.answer("1").starts_with("Blackjack Solitaire, deal "));
    let board = menu.answer("7");
    assert!(menu.answer("help").starts_with("Blackjack Solitaire"), "the help fits below the board");
    assert!(menu.answer("quit").ends_with("Saved. Carry on with: blackjack resume 1"));
    assert!(menu.child.wait().unwrap().success());
    let resumed = Terminal::open(&user, &[], "C.UTF-8").answer("RESUME");
    assert_eq!(resumed.lines().take(15).collect::<Vec<_>>(), board.lines().take(15).collect::<Vec<_>>());
}

#[test]
fn every_solitaire_screen_fits_with_the_coach_and_a_hint() {
    for locale in ["C.UTF-8", "C"] {
        let user = User::new();
        let mut terminal = Terminal::open(&user, &["solitaire", "--coach", "--deck", BOARD, "--shuffle", "1"], locale);
        for spot in 1..=16 {
            for screen in [terminal.answer("hint"), terminal.answer(&spot.to_string())] {
                assert!(screen.starts_with("Blackjack Solitaire"), "the top has scrolled away:\n{screen}");
                assert_eq!(screen.is_ascii(), locale == "C");
            }
        }
        assert!(terminal.text().ends_with("Final score: 26\nGame over."));
    }
}

#[test]
fn solitaire_fits_forty_columns() {
    let user = User::new();
    let mut terminal =
        Terminal::of_width(40, &user, &["solitaire", "--coach", "--deck", BOARD, "--shuffle", "1"], "C.UTF-8");
    let screens: Vec<_> =
        (1..=16).flat_map(|spot| [terminal.answer("hint"), terminal.answer(&spot.to_string())]).collect();
    for screen in &screens {
        assert!(screen.starts_with("Blackjack Solitaire"), "the top has scrolled away:\n{screen}");
    }
    insta::assert_snapshot!([16, 31].map(|index| screens[index].as_str()).join("\n----------\n"));
}

#[test]
fn the_drawn_board_is_read_back() {
    let user = User::new();
    for locale in ["C.UTF-8", "C"] {
        let drawn = Terminal::open(&user, &["score", BOARD], locale).text();
        assert_eq!(user.run(&["score"], drawn).ok(), user.run(&["score", BOARD], "").ok());
    }
}

#[test]
fn an_answer_can_be_edited_and_a_wrong_one_is_shown_as_typed() {
    let user = User::new();
    let mut terminal = Terminal::open(&user, &["solitaire", "--deck", BOARD], "C.UTF-8");
    let (left, up) = ("\x1b[D", "\x1b[A");
    terminal.answer(&format!("2{left}1"));
    assert!(terminal.answer(up).contains("Spot 12 is taken by AS."));
    assert!(terminal.answer("é♠").contains("'é♠' is not a spot"));
    terminal.keyboard.write_all(b"\x03").unwrap();
    assert_eq!(terminal.child.wait().unwrap().signal(), Some("Interrupt"));
}

#[test]
fn the_table_is_drawn_and_a_rounds_result_fits() {
    let user = User::new();
    let args = ["table", "--deck", "2H 4C KH  AS KS  KD 5D QD  9C 5C 8C", "--shuffle", "1"];
    let mut terminal = Terminal::open(&user, &args, "C.UTF-8");
    terminal.answer("LR");
    terminal.answer("30");
    let screens = [terminal.answer("hit"), terminal.answer("hold"), terminal.answer("no")];
    insta::assert_snapshot!(screens.join("\n----------\n"));
}

#[test]
fn a_review_that_would_unrank_a_game_asks_first() {
    let user = User::new();
    user.run(&words("solitaire --deal 1"), "1 quit").ok();
    for (answer, shown, helped) in [("no", "blackjack resume 1", false), ("yes", "Accuracy", true)] {
        let mut terminal = Terminal::open(&user, &["review"], "C");
        assert!(terminal.text().contains("counts as help") && user.history()[0]["helped"] == false);
        assert!(terminal.answer(answer).contains(shown));
        assert_eq!(user.history()[0]["helped"], helped);
    }
}

#[test]
fn todays_deal_carries_on_at_a_terminal() {
    let user = User::new();
    user.run(&words("solitaire --daily"), "1 2 quit").ok();
    Terminal::open(&user, &words("solitaire --daily"), "C").answer("3");
    assert_eq!((user.history().len(), &user.export()["moves"]), (1, &serde_json::json!([1, 2, 3])));
}

#[test]
fn each_screen_says_so_while_the_game_is_not_saved() {
    let user = User::new();
    std::fs::write(user.database(), "not a database").unwrap();
    let mut terminal = Terminal::open(&user, &["solitaire"], "C");
    assert!(terminal.answer("1").contains("Not saving: cannot use"));
    std::fs::remove_file(user.database()).unwrap();
    crate::support::eventually(|| !user.history().is_empty());
    assert!(!terminal.answer("2").contains("Not saving"));
    assert_eq!(user.export()["moves"], serde_json::json!([1, 2]));
}

#[test]
fn a_person_can_ask_about_a_spot_without_playing_there() {
    let user = User::new();
    let mut terminal = Terminal::open(&user, &["solitaire", "--deck", "KH 2C"], "C");
    terminal.answer("5");
    assert!(terminal.answer("hint 5").contains("Spot 5 is taken") && user.history()[0]["helped"] == false);
    for question in ["hint 1", "why not 1", "WHY spot 1? 7"] {
        let screen = terminal.answer(question);
        assert!(screen.contains("Spot 1 would cost") && screen.matches('~').count() == 10, "{screen}");
    }
    assert!(terminal.answer("why d").contains("Discard would cost"));
    assert_eq!((&user.export()["moves"], &user.history()[0]["helped"]), (&serde_json::json!([5]), &true.into()));
}

#[test]
fn reviews_lessons_and_practice_fit_the_screen() {
    let user = User::new();
    user.run(&words("solitaire --deal 6"), format!("d d d d {}", crate::support::IN_ORDER)).ok();
    let review = Terminal::open(&user, &["review"], "C").text();
    assert!(review.starts_with("Review of") && review.contains("  20 ") && review.contains("> was best"), "{review}");
    assert!(review.lines().count() < usize::from(ROWS) - 1, "there is room for the command and the next prompt");
    for lesson in ["1", "2", "3", "4", "5", "6"] {
        let mut terminal = Terminal::open(&user, &["learn", lesson], "C");
        for screen in [terminal.text(), terminal.answer(""), terminal.answer("hint")] {
            assert!(screen.starts_with(&format!("Lesson {lesson}: ")), "{screen}");
        }
        assert!(terminal.answer("card").starts_with("Finished") && terminal.answer("").contains("(1 of 3)"));
    }
    let mut practice = Terminal::open(&user, &["practice"], "C");
    let best = practice.answer("hint").split_once("Best: ").unwrap().1.split_once('.').unwrap().0.replace("spot ", "");
    assert!(practice.answer(&best).contains("Right: ") && practice.answer("").starts_with("Practice"));
    assert!(practice.answer("quit").contains("Right at the first try: 0 of 1 position."));
}
