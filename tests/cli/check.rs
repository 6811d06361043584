//! `check` with real processes: our own two games, and shell scripts around them.

use std::fs;

use rustix::process::{Pid, test_kill_process};
use serde_json::{Value, json};

use crate::support::{IN_ORDER, Run, User, eventually, run, utf16, words};

fn own(game: &str) -> String {
    format!("'{}' {game} --no-save", env!("CARGO_BIN_EXE_blackjack"))
}

/// Our solitaire, with a 1 put before its final score.
fn miscounting() -> String {
    let filter = r#"while IFS= read -r line; do case $line in "Final score: "*) line="Final score: 1${line##* }";; esac; echo "$line"; done"#;
    format!("{} | {filter}", own("solitaire"))
}

fn check(game: &str, command: &str, more: &str) -> Run {
    run(&[&["check", game, "--exec", command][..], &words(more)].concat(), "")
}

fn programs(run: &Run) -> Vec<Value> {
    serde_json::from_str::<Value>(&run.out).unwrap()["programs"].as_array().unwrap().clone()
}

/// The verdict, and the rules that are broken.
fn outcome(program: &Value) -> String {
    let rules = program["faults"].as_array().unwrap().iter().map(|fault| &fault["rule"]);
    [&program["verdict"]].into_iter().chain(rules).map(|word| word.as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

#[test]
fn our_own_two_games_pass() {
    for (game, games) in [("solitaire", 12), ("table", 6)] {
        let report = check(game, &own(game), &format!("--games {games} --json")).json();
        let program = &report["programs"][0];
        assert_eq!(
            (outcome(program).as_str(), &program["games"], &program["notes"]),
            ("pass", &json!(games), &json!([])),
            "{report}"
        );
    }
}

#[test]
fn a_report_has_the_rule_the_board_and_both_scores() {
    let deal = own("solitaire --deal 1");
    let report = check("solitaire", &miscounting().replace(&own("solitaire"), &deal), "--games 1");
    assert_eq!((report.status, report.err.as_str()), (Some(1), ""));
    insta::assert_snapshot!(report.out.split("Never seen").next().unwrap());
}

#[test]
fn a_program_that_speaks_only_to_a_terminal_gets_one() {
    for otherwise in ["read -r line", "exit 1"] {
        let shy = format!("if [ -t 1 ]; then exec {}; else {otherwise}; fi", own("solitaire"));
        assert!(check("solitaire", &shy, "--games 1").ok().contains("PASS"));
    }
}

#[test]
fn a_terminal_is_tried_only_after_pipes_get_nowhere_and_is_reported_only_if_it_shows_more() {
    let (right, crashes, ends) = (own("solitaire"), "echo oops; exit 3", "echo hello");
    for (over_pipes, at_a_terminal, is_tried, reported) in [
        (right.as_str(), crashes, false, "PASS"),
        ("yes", crashes, false, "printed over 8 MiB"),
        (crashes, "echo other; exit 4", true, "exit status 3"),
        (ends, crashes, true, "exit status 3"),
        (ends, "echo other", true, "hello"),
        ("true", ends, true, "hello"),
    ] {
        let user = User::new();
        let tried = user.folder().join("tried");
        let script = format!("if [ -t 1 ]; then : > '{}'; {at_a_terminal}; else {over_pipes}; fi", tried.display());
        let report = check("solitaire", &script, "--games 1").out.replace(&script, "");
        assert!(tried.exists() == is_tried && report.contains(reported), "{script}: {report}");
    }
}

#[test]
fn a_program_gets_a_locale_that_has_the_suits_and_keeps_one_that_does() {
    for (ours, its) in [("C", "C.UTF-8"), ("POSIX.utf8", "POSIX.utf8")] {
        let user = User::new();
        let mut command = user.command(&["check", "solitaire", "--exec", "echo \"In $LC_ALL.\""]);
        let report = Run::from(command.env("LC_ALL", ours).output().unwrap()).out;
        assert!(report.contains(&format!("In {its}.")), "{report}");
    }
}

#[test]
fn the_wrong_game_is_pointed_out() {
    for (checked, played) in [("solitaire", "table"), ("table", "solitaire")] {
        let report = check(checked, &own(played), "--games 1");
        assert!(
            report.status == Some(1) && report.out.contains(&format!("use `blackjack check {played}`")),
            "{report:?}"
        );
    }
}

/// It throws away whatever was typed before its question, which comes a while after the card.
#[test]
#[cfg(target_os = "linux")]
fn no_answer_is_sent_before_it_is_asked_for() {
    let script = r#"for card in 2C 3C 4C 5C 6C 7C 8C 9C 2D 3D 4D 5D 6D 7D 8D 9D; do
        echo "You drew $card"; sleep 0.05
        if read -t 0; then exit 3; fi
        printf 'Where? '; read -r spot
    done; echo 'Final score: 99'"#;
    let run = check("solitaire", &format!("bash -c '{}'", script.replace('\'', r"'\''")), "--games 1 --json");
    assert_eq!(outcome(&programs(&run)[0]), "fail score");
}

#[test]
fn in_a_class_each_program_costs_only_its_own_row() {
    let teacher = User::new();
    let hangs = if cfg!(target_os = "linux") { "fail timeout" } else { "unread" };
    let class = [
        ("=right", format!("sleep 600 & echo $! >> ../children; exec {}", own("solitaire")), "pass"),
        ("wrong <&\">", miscounting(), "fail score"),
        ("hangs", "echo $$ >> ../children; exec sleep 600".into(), hangs),
        ("floods", "yes".into(), "fail timeout"),
        ("crashes\x1b[2J", r"printf 'Oh \033[2J\007no\n' >&2; exit 3".into(), "fail crash"),
        ("silent", "true".into(), "unread"),
        ("misnamed", "sh no-such-file".into(), "unread"),
        ("missing", "no-such-program".into(), "unread"),
    ];
    for (name, script, _) in &class {
        fs::create_dir(teacher.folder().join(name)).unwrap();
        fs::write(teacher.folder().join(name).join("play"), script).unwrap();
    }
    let names: Vec<_> = class.iter().map(|(name, ..)| *name).chain(["no folder"]).collect();
    let flags = words("--games 2 --timeout 5 --jobs 4 --json --csv marks.csv --junit marks.xml --each");
    let mut command = teacher.command(&[&["check", "solitaire", "--exec", "sh play"][..], &flags, &names].concat());
    let run = Run::from(command.current_dir(teacher.folder()).output().unwrap());

    assert_eq!(run.status, Some(1));
    let wanted: Vec<_> = class.iter().map(|&(.., outcome)| outcome).chain(["unread"]).collect();
    assert_eq!(programs(&run).iter().map(outcome).collect::<Vec<_>>(), wanted, "{}", run.out);
    let [csv, xml, children] =
        ["marks.csv", "marks.xml", "children"].map(|name| fs::read_to_string(teacher.folder().join(name)).unwrap());
    assert!(
        csv.starts_with("name,verdict,games,rules,message\n'=right,pass,2,,\n\"wrong <&\"\">\",fail,2,score,"),
        "{csv}"
    );
    assert!(xml.contains(r#"<testcase name="wrong &lt;&amp;&quot;&gt;""#) && xml.contains(r#"tests="9""#), "{xml}");
    assert!(!(csv + &xml).contains(['\x1b', '\x07']));
    children.lines().for_each(assert_ends);
}

#[test]
fn a_class_with_no_folder_leaves_the_marks_alone() {
    let teacher = User::new();
    let marks = teacher.folder().join("marks.csv");
    fs::write(&marks, "earlier marks").unwrap();
    let mut command = teacher.command(&words("check solitaire --exec true --csv marks.csv --each submisions/*"));
    Run::from(command.current_dir(teacher.folder()).output().unwrap()).fails(2, "'submisions/*' is not one");
    assert_eq!(fs::read_to_string(marks).unwrap(), "earlier marks");
}

fn assert_ends(process: &str) {
    eventually(|| test_kill_process(Pid::from_raw(process.trim().parse().unwrap()).unwrap()).is_err());
}

#[test]
#[cfg(target_os = "linux")]
fn an_interrupt_ends_even_a_child_that_left_its_group_and_is_no_pass() {
    use std::process::Stdio;

    use rustix::process::{Signal, kill_process};

    let user = User::new();
    let noted = user.folder().join("child");
    let script = format!("setsid sh -c 'echo $$ > {}; exec sleep 600' & sleep 600", noted.display());
    let mut command = user.command(&["check", "table", "--json", "--timeout", "600", "--exec", &script]);
    let checker = command.stdout(Stdio::piped()).spawn().unwrap();
    eventually(|| fs::read_to_string(&noted).is_ok_and(|pid| pid.ends_with('\n')));
    kill_process(Pid::from_child(&checker), Signal::INT).unwrap();
    let run = Run::from(checker.wait_with_output().unwrap());
    assert_eq!((run.status, outcome(&programs(&run)[0]).as_str()), (Some(1), "unread"));
    assert_ends(&fs::read_to_string(&noted).unwrap());
}

#[test]
fn our_own_transcripts_pass_however_they_are_saved() {
    let solitaire = run(&words("solitaire --deal 1"), format!("d 20 {IN_ORDER}")).ok();
    let table = run(&words("table --deal 2 --bots LR"), format!("{} 10 hold no", "10 hold yes ".repeat(9))).out;
    for (game, text) in [("solitaire", &solitaire), ("table", &table)] {
        for file in [text.clone().into_bytes(), utf16(&text.replace('\n', "\r\n"), u16::to_le_bytes)] {
            assert!(run(&["check", game, "--transcript", "-"], file).ok().contains("PASS"));
        }
    }
    let wrong = run(&words("check table --transcript - --json"), table.replacen(": Bot1 lost", ": Bot1 won", 1));
    assert_eq!(outcome(&programs(&wrong)[0]), "fail result");
}

#[test]
fn bad_flags_and_files_are_named_before_anything_runs() {
    run(&words("check solitaire"), "").fails(2, "--exec");
    run(&words("check table --exec x --discard d"), "").fails(2, "are for solitaire");
    run(&words("check solitaire --exec x --score-pattern ("), "").fails(2, "--score-pattern");
    run(&words("check solitaire --exec x --games 0"), "").fails(2, "--games");
    run(&words("check solitaire --exec x --csv /no/such/folder.csv"), "").fails(1, "cannot write /no/such/folder.csv");
    run(&words("check solitaire --transcript -"), vec![b' '; 17 << 20]).fails(1, "limit of 16 MiB");
}
