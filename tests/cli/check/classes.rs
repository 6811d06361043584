//! Finding the students in each course site's download.

use serde_json::Value;

use super::{Marker, zip_of};

/// A command that fails, after printing the names and the contents of a submission's files on one line.
const LIST_FILES: &str = "grep -r '' . | sort | cut -c3- | xargs; exit 3";

/// Each student of a download with these `files`, as `name|id|files`, and then each stray file. The download is checked
/// both as a zip and as a folder, which have to agree.
fn students_in(files: &[(&str, &[u8])]) -> Vec<String> {
    let marker = Marker::new();
    marker.write("download.zip", zip_of(files));
    for (name, contents) in files {
        marker.write(&format!("download/{name}"), contents);
    }
    let [zipped, unpacked] = ["download.zip", "download"].map(|download| {
        let run = marker.check(&format!("solitaire --games 1 --json --class {download}"), LIST_FILES);
        let json: Value = serde_json::from_str(&run.out).unwrap_or_else(|_| panic!("{run:?}"));
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let row = |program: &Value| {
            let found =
                [&program["faults"][0]["example"][0], &program["faults"][0]["message"], &program["unread"]["message"]];
            let found = text(found.into_iter().find(|value| value.is_string()).unwrap());
            format!(
                "{}|{}|{found}{}",
                text(&program["name"]),
                text(&program["id"]),
                if program["late"] == true { "|late" } else { "" }
            )
        };
        let strays = json["stray_files"].as_array().unwrap().iter().map(text);
        json["programs"].as_array().unwrap().iter().map(row).chain(strays).collect::<Vec<_>>()
    });
    assert_eq!(zipped, unpacked);
    zipped
}

#[test]
fn canvas_files_get_back_their_own_names() {
    let project = zip_of(&[("Project/src/Card.java", b"z"), ("__MACOSX/Project/._Card.java", b"junk")]);
    let students = students_in(&[
        ("leeann_101_9001_Card.java", b"old"),
        ("leeann_101_9010_Card-1.java", b"new"),
        ("leeann_101_9002_my_2_Deck.java", b"a"),
        ("leeann_102_9003_Card.java", b"b"),
        ("de_la_cruzbo_LATE_103_9000_work.zip", &zip_of(&[("Old.java", b"old")])),
        ("de_la_cruzbo_LATE_103_9004_work-1.zip", &project),
        ("LATE_anon_x7Kp2_9005_Card-2.java", b"c"),
        ("ngcy_104_link.html", b"link"),
        ("notes.txt", b""),
    ]);
    let expected = [
        "anon_x7Kp2|anon_x7Kp2|Card.java:c|late",
        "de_la_cruzbo|103|src/Card.java:z|late",
        "leeann|101|Card.java:new my_2_Deck.java:a",
        "leeann|102|Card.java:b",
        "ngcy|104|A text or a link was handed in, and no file.",
        "notes.txt",
    ];
    assert_eq!(students, expected);
}

#[test]
fn moodle_has_folders_or_flat_files() {
    let students = students_in(&[
        ("Ann Lée_11_assignsubmission_file/Card.java", b"a"),
        ("Ann Lée_11_assignsubmission_onlinetext/onlinetext.html", b"hello"),
        ("Group 2_12_assignsubmission_file_/src/Card.java", b"b"),
        ("participant_13_assignsubmission_file_Card.java", b"c"),
        ("participant_13_assignsubmission_file_Deck.java", b"d"),
        (". Solo_15_assignsubmission_file/Card.java", b"f"),
        ("participant_14_assignsubmission_file_Card.java", b"e"),
    ]);
    let expected = [
        ". Solo|15|Card.java:f",
        "Ann Lée|11|Card.java:a",
        "Group 2|12|src/Card.java:b",
        "participant|13|Card.java:c Deck.java:d",
        "participant|14|Card.java:e",
    ];
    assert_eq!(students, expected);
}

#[test]
fn blackboard_gives_the_last_attempt_and_a_row_to_a_student_with_no_files() {
    let students = students_in(&[
        ("HW_3_a_lee_attempt_2026-03-01-10-00-00.txt", b"Name: Ann Lee (a_lee)\r\nAssignment: HW 3"),
        ("HW_3_a_lee_attempt_2026-03-01-10-00-00_Card.java", b"old"),
        ("HW_3_a_lee_attempt_2026-03-02-09-00-00_Card.java", b"new"),
        ("HW_3_007_attempt_2026-03-01-11-00-00_my_Card.java", b"b"),
        ("HW_3_cng_attempt_2026-03-01-12-00-00.txt", b"Name: Cy Ng (cng)"),
    ]);
    assert_eq!(students, ["007|007|my_Card.java:b", "Ann Lee|a_lee|Card.java:new", "Cy Ng|cng|No file was handed in."]);
}

#[test]
fn gradescope_gives_a_row_to_each_member_of_a_group() {
    let metadata = "---\nsubmission_1:\n  :submitters:\n  - :name: Ann Lee\n    :sid: '0012'\n    :email: a@example.org\n  \
        - :name: \"Bo: Jr\"\n    :sid: 34\n  :created_at: 2026-03-01 10:00:00.000000000 Z\n\
        submission_2:\n  :submitters:\n  - :name: Cy Ng\n    :sid:\n";
    let students = students_in(&[
        ("export/submission_metadata.yml", metadata.as_bytes()),
        ("export/submission_1/Card.java", b"a"),
        ("export/submission_3/Card.java", b"b"),
    ]);
    let expected = [
        "Ann Lee|0012|Card.java:a",
        "Bo: Jr|34|Card.java:a",
        "Cy Ng||No file was handed in.",
        "submission_3||Card.java:b",
    ];
    assert_eq!(students, expected);
}

#[test]
fn github_classroom_gives_each_login() {
    let students = students_in(&[
        ("hw-3-submissions/hw-3-ann-lee/Card.java", b"a"),
        ("hw-3-submissions/hw-3-ann-lee/.git/config", b"junk"),
        ("hw-3-submissions/hw-3-bo/Card.java", b"b"),
    ]);
    assert_eq!(students, ["ann-lee|ann-lee|Card.java:a", "bo|bo|Card.java:b"]);
}

#[test]
fn plain_folders_and_zips_are_never_merged_or_dropped() {
    let work = zip_of(&[("inner.zip", &zip_of(&[("hw\\Card.java", b"z")]))]);
    let students =
        students_in(&[("ann/Card.java", b"a"), ("ann.zip", &work), ("bo.zip", b"no zip"), ("list.csv", b"")]);
    assert_eq!(students[..2], ["ann||Card.java:a", "ann.zip||Card.java:z"]);
    assert!(
        students[2].starts_with("bo||The submission could not be copied: 'bo.zip': it is not a zip"),
        "{students:?}"
    );
    assert_eq!(students[3], "list.csv");
    let numbered = students_in(&[("hw_3_2026_ann.zip", &work), ("hw_3_2026_bo.zip", &work)]);
    assert_eq!(numbered, ["hw_3_2026_ann||Card.java:z", "hw_3_2026_bo||Card.java:z"]);
    let mixed = students_in(&[("hw_3_2026_ann.zip", &work), ("hw_3_2026_bo.zip", &work), ("HW_3_2026_cy.zip", &work)]);
    assert_eq!(mixed.len(), 3);
    let mostly_folders =
        students_in(&[("ann/a", b"a"), ("bo/a", b"a"), ("cy_2026_03_hw.zip", &work), ("di_2026_04_hw.zip", &work)]);
    assert_eq!(mostly_folders[0], "ann||a:a");
    assert_eq!(students_in(&[("class/ann/src/Card.java", b"a")]), ["ann||src/Card.java:a"]);
}

#[test]
fn one_program_and_a_class_are_told_apart() {
    let marker = Marker::new();
    marker.write("mine/src/Card.java", "");
    marker.check("solitaire --class mine", "").fails(1, "leave out --class");
    marker.write("all.zip", zip_of(&[("ann_1_10_Card.java", b""), ("bo_2_11_Card.java", b"")]));
    assert_eq!(marker.reports("solitaire all.zip", "")[0]["unread"]["advice"], "Give it to --class.");
    marker.check("solitaire --class nothing.zip", "").fails(2, "does not exist");
}

#[test]
fn an_archive_writes_nothing_outside_its_folder_and_has_a_limit() {
    let marker = Marker::new();
    let outside = marker.path("outside").display().to_string();
    let escaping = zip_of(&[("../../outside", b"x"), (&outside, b"x"), ("..\\outside", b"x"), ("Card.java", b"a")]);
    let names: Vec<_> = (0..20_001).map(|number| number.to_string()).collect();
    let many = zip_of(&names.iter().map(|name| (name.as_str(), &b""[..])).collect::<Vec<_>>());
    marker.write("class.zip", zip_of(&[("ann.zip", &escaping), ("bo.zip", &many), ("../outside", b"x")]));
    marker.write("temp/.keep", "");

    let mut command = marker.command("solitaire --games 1 --json --class class.zip", LIST_FILES);
    let run = crate::support::Run::from(command.env("TMPDIR", marker.path("temp")).output().unwrap());
    let reports = super::program_reports(&run);
    assert_eq!(reports[0]["faults"][0]["example"][0], "Card.java:a");
    assert_eq!(reports[0]["notes"].to_string().matches("was left out").count(), 3, "{}", reports[0]);
    assert!(reports[1]["unread"]["message"].as_str().unwrap().contains("20000 files"), "{}", reports[1]);
    assert_eq!(reports[1]["mark"], Value::Null);
    assert!(run.err.contains("'../outside' is not part of any student's submission"), "{run:?}");
    assert!(!marker.path("outside").exists());
    assert_eq!(std::fs::read_dir(marker.path("temp")).unwrap().count(), 1);
}
