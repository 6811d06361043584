//! Programs that start, pause or end oddly, whichever the game.

use super::solitaire_mock::MockSolitaire;
use super::solitaire_styles::PLAIN;
use super::*;

/// Checks, in a few games of solitaire, the mock that runs `script`.
fn check_script(script: fn(&mut MockConsole, &mut Dice) -> Result<(), ProgramState>) -> CheckReport {
    check_mock(ScriptMock(script), &CheckOptions { games: Some(5), ..options(GameName::Solitaire) }, 0)
}

/// Plays one correct game of solitaire as a mock.
fn play_whole_game(console: &mut MockConsole, dice: &mut Dice) -> Result<(), ProgramState> {
    MockSolitaire::new(PLAIN, None).run(console, dice)
}

/// Prints `words` as a mock, and exits with status 1.
fn fail_with(console: &mut MockConsole, words: &str) -> Result<(), ProgramState> {
    console.print_line(words);
    Err(exited_with(1))
}

#[test]
fn a_program_that_hangs_is_waited_for_only_once() {
    let report = check_script(|_, _| Err(ProgramState::TimedOut(Duration::from_secs(30))));
    assert_eq!((report.faults[0].rule, report.faults[0].times), (Rule::Timeout, 1));
    assert_breaks(&check_script(|_, _| Err(ProgramState::TooMuchOutput)), "timeout", "MiB");
}

#[test]
fn a_busy_computer_is_not_the_programs_fault() {
    assert_unread(&check_script(|_, _| Err(ProgramState::Starved)), "--jobs");
}

#[test]
fn a_command_that_starts_no_program_is_unread_with_its_real_cause() {
    assert_unread(&check_script(|console, _| fail_with(console, "No module named game")), "A file is missing");
    assert_unread(&check_script(|_, _| Ok(())), "does not only compile it");
    let in_german = check_script(|console, _| {
        fail_with(
            console,
            "Fehler: Hauptklasse X konnte nicht gefunden werden\nUrsache: java.lang.ClassNotFoundException: X",
        )
    });
    assert_unread(&in_german, "Java cannot find a class");
}

#[test]
fn work_that_is_plainly_unfinished_fails_and_the_report_names_what_is_missing() {
    assert_breaks(&check_script(|console, _| fail_with(console, "Oops")), "crash", "before the game did");
    let throws = check_script(|console, _| fail_with(console, "Traceback\n  line 3\nNameError: deck"));
    assert_breaks(&throws, "crash", "It printed: NameError: deck");
    let only_greets = check_script(|console, _| {
        console.print_line("Welcome! TODO");
        Ok(())
    });
    assert_breaks(&only_greets, "end", "with 0 cards on the grid");
    let deals_nothing = check_script(|console, _| {
        loop {
            console.ask("1 2 3 4 5\n6 7 8 9 10\n11 12 13\n14 15 16\nWhere? ")?;
        }
    });
    assert_breaks(&deals_nothing, "deck", "deals no card");
}

#[test]
fn an_end_just_after_a_guessed_answer_is_no_fault() {
    assert_unread(&check_script(|console, _| console.ask("Read the rules first (y/n)?").map(drop)), "--answer");
    let crashes_later = check_script(|console, _| {
        console.ask("Your name?")?;
        console.ask("1 2 3 4 5\n6 7 8 9 10\n11 12 13\n14 15 16\nYour card: KH")?;
        fail_with(console, "Oops")
    });
    assert_breaks(&crashes_later, "crash", "exit status 1");
}

#[test]
fn a_program_that_only_ever_pauses_is_given_up() {
    let report = check_script(|console, _| {
        for _ in 0..100 {
            console.ask("Press Enter to continue")?;
        }
        fail_with(console, "Too patient")
    });
    assert_unread(&report, "--answer");
}

#[test]
fn how_a_program_leaves_a_finished_game_is_a_note_unless_it_throws() {
    let note = |report: CheckReport| {
        assert_has_no_fault(&report);
        report.notes.concat()
    };
    let fails = check_script(|console, dice| {
        play_whole_game(console, dice)?;
        fail_with(console, "Bye")
    });
    assert_eq!(note(fails), "The program ends a finished game with exit status 1.");
    let stays = check_script(|console, dice| {
        play_whole_game(console, dice)?;
        console.ask("Again?").map(drop)
    });
    assert_eq!(note(stays), "The program waits for an answer after the game. It should exit.");
    let throws = check_script(|console, dice| {
        play_whole_game(console, dice)?;
        fail_with(console, "Traceback")
    });
    assert_breaks(&throws, "crash", "exit status 1");
}

#[test]
fn a_check_of_no_games_does_not_pass() {
    for game in [GameName::Solitaire, GameName::Table] {
        let report = check_mock(ScriptMock(play_whole_game), &CheckOptions { games: Some(0), ..options(game) }, 0);
        assert_has_no_fault(&report);
        assert!(report.rules.values().all(|&result| result == RuleResult::NotChecked), "{report:#?}");
    }
}
