//! Playing real processes: our own two games, and shell scripts around them.

use std::fs;
use std::time::Duration;

use rustix::process::{Pid, test_kill_process};
use serde_json::json;

use super::{our_game, program_reports, solitaire_with_wrong_score, verdict_and_rules};
use crate::outside_bots::retry_with_longer_timeouts;
use crate::support::{Run, SPOTS_IN_ORDER, User, run, utf16, wait_until, words};

/// Runs `blackjack check` for `game` on a shell `command`.
fn check(game: &str, command: &str, more_flags: &str) -> Run {
    run(&[&["check", game, "--exec", command][..], &words(more_flags)].concat(), "")
}

#[test]
fn our_own_two_games_pass() {
    for game in ["solitaire", "table"] {
        let report = check(game, &our_game(game), "--json").json();
        let program = &report["programs"][0];
        assert_eq!(verdict_and_rules(program), "pass", "{report}");
        assert!(program["rules"].as_object().unwrap().values().all(|result| result == "pass"), "{report}");
        assert_eq!(program["notes"], json!([]), "{report}");
    }
}

#[test]
fn a_report_has_the_rule_the_board_and_both_scores() {
    let deal = our_game("solitaire --deal 1");
    let report = check("solitaire", &solitaire_with_wrong_score().replace(&our_game("solitaire"), &deal), "--games 1");
    assert_eq!(report.status, Some(1));
    assert_eq!(report.err, "");
    insta::assert_snapshot!(report.out.split("FAIL").next().unwrap());
}

#[test]
fn a_program_that_speaks_only_to_a_terminal_gets_one() {
    for otherwise in ["read -r line", "exit 1"] {
        let script = format!("if [ -t 1 ]; then exec {}; else {otherwise}; fi", our_game("solitaire"));
        assert!(check("solitaire", &script, "--games 1").out.contains("INCOMPLETE"));
    }
}

#[test]
fn a_terminal_is_tried_only_after_pipes_get_nowhere_and_is_reported_only_if_it_shows_more() {
    let right = our_game("solitaire");
    let crashes = "echo oops; exit 3";
    let ends = "echo hello";
    for (over_pipes, at_a_terminal, is_terminal_tried, reported) in [
        (right.as_str(), crashes, false, "INCOMPLETE"),
        ("yes", crashes, false, "printed over 8 MiB"),
        (crashes, "echo other; exit 4", true, "exit status 3"),
        (ends, crashes, true, "hello"),
        (ends, right.as_str(), true, "INCOMPLETE"),
        (ends, "echo other", true, "hello"),
        ("true", ends, true, "hello"),
    ] {
        let user = User::new();
        let tried = user.folder().join("tried");
        let script = format!("if [ -t 1 ]; then : > '{}'; {at_a_terminal}; else {over_pipes}; fi", tried.display());
        let report = check("solitaire", &script, "--games 1").out.replace(&script, "");
        assert_eq!(tried.exists(), is_terminal_tried, "{script}: {report}");
        assert!(report.contains(reported), "{script}: {report}");
    }
}

#[test]
fn a_program_gets_a_locale_that_has_the_suits_whatever_the_markers_is() {
    for markers_locale in ["C", "xx_XX.UTF-8"] {
        let user = User::new();
        let mut command = user.command(&["check", "solitaire", "--exec", "echo \"In $(locale charmap).\""]);
        let report = Run::from(command.env("LC_ALL", markers_locale).output().unwrap()).out;
        assert!(report.contains("In UTF-8."), "{report}");
    }
}

#[test]
fn the_wrong_game_is_pointed_out() {
    for (checked, played) in [("solitaire", "table"), ("table", "solitaire")] {
        let report = check(checked, &our_game(played), "--games 1");
        assert_eq!(report.status, Some(1), "{report:?}");
        assert!(report.out.contains(&format!("use `blackjack check {played}`")), "{report:?}");
    }
}

/// The script pauses between each card and its question, and crashes if an answer has arrived during the pause.
#[test]
#[cfg(target_os = "linux")]
fn no_answer_is_sent_before_it_is_asked_for() {
    let script = r#"for card in 2C 3C 4C 5C 6C 7C 8C 9C 2D 3D 4D 5D 6D 7D 8D 9D; do
        echo "You drew $card"; sleep 0.05
        if read -t 0; then exit 3; fi
        printf 'Where? '; read -r spot
    done; echo 'Final score: 99'"#;
    let run = check("solitaire", &format!("bash -c '{}'", script.replace('\'', r"'\''")), "--games 1 --json");
    let rules = &program_reports(&run)[0]["rules"];
    assert!(rules["score"] == "fail" && rules["crash"] != "fail", "{run:?}");
}

#[test]
fn in_a_class_a_bad_program_does_not_affect_the_others() {
    let verdict_on_hanging = if cfg!(target_os = "linux") { "fail timeout" } else { "unread" };
    let class = [
        ("=right", format!("sleep 600 & echo $! >> $CHILDREN; exec {}", our_game("solitaire")), "incomplete"),
        ("wrong <&\">", solitaire_with_wrong_score(), "fail score"),
        ("hangs", "echo $$ >> $CHILDREN; exec sleep 600".into(), verdict_on_hanging),
        ("floods", "yes".into(), "fail timeout"),
        ("crashes\x1b[2J", r"printf 'Oh \033[2J\007no\n' >&2; exit 3".into(), "fail crash"),
        ("silent", "true".into(), "unread"),
        ("misnamed", "sh no-such-file".into(), "unread"),
        ("missing", "no-such-program".into(), "unread"),
    ];
    let folders: Vec<_> = class.iter().map(|(name, ..)| *name).chain(["no folder"]).collect();
    let expected: Vec<_> = class.iter().map(|&(.., verdict)| verdict).chain(["unread"]).collect();

    // The test has to wait for the timeout of the program that hangs, but the other programs must stay within it.
    let teacher = retry_with_longer_timeouts(Duration::from_secs(1), |timeout| {
        let teacher = User::new();
        for (name, script, _) in &class {
            fs::create_dir(teacher.folder().join(name)).unwrap();
            fs::write(teacher.folder().join(name).join("play"), script).unwrap();
        }
        let mut command = teacher.command(&["check", "solitaire", "--exec", "sh play", "--unconfined"]);
        command.env("CHILDREN", teacher.folder().join("children"));
        command.args(["--timeout", &timeout.as_secs().to_string()]);
        command.args(words("--games 2 --jobs 4 --json --csv marks.csv --junit marks.xml --each")).args(&folders);
        let run = Run::from(command.current_dir(teacher.folder()).output().unwrap());
        assert_eq!(run.status, Some(1));
        let verdicts: Vec<_> = program_reports(&run).iter().map(verdict_and_rules).collect();
        let is_too_slow = |(verdict, expected): (&String, &&str)| {
            verdict != expected && (verdict.contains("timeout") || verdict == "unread")
        };
        if verdicts.iter().zip(&expected).any(is_too_slow) {
            return Err(run);
        }
        assert_eq!(verdicts, expected);
        Ok(teacher)
    });

    let read_file = |name| fs::read_to_string(teacher.folder().join(name)).unwrap();
    let csv = read_file("marks.csv");
    let xml = read_file("marks.xml");
    assert!(
        csv.starts_with("name,verdict,games,rules,message,id,mark,out_of\n'=right,incomplete,2,,")
            && csv.contains("\n\"wrong <&\"\">\",fail,2,score,"),
        "{csv}"
    );
    assert!(xml.contains(r#"<testcase name="wrong &lt;&amp;&quot;&gt;""#), "{xml}");
    assert!(xml.contains(r#"tests="9""#), "{xml}");
    assert!(!(csv + &xml).contains(['\x1b', '\x07']));
    for process_id in read_file("children").lines() {
        assert_process_ends(process_id);
    }
}

#[test]
fn a_run_that_judged_nobody_leaves_the_marks_alone() {
    let teacher = User::new();
    let marks = teacher.folder().join("marks.csv");
    fs::write(&marks, "earlier marks").unwrap();
    let mut command = teacher.command(&words("check solitaire --exec true --csv marks.csv --each submisions/*"));
    Run::from(command.current_dir(teacher.folder()).output().unwrap())
        .fails(2, "'submisions/*' is neither a folder nor a zip");

    let mut command = teacher.command(&words("check solitaire --exec jaav --csv marks.csv"));
    let mistyped = Run::from(command.current_dir(teacher.folder()).output().unwrap());
    assert!(mistyped.out.contains("command not found") && mistyped.err.contains("unchanged"), "{mistyped:?}");
    assert_eq!(fs::read_to_string(marks).unwrap(), "earlier marks");
}

/// Waits until the process with this ID has ended, and panics if it never does.
fn assert_process_ends(process_id: &str) {
    let pid = Pid::from_raw(process_id.trim().parse().unwrap()).unwrap();
    wait_until(|| test_kill_process(pid).is_err());
}

#[test]
#[cfg(target_os = "linux")]
fn an_interrupt_ends_even_a_child_that_left_its_group_and_is_no_pass() {
    use std::process::Stdio;

    use rustix::process::{Signal, kill_process};

    let user = User::new();
    let child_id_file = user.folder().join("child");
    let script = format!("setsid sh -c 'echo $$ > {}; exec sleep 600' & sleep 600", child_id_file.display());
    let mut command = user.command(&["check", "table", "--json", "--timeout", "600", "--exec", &script]);
    let checker = command.stdout(Stdio::piped()).spawn().unwrap();
    wait_until(|| fs::read_to_string(&child_id_file).is_ok_and(|pid| pid.ends_with('\n')));
    kill_process(Pid::from_child(&checker), Signal::INT).unwrap();
    let run = Run::from(checker.wait_with_output().unwrap());
    assert_eq!(run.status, Some(1));
    assert_eq!(verdict_and_rules(&program_reports(&run)[0]), "unread");
    assert_process_ends(&fs::read_to_string(&child_id_file).unwrap());
}

#[test]
fn our_own_transcripts_have_no_fault_however_they_are_saved() {
    let solitaire = run(&words("solitaire --deal 1"), format!("d 20 {SPOTS_IN_ORDER}")).ok();
    let table = run(&words("table --deal 2 --bots LR"), format!("{} 10 hold no", "10 hold yes ".repeat(9))).out;
    for (game, text) in [("solitaire", &solitaire), ("table", &table)] {
        for file in [text.clone().into_bytes(), utf16(&text.replace('\n', "\r\n"), u16::to_le_bytes)] {
            assert!(run(&["check", game, "--transcript", "-"], file).out.contains("INCOMPLETE"));
        }
    }
    let wrong = run(&words("check table --transcript - --json"), table.replacen(": Bot1 lost", ": Bot1 won", 1));
    assert_eq!(verdict_and_rules(&program_reports(&wrong)[0]), "fail result");
}

#[test]
fn bad_flags_and_files_are_named_before_anything_runs() {
    run(&words("check solitaire --exec python3 game.py"), "").fails(2, "put quotes around");
    run(&words("check table --exec x --discard d"), "").fails(2, "work only with `check solitaire`");
    run(&words("check solitaire --exec x --score-pattern ("), "").fails(2, "--score-pattern");
    run(&words("check solitaire --exec x --games 0"), "").fails(2, "--games");
    run(&words("check solitaire --exec x --csv /no/such/folder.csv"), "").fails(1, "cannot write /no/such/folder.csv");
    run(&words("check solitaire --transcript -"), vec![b' '; 17 << 20]).fails(1, "limit of 16 MiB");
}
