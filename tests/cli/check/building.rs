//! Finding and building Java and Python programs. These tests need a JDK of version 17 or later, and Python 3.

use serde_json::{Value, json};

use super::{Marker, program_reports, verdict_and_rules};
use crate::support::{Run, utf16};

/// A solitaire program in one class. Its fields are static, so it works only if each game starts afresh.
const SOLITAIRE: &str = r#"
import java.util.*;
public class BlackjackSolitaireRunner {
  static String[] spots = new String[20];
  static int filled;
  static void show() {
    for (int i = 0; i < 20; i++) System.out.print((spots[i] == null ? i + 1 : spots[i]) + (i == 4 || i == 9 || i == 12 || i == 15 || i == 19 ? "\n" : " "));
  }
  public static void main(String[] args) {
    List<String> deck = new ArrayList<>();
    for (char rank : "A23456789TJQK".toCharArray()) for (char suit : "CDHS".toCharArray()) deck.add("" + rank + suit);
    Collections.shuffle(deck);
    try (Scanner in = new Scanner(System.in)) {
      for (show(); filled < 16; show()) {
        String card = deck.remove(0);
        System.out.print("Where does " + card + " go? ");
        int spot;
        while (spots[spot = in.nextInt() - 1] != null) System.out.println("That is taken.");
        spots[spot] = card;
        if (spot < 16) filled++;
      }
    }
    int score = 0;
    for (String hand : "abcde fghij klm nop af bgkn chlo dimp ej".split(" ")) {
      int total = 0, ace = 0;
      for (char spot : hand.toCharArray()) {
        int value = Math.min(10, "A23456789TJQK".indexOf(spots[spot - 'a'].charAt(0)) + 1);
        total += value;
        if (value == 1) ace = 10;
      }
      if (total + ace <= 21) total += ace;
      score += total > 21 ? 0 : total < 21 ? Math.max(1, total - 15) : hand.length() == 2 ? 10 : 7;
    }
    System.out.println("Scoring now.\nScore: " + score + "\nGame over.");
    //END
  }
}
"#;
const RUNNER: &str = "BlackjackSolitaireRunner.java";

/// Writes a submission with this `runner` and the handout's three other files into `folder`.
fn write_solitaire(marker: &Marker, folder: &str, runner: impl AsRef<[u8]>) {
    marker.write(&format!("{folder}/{RUNNER}"), runner);
    for class in ["Card", "Deck", "BlackjackSolitaire"] {
        marker.write(&format!("{folder}/{class}.java"), format!("// See the @Test methods.\nclass {class} {{}}"));
    }
}

/// Each student's name, verdict, broken rules and mark.
fn outcomes(reports: &[Value]) -> Vec<String> {
    let outcome = |report: &Value| {
        format!("{} {} {}", report["name"].as_str().unwrap(), verdict_and_rules(report), report["mark"])
    };
    reports.iter().map(outcome).collect()
}

#[test]
#[ignore = "needs a JDK"]
fn a_students_own_folder_needs_no_flags_and_is_left_as_it_is() {
    let marker = Marker::new();
    write_solitaire(&marker, "My Project/src", SOLITAIRE);
    marker.write("My Project/src/CardTest.java", "import org.junit.Test; class CardTest { @Test void t() {} }");
    marker.write("My Project/bin/BlackjackSolitaireRunner.class", "stale");
    marker.write("old/Broken.java", "class {");
    let report = marker.reports("solitaire", "").remove(0);
    assert_eq!((&report["verdict"], &report["mark"]), (&json!("pass"), &json!(10)), "{report}");
    assert_eq!((&report["rules"]["build"], &report["rules"]["files"]), (&json!("pass"), &json!("pass")));
    assert_eq!(std::fs::read_dir(marker.path("My Project/src")).unwrap().count(), 5);
}

#[test]
#[ignore = "needs a JDK"]
fn java_is_built_however_it_is_saved_and_started_however_it_reads_or_ends() {
    let marker = Marker::new();
    let with_name = SOLITAIRE.replace("//END", "int a#o; // Jos#");
    write_solitaire(
        &marker,
        "class/a-windows",
        with_name.bytes().map(|byte| if byte == b'#' { 0xf1 } else { byte }).collect::<Vec<_>>(),
    );
    write_solitaire(&marker, "class/b-bom", format!("\u{feff}package my.game;{}", SOLITAIRE.replace('\n', "\r")));
    write_solitaire(&marker, "class/c-utf16", utf16(SOLITAIRE, u16::to_le_bytes));
    write_solitaire(&marker, "class/d-exits", SOLITAIRE.replace("//END", "System.exit(0);"));
    write_solitaire(
        &marker,
        "class/e-raw",
        SOLITAIRE.replace("System.in", "new java.io.FileInputStream(java.io.FileDescriptor.in)"),
    );
    write_solitaire(&marker, "class/f-throws", SOLITAIRE.replace("//END", "deck.get(99);"));
    marker.write("class/g-other/Play.java", SOLITAIRE.replace("BlackjackSolitaireRunner", "Play"));
    marker.write(
        "class/g-other/Main.java",
        "class Main { public static void main(String[] a) { System.out.println(1); } }",
    );
    let reports = marker.reports("solitaire --class class --games 2", "");
    let expected = ["incomplete", "incomplete", "incomplete", "incomplete", "incomplete", "fail crash", "fail files"];
    assert_eq!(reports.iter().map(verdict_and_rules).collect::<Vec<_>>(), expected, "{reports:#?}");
    assert!(reports.iter().all(|report| report["games"] == 2), "{reports:#?}");
    assert!(!reports[5].to_string().contains("GameHost"), "{}", reports[5]);
}

#[test]
#[ignore = "needs a JDK"]
fn a_compile_error_costs_all_marks_unless_the_markers_computer_may_be_its_cause() {
    let marker = Marker::new();
    write_solitaire(&marker, "class/a-typo", SOLITAIRE.replace("//END", "int x"));
    write_solitaire(&marker, "class/b-newer", SOLITAIRE.replace("//END", "deck.future();"));
    marker.write("class/b-newer/pom.xml", "<maven.compiler.release>99</maven.compiler.release>");
    write_solitaire(&marker, "class/c-library", format!("import org.example.Thing;{SOLITAIRE}"));
    marker.write("class/d-other/game.cpp", "");
    let reports = marker.reports("solitaire --class class", "");
    assert_eq!(
        outcomes(&reports),
        ["a-typo fail build 0", "b-newer unread null", "c-library unread null", "d-other unread null"]
    );
    assert_eq!(reports[0]["faults"][0]["message"], "BlackjackSolitaireRunner.java:35: error: ';' expected");
}

#[test]
#[ignore = "needs a JDK"]
fn an_old_copy_is_left_out_and_two_rival_programs_get_no_mark() {
    let marker = Marker::new();
    let wrong = SOLITAIRE.replace("int score = 0", "int score = 1");
    for (folder, runner) in [
        ("a/src", SOLITAIRE),
        ("a/Old 2", &wrong),
        ("b/v1", &wrong),
        ("b/v2", SOLITAIRE),
        ("c/x", SOLITAIRE),
        ("c/y", SOLITAIRE),
    ] {
        write_solitaire(&marker, &format!("class/{folder}"), runner);
    }
    marker.write("class/a/src/Card copy.java", "class Card {}");
    let reports = marker.reports("solitaire --class class --games 2", "");
    assert_eq!(reports.iter().map(verdict_and_rules).collect::<Vec<_>>(), ["incomplete", "unread", "incomplete"]);
    assert!(reports[0]["notes"].to_string().contains("The one in 'src' was checked."), "{}", reports[0]);
    assert_eq!(reports[1]["unread"]["text"], json!(["v1", "v2"]));
}

#[test]
fn without_a_jdk_nobody_is_marked_down() {
    let marker = Marker::new();
    write_solitaire(&marker, "class/ann", SOLITAIRE);
    std::fs::create_dir(marker.path("class/bo")).unwrap();
    marker.write("marks/marks.csv", "earlier marks");
    let mut command = marker.command("solitaire --class class --out marks --json --unconfined", "");
    let reports = program_reports(&Run::from(command.env("PATH", "").env_remove("JAVA_HOME").output().unwrap()));
    assert_eq!(outcomes(&reports), ["ann unread null", "bo fail build 0"]);
    assert_eq!(marker.read("marks/marks.csv"), "earlier marks");
    assert!(reports[0]["unread"]["message"].as_str().unwrap().contains("no JDK"));
}

#[test]
#[ignore = "needs a JDK"]
fn the_tables_demands_on_the_source_are_checked() {
    let marker = Marker::new();
    let starter = [
        (
            "Main",
            "package a3; public class Main { static int scanner; public static void main(String[] a) { System.out.println(1); } }",
        ),
        ("Card", "package a3; class Card { enum Suit { CLUBS } static int template; }"),
        ("Bot", "package a3; class Bot { }"),
    ];
    let file = |folder: &str, class: &str| format!("{folder}/src/main/java/a3/{class}.java");
    for folder in ["starter", "class/a-right", "class/b-static", "class/c-import", "class/d-changed", "class/e-moved"] {
        for (class, text) in starter {
            marker.write(&file(folder, class), text.replace("; ", if folder == "starter" { "; " } else { ";\r\n" }));
        }
    }
    marker.write(&file("class/b-static", "Bot"), "package a3; class Bot { static int wins; static void help() {} }");
    marker.write(&file("class/c-import", "Bot"), "package a3; import org.example.Thing; class Bot { }");
    marker.write(&file("class/d-changed", "Card"), "package a3; class Card { }");
    std::fs::rename(marker.path(&file("class/e-moved", "Bot")), marker.path("class/e-moved/src/Bot.java")).unwrap();
    let results = |report: &Value| {
        ["static-fields", "imports", "starter"].map(|rule| report["rules"][rule].as_str().unwrap()).join(" ")
    };
    let reports = marker.reports("table --class class --starter starter --games 1", "");
    let expected = ["pass pass pass", "fail pass pass", "not-checked fail pass", "pass pass fail", "pass pass fail"];
    assert_eq!(reports.iter().map(results).collect::<Vec<_>>(), expected);
}

#[test]
#[ignore = "needs Python"]
fn a_python_program_is_found_and_python_2_is_our_limit() {
    let marker = Marker::new();
    marker.write("class/a/cards.py", "GREETING = 'Hello from the module'");
    marker.write("class/a/zz.py", "from cards import GREETING\nprint(GREETING)");
    marker.write("class/a/old_game.py", "print(");
    marker.write("class/b/game.py", "print 'Hello'");
    marker.write("class/c/game.py", "print('Hello'");
    let reports = marker.reports("solitaire --class class --games 1", "");
    assert_eq!(reports.iter().map(verdict_and_rules).collect::<Vec<_>>(), ["fail end", "unread", "fail build"]);
    assert_eq!(reports[0]["faults"][0]["example"][0], "Hello from the module");
}
