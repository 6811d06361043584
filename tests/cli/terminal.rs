//! The program as a person sees it, through a pseudo-terminal of 80 columns and 24 rows.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::support::{BOARD, EVENT_TIMEOUT, PROGRAM, SPOTS_IN_ORDER, User, wait_until, words};

const ROWS: u16 = 24;
const COLUMNS: u16 = 80;

/// The program, running in a pseudo-terminal. Dropping this kills it.
struct Terminal {
    /// Turns the program's output into the contents of a screen.
    emulator: vt100::Parser,
    output: Receiver<Vec<u8>>,
    keyboard: Box<dyn Write + Send>,
    child: Box<dyn Child + Send + Sync>,
    /// Holding this keeps the pseudo-terminal open.
    _pty: Box<dyn MasterPty + Send>,
}

impl Terminal {
    /// Starts the program in a terminal of the usual size, and waits until it asks a question or ends.
    fn open(user: &User, args: &[&str], locale: &str) -> Self {
        Self::with_width(COLUMNS, user, args, locale)
    }

    /// Starts the program in a terminal with this many `columns`, and waits until it asks a question or ends.
    fn with_width(columns: u16, user: &User, args: &[&str], locale: &str) -> Self {
        let pty = native_pty_system().openpty(PtySize { rows: ROWS, cols: columns, ..PtySize::default() }).unwrap();
        let mut command = CommandBuilder::new(PROGRAM);
        command.args(args);
        command.env("BLACKJACK_DATA_DIR", user.folder());
        command.env("TERM", "xterm");
        command.env("LC_ALL", locale);
        command.env_remove("NO_COLOR");
        let child = pty.slave.spawn_command(command).unwrap();
        // The output ends only when nobody holds the program's side of the terminal.
        drop(pty.slave);
        let output = read_in_background(pty.master.try_clone_reader().unwrap());
        let keyboard = pty.master.take_writer().unwrap();
        let emulator = vt100::Parser::new(ROWS.try_into().unwrap(), columns.try_into().unwrap(), 0);
        let mut terminal = Self { emulator, output, keyboard, child, _pty: pty.master };
        terminal.wait_for_prompt();
        terminal
    }

    /// Reads output until the program shows a new prompt or ends. Then asserts that no line on the screen wraps.
    fn wait_for_prompt(&mut self) {
        // While an answer is edited, the cursor may pass the old prompt. A new prompt comes only after a line end.
        let mut has_seen_line_end = false;
        while !(has_seen_line_end && self.cursor_is_after_prompt()) {
            match self.output.recv_timeout(EVENT_TIMEOUT) {
                Ok(bytes) => {
                    has_seen_line_end |= bytes.contains(&b'\n');
                    self.emulator.process(&bytes);
                }
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => panic!("no question came:\n{}", self.text()),
            }
        }
        assert!((0..ROWS).all(|row| !self.emulator.screen().row_wrapped(row)), "a line wraps:\n{}", self.text());
    }

    /// Whether the cursor's line has the prompt, and nothing else, to the left of the cursor.
    fn cursor_is_after_prompt(&self) -> bool {
        let screen = self.emulator.screen();
        let (row, column) = screen.cursor_position();
        column == 2 && screen.contents_between(row, 0, row, column) == "> "
    }

    /// Types a line, and returns the text of the screen that follows.
    fn answer(&mut self, line: &str) -> String {
        self.keyboard.write_all(format!("{line}\n").as_bytes()).unwrap();
        self.wait_for_prompt();
        self.text()
    }

    /// The text on the screen, without colours and without spaces at the ends of lines.
    fn text(&self) -> String {
        self.emulator.screen().contents().lines().map(str::trim_end).collect::<Vec<_>>().join("\n")
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().unwrap();
    }
}

/// Reads from `reader` on a new thread and sends on each piece, so that the caller can wait with a timeout.
fn read_in_background(mut reader: impl Read + Send + 'static) -> Receiver<Vec<u8>> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let mut buffer = [0; 4096];
        while let Ok(count @ 1..) = reader.read(&mut buffer) {
            sender.send(buffer[..count].to_vec()).ok();
        }
    });
    receiver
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
    assert!(menu.answer("quit").ends_with("Saved. To continue: blackjack resume 1"));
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
fn drawn_screens_fit_a_small_terminal() {
    let user = User::new();
    let mut terminal = Terminal::open(&user, &["solitaire", "--deck", BOARD, "--shuffle", "1"], "C.UTF-8");
    let mut screens = Vec::new();
    for spot in 1..=16 {
        screens.push(terminal.answer(&spot.to_string()));
    }
    // The board in play is between the title and the question.
    let after_eight_moves = screens[7].lines().skip(1).take_while(|line| !line.starts_with("Where does"));
    // The final board is between a line that announces it and the verdict.
    let at_the_end = screens[15].lines().skip(2).take_while(|line| !line.contains("short of a win"));
    let boards: Vec<_> = after_eight_moves.chain(at_the_end).collect();
    assert!(boards.iter().all(|line| line.chars().count() < usize::from(COLUMNS)));
    insta::assert_snapshot!(boards.join("\n"));
}

#[test]
fn solitaire_fits_forty_columns() {
    let user = User::new();
    let mut terminal =
        Terminal::with_width(40, &user, &["solitaire", "--coach", "--deck", BOARD, "--shuffle", "1"], "C.UTF-8");
    let mut screens = Vec::new();
    for spot in 1..=16 {
        screens.push(terminal.answer("hint"));
        screens.push(terminal.answer(&spot.to_string()));
    }
    for screen in &screens {
        assert!(screen.starts_with("Blackjack Solitaire"), "the top has scrolled away:\n{screen}");
    }
    insta::assert_snapshot!([16, 31].map(|index| screens[index].as_str()).join("\n----------\n"));
}

#[test]
fn score_can_read_the_board_that_it_draws() {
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
    let left = "\x1b[D";
    let up = "\x1b[A";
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
        assert!(terminal.text().contains("counts as help"));
        assert_eq!(user.history()[0]["helped"], false);
        assert!(terminal.answer(answer).contains(shown));
        assert_eq!(user.history()[0]["helped"], helped);
    }
}

#[test]
fn todays_deal_carries_on_at_a_terminal() {
    let user = User::new();
    user.run(&words("solitaire --daily"), "1 2 quit").ok();
    Terminal::open(&user, &words("solitaire --daily"), "C").answer("3");
    assert_eq!(user.history().len(), 1);
    assert_eq!(user.export()["moves"], serde_json::json!([1, 2, 3]));
}

#[test]
fn each_screen_warns_while_the_game_is_not_saved() {
    let user = User::new();
    user.make_foreign_database();
    let mut terminal = Terminal::open(&user, &["solitaire"], "C");
    assert!(terminal.answer("1").contains("Not saving: cannot use"));
    std::fs::remove_file(user.database()).unwrap();
    wait_until(|| !user.history().is_empty());
    assert!(!terminal.answer("2").contains("Not saving"));
    assert_eq!(user.export()["moves"], serde_json::json!([1, 2]));
}

#[test]
fn a_person_can_ask_about_a_spot_without_playing_there() {
    let user = User::new();
    let mut terminal = Terminal::open(&user, &["solitaire", "--deck", "KH 2C"], "C");
    terminal.answer("5");
    assert!(terminal.answer("hint 5").contains("Spot 5 is taken"));
    assert_eq!(user.history()[0]["helped"], false);
    for question in ["hint 1", "why not 1", "WHY spot 1? 7"] {
        let screen = terminal.answer(question);
        assert!(screen.contains("Spot 1 would cost"), "{screen}");
        assert_eq!(screen.matches('~').count(), 10, "{screen}");
    }
    assert!(terminal.answer("why d").contains("Discard would cost"));
    assert_eq!(user.export()["moves"], serde_json::json!([5]));
    assert_eq!(user.history()[0]["helped"], true);
}

#[test]
fn the_review_of_a_long_table_game_fits_the_screen() {
    let user = User::new();
    user.run(&words("table --deal 6 --bots HR"), "100 hold yes ".repeat(15) + "100 hold no").ok();
    let review = Terminal::open(&user, &["review"], "C").text();
    assert!(review.starts_with("Review of table"), "{review}");
    assert!(review.contains("The costliest of your "), "{review}");
    assert!(review.contains(", in round "), "{review}");
    assert!(review.lines().count() < usize::from(ROWS) - 1, "there is room for the command and the next prompt");
}

#[test]
fn reviews_lessons_and_practice_fit_the_screen() {
    let user = User::new();
    user.run(&words("solitaire --deal 6"), format!("d d d d {}", SPOTS_IN_ORDER)).ok();
    let review = Terminal::open(&user, &["review"], "C").text();
    assert!(review.starts_with("Review of"), "{review}");
    assert!(review.contains("  20 "), "{review}");
    assert!(review.contains("> was best"), "{review}");
    assert!(review.lines().count() < usize::from(ROWS) - 1, "there is room for the command and the next prompt");
    for lesson in ["1", "2", "3", "4", "5", "6", "7"] {
        let mut terminal = Terminal::open(&user, &["learn", lesson], "C");
        for screen in [terminal.text(), terminal.answer(""), terminal.answer("hint")] {
            assert!(screen.starts_with(&format!("Lesson {lesson}")), "{screen}");
        }
    }
    let mut terminal = Terminal::open(&user, &["learn", "1"], "C");
    terminal.answer("");
    assert!(terminal.answer("card").starts_with("Your moves are"));
    assert!(terminal.answer("").contains("(1 of 3)"));
    let mut practice = Terminal::open(&user, &["practice"], "C");
    let hint = practice.answer("hint");
    let (_, after_best) = hint.split_once("Best: ").unwrap();
    let best = after_best.split_once('.').unwrap().0.replace("spot ", "");
    assert!(practice.answer(&best).contains("Right: "));
    assert!(practice.answer("").starts_with("Practice"));
    assert!(practice.answer("quit").contains("Right at the first try: 0 of 1 position."));
}
