//! Programs that start, pause or end oddly, whichever the game.

use super::solitaire_mock::{MockSolitaire, PLAIN};
use super::*;
use crate::check::report::Rule;
use crate::check::text::{answer_to_opening_question, excerpt, is_pause, is_surely_a_pause};

/// The options for a short check of solitaire.
fn few_games() -> CheckOptions {
    CheckOptions { games: Some(5), ..options(GameName::Solitaire) }
}

/// Checks, in a few games of solitaire, the mock that runs `script`.
fn check_script(script: fn(&mut MockConsole, &mut Dice) -> Result<(), ProgramState>) -> CheckReport {
    check_mock(ScriptMock(script), &few_games(), 0)
}

/// Plays one correct game of solitaire as a mock.
fn play_whole_game(console: &mut MockConsole, dice: &mut Dice) -> Result<(), ProgramState> {
    MockSolitaire::new(PLAIN, None).run(console, dice)
}

/// Prints `question` as a mock, and returns the checker's answer.
fn ask(console: &mut MockConsole, question: &str) -> Result<String, ProgramState> {
    console.print_line(question);
    console.read_answer()
}

/// Prints `words` as a mock, and exits with status 1.
fn fail_with(console: &mut MockConsole, words: &str) -> Result<(), ProgramState> {
    console.print_line(words);
    Err(exited_with(1))
}

#[test]
fn a_pause_asks_for_the_enter_key_and_nothing_else() {
    for (text, is_a_pause, is_sure) in [
        ("Press Enter key to continue...", true, true),
        ("Press any key to choose a spot", true, true),
        ("Press the return key to deal card 2", true, true),
        ("Hit return", true, false),
        ("Press Enter to go on after reading", true, false),
        ("Press Enter to keep it, or type a spot", false, false),
        ("Pick a spot and press Enter", false, false),
        ("1 to 20, press Enter", false, false),
        ("Press on", false, false),
        ("Enter it", false, false),
    ] {
        assert_eq!((is_pause(text), is_surely_a_pause(text)), (is_a_pause, is_sure), "{text}");
    }
}

#[test]
fn only_the_usual_opening_questions_are_answered_without_a_flag() {
    for (question, answer) in [
        ("Name:", Some("Player1")),
        ("What is your name?", Some("Player1")),
        ("Name a free spot:", None),
        ("Your move:", None),
        ("Ready (y/n)?", Some("y")),
        ("Ready, yes or no?", Some("yes")),
        ("No card is left", None),
    ] {
        assert_eq!(answer_to_opening_question(question), answer, "{question}");
    }
}

#[test]
fn an_excerpt_is_the_last_dozen_lines_cut_to_fit() {
    let text: String = (1..=13).map(|number| format!("{number}\n\n")).collect::<String>() + &"x".repeat(300);
    let lines = excerpt(&text);
    assert_eq!((lines.len(), lines[0].as_str(), lines[11].len()), (12, "3", 200));
}

#[test]
fn a_program_that_hangs_is_waited_for_only_once() {
    let report = check_script(|_, _| Err(ProgramState::TimedOut));
    assert_eq!((report.faults[0].rule, report.faults[0].times), (Rule::Timeout, 1));
}

#[test]
fn a_command_that_starts_no_game_is_unread_and_one_that_fails_is_tried_three_times() {
    let message = |report: CheckReport| report.unread.unwrap().message;
    assert!(message(check_script(|console, _| fail_with(console, "No module named game"))).contains("did not start"));
    assert!(message(check_script(|_, _| Ok(()))).starts_with("The command ended, and it has shown no card"));
    let crash = check_script(|console, _| fail_with(console, "Oops"));
    assert_breaks(&crash, "crash", "before the game did");
    assert_eq!(crash.faults[0].frequency().unwrap(), "3 of 3 games");
    assert_breaks(&check_script(|_, _| Err(ProgramState::TooMuchOutput)), "timeout", "MiB");
}

#[test]
fn an_end_just_after_a_guessed_answer_is_no_fault() {
    let leaves = check_script(|console, _| ask(console, "Read the rules first (y/n)?").map(drop));
    assert_unread(&leaves, "--answer");
    let crashes_later = check_script(|console, _| {
        ask(console, "Your name?")?;
        ask(console, "Your card: KH")?;
        fail_with(console, "Oops")
    });
    assert_breaks(&crashes_later, "crash", "exit status 1");
}

#[test]
fn a_program_that_only_ever_pauses_is_given_up() {
    let report = check_script(|console, _| {
        for _ in 0..100 {
            ask(console, "Press Enter to continue")?;
        }
        fail_with(console, "Too patient")
    });
    assert_unread(&report, "--answer");
}

#[test]
fn how_a_program_leaves_a_finished_game_is_a_note_unless_it_throws() {
    let note = |report: CheckReport| {
        assert_passes(&report);
        report.notes.concat()
    };
    let fails = check_script(|console, dice| {
        play_whole_game(console, dice)?;
        fail_with(console, "Bye")
    });
    assert_eq!(note(fails), "The program ends a finished game with exit status 1.");
    let stays = check_script(|console, dice| {
        play_whole_game(console, dice)?;
        ask(console, "Again?").map(drop)
    });
    assert_eq!(note(stays), "The program waits for an answer after the game. It should exit.");
    let throws = check_script(|console, dice| {
        play_whole_game(console, dice)?;
        fail_with(console, "Traceback")
    });
    assert_breaks(&throws, "crash", "exit status 1");
}

#[test]
fn when_the_time_is_spent_the_game_under_way_is_the_last() {
    let report =
        check_mock(MockSolitaire::new(PLAIN, None), &CheckOptions { budget: Duration::ZERO, ..few_games() }, 0);
    assert_passes(&report);
    assert_eq!(report.notes, ["The time for this program, 0 s, ran out after 1 game. --budget allows more."]);
}

#[test]
fn a_board_that_differs_from_ours_excuses_a_repeated_card_but_no_crash() {
    fn misplace_a_card(console: &mut MockConsole) -> Result<String, ProgramState> {
        ask(console, "Your card: KH")?;
        ask(console, "2C 2 3 4 5\n6 7 8 9 10\n11 12 13\n14 15 3C\nYour card: 9D")
    }
    let repeats = check_script(|console, _| {
        misplace_a_card(console)?;
        ask(console, "Your card: KH").map(drop)
    });
    assert_unread(&repeats, "numbers its spots");
    let crashes = check_script(|console, _| {
        misplace_a_card(console)?;
        fail_with(console, "Oops")
    });
    assert_breaks(&crashes, "crash", "exit status 1");
}

#[test]
fn a_first_bet_that_is_not_echoed_is_unread_since_the_line_may_be_reworded() {
    let script = ScriptMock(|console, _| {
        ask(console, "Round 1: Player1 is playing\nHow much do you want to bet?")?;
        ask(console, "You stake 5\nDecide your action (hit or hold)").map(drop)
    });
    let report = check_mock(script, &options(GameName::Table), 0);
    assert_unread(&report, "blackjack table");
    assert_eq!(report.unread.unwrap().message, "After the bet, no line reads like `Player1 bet 5`.");
}

#[test]
fn a_check_of_no_games_does_not_pass() {
    for game in [GameName::Solitaire, GameName::Table] {
        assert_unread(
            &check_mock(ScriptMock(play_whole_game), &CheckOptions { games: Some(0), ..options(game) }, 0),
            "--games",
        );
    }
}
