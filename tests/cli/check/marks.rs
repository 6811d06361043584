//! Marks, and the files that hand them back.

use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use super::{Marker, our_game, solitaire_with_wrong_score};
use crate::support::{Run, wait_until};

const MARK_CLASS: &str = "solitaire --class class --out marks";

/// A class with a right program, a wrong one whose author's name and output are markup, one that cannot be followed, and
/// an empty folder.
fn class_of_four() -> Marker {
    let marker = Marker::new();
    let folder = |name: &str| format!("class/{name}_assignsubmission_file");
    marker.write(&(folder("Zoë Right_007") + "/play"), format!("exec {}", our_game("solitaire")));
    marker.write(
        &(folder("=<b>Wrong_2") + "/play"),
        solitaire_with_wrong_score().replace("1${line##* }", "1${line##* } <script>"),
    );
    marker.write(&(folder("Una Read_3") + "/play"), "echo '<script>Password:'; read -r word");
    std::fs::create_dir(marker.path(&folder("Em Pty_4"))).unwrap();
    marker
}

/// The name and the mark in each row of a `marks.csv`.
fn marks_in(csv: &str) -> Vec<String> {
    let row = |row: csv::StringRecord| format!("{} {} {}", &row[0], &row[1], &row[3]);
    csv::Reader::from_reader(csv.as_bytes()).records().map(|record| row(record.unwrap())).collect()
}

#[test]
fn a_class_gets_its_marks_and_pages_and_a_new_rubric_replays_nothing() {
    let marker = class_of_four();
    let first = marker.reports(MARK_CLASS, "sh play");
    let csv = marker.read("marks/marks.csv");
    assert!(csv.starts_with("\u{feff}name,id,email,mark,out_of,"), "{csv}");
    assert_eq!(marks_in(&csv), ["'=<b>Wrong 2 7", "Em Pty 4 0", "Una Read 3 ", "Zoë Right '007 10"]);

    let index = marker.read("marks/index.html");
    let to_look_at = index.split("Who needs a look").nth(1).unwrap().split("</table>").next().unwrap();
    assert!(to_look_at.find("Una Read").unwrap() < to_look_at.find("Em Pty").unwrap(), "{to_look_at}");
    assert!(!to_look_at.contains("Zoë"), "{to_look_at}");
    let pages = ["b-Wrong-2", "Una-Read-3"].map(|name| marker.read(&format!("marks/feedback/{name}-feedback.html")));
    assert!(pages[0].contains("By the rules") && pages[0].contains("Mark: 7 of 10"), "{}", pages[0]);
    assert!(pages[1].contains("&lt;script&gt;Password"), "{}", pages[1]);
    for page in pages.iter().chain([&index]) {
        assert!(!page.contains("<script") && !page.contains("<b>Wrong"), "{page}");
    }
    assert!(!pages.concat().contains("Zoë"));

    marker.write("marks/rubric.toml", "\u{feff}score\u{a0}= 0.1\r\nboard = 0.2\r\n");
    marker.write("marks/marks.csv", "my own marks");
    marker.write("marks/feedback/b-Wrong-2-feedback.html", "my comments");
    let second = marker.reports(MARK_CLASS, "sh play");
    assert_eq!(second[0]["faults"], first[0]["faults"], "other games would have another example");
    assert_eq!(marks_in(&marker.read("marks/marks.csv"))[3], "Zoë Right '007 0.3");
    assert_eq!(marker.read("marks/marks.earlier-1.csv"), "my own marks");
    assert_eq!(marker.read("marks/feedback/b-Wrong-2-feedback.earlier-1.html"), "my comments");

    marker.write("class/=<b>Wrong_2_assignsubmission_file/play", format!("exec {}", our_game("solitaire")));
    std::fs::remove_dir(marker.path("class/Em Pty_4_assignsubmission_file")).unwrap();
    assert_eq!(marker.reports(MARK_CLASS, "sh play")[0]["verdict"], "pass");
    assert_eq!(marks_in(&marker.read("marks/marks.earlier-2.csv")).len(), 4);
}

#[test]
fn an_interrupted_run_keeps_what_is_done_and_the_same_command_carries_on() {
    let marker = Marker::new();
    marker.write("class/ann/play", solitaire_with_wrong_score());
    marker
        .write("class/bo/play", format!("until [ -e '{}' ]; do sleep 0.1; done; exit 3", marker.path("go").display()));
    let flags = format!("{MARK_CLASS} --games 1 --timeout 600 --json --jobs 2");
    let checker = marker.command(&flags, "sh play").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let is_report = |entry: std::fs::DirEntry| entry.path().extension() == Some("json".as_ref());
    wait_until(|| std::fs::read_dir(marker.path("marks/saved")).is_ok_and(|saved| saved.flatten().any(is_report)));
    kill_process(Pid::from_child(&checker), Signal::INT).unwrap();
    let stopped = super::program_reports(&Run::from(checker.wait_with_output().unwrap()));
    assert_eq!((&stopped[1]["verdict"], &stopped[1]["mark"]), (&json!("unread"), &Value::Null));
    assert_eq!(marks_in(&marker.read("marks/marks.csv")).len(), 2);

    marker.write("go", "");
    let carried_on = super::program_reports(&marker.check(&flags, "sh play"));
    assert_eq!(carried_on[0], stopped[0]);
    assert_eq!(carried_on[1]["verdict"], "fail");
}

#[test]
fn gradescope_gets_a_test_for_each_rule_and_no_score_for_our_limits() {
    let marker = class_of_four();
    let results_for = |student: &str| {
        let mut command = marker.command("solitaire --gradescope results.json", "sh play");
        command.arg(format!("class/{student}_assignsubmission_file")).output().unwrap();
        serde_json::from_str::<Value>(&marker.read("results.json")).unwrap()
    };
    let wrong = results_for("=<b>Wrong_2");
    assert_eq!(wrong["score"], 7);
    let score = wrong["tests"].as_array().unwrap().iter().find(|test| test["name"] == "score").unwrap();
    assert_eq!((&score["score"], &score["max_score"], &score["status"]), (&json!(0), &json!(3), &json!("failed")));
    assert_eq!(results_for("Una Read_3").get("score"), None);
}

#[test]
fn a_bad_rubric_is_named_before_anything_runs() {
    let marker = Marker::new();
    for (rubric, cause) in [
        ("dealer = 4", "'dealer' is not a rule of solitaire"),
        ("score = -1", "from 0 to 1000"),
        ("score = nan", "from 0 to 1000"),
        ("score = 0", "gives no marks to any rule"),
        ("board = 1\nscore = 2,5", "line 2"),
    ] {
        marker.write("rubric.toml", rubric);
        marker.check("solitaire --rubric rubric.toml", "true").fails(1, cause);
    }
    marker.write("rubric.toml", "starter = 5");
    marker.check("table --rubric rubric.toml", "").fails(2, "needs --starter");
}

#[test]
fn a_report_never_replaces_an_input_or_another_report() {
    let marker = Marker::new();
    marker.write("game.txt", "mine");
    marker.check("solitaire --transcript game.txt --csv ./game.txt", "").fails(2, "would overwrite it");
    marker.check("solitaire --csv game.txt", "sh game.txt").fails(2, "would overwrite it");
    marker.check("solitaire --csv both --junit both", "true").fails(2, "would overwrite it");
    marker.check("solitaire --out marks --csv marks/marks.csv", "true").fails(2, "would overwrite it");
    marker.check("solitaire --out .", "").fails(2, "Choose a different folder");
    assert_eq!(marker.read("game.txt"), "mine");
}
