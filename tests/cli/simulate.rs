use serde_json::json;

use crate::support::{User, run, utf16, words};

#[test]
fn the_report_for_people() {
    let out = run(&words("simulate table --player random --player low-risk --player LR --games 200"), "").ok();
    insta::assert_snapshot!(out.split("Took ").next().unwrap());
}

#[test]
fn the_json_report_agrees_with_the_csv_file() {
    let user = User::new();
    let file = user.folder().join("games.csv");
    let args = words("simulate solitaire --player greedy --player random --games 50 --seed 7 --json --csv");
    let report = user.run(&[&args[..], &[file.to_str().unwrap()]].concat(), "").json();
    assert_eq!(report["game"], "solitaire");
    assert_eq!(report["games"], 50);
    assert_eq!(report["seed"], 7);
    assert_eq!(report["differences"][0]["better"], 0);

    let csv = std::fs::read_to_string(file).unwrap();
    assert!(csv.starts_with("deal,greedy,random\n"));
    let rows: Vec<Vec<f64>> =
        csv.lines().skip(1).map(|row| row.split(',').map(|n| n.parse().unwrap()).collect()).collect();
    assert!(rows.iter().map(|row| row[0]).eq((7..57).map(f64::from)));
    let random = &report["players"][1];
    let mean_in_csv = rows.iter().map(|row| row[2]).sum::<f64>() / 50.0;
    assert!((mean_in_csv - random["mean"].as_f64().unwrap()).abs() < 1e-9);
    // `max_by` gives the last of equal rows, and the report names the first, so the rows are reversed.
    let best = rows.iter().rev().max_by(|a, b| a[2].total_cmp(&b[2])).unwrap();
    assert_eq!(random["best"], json!({ "deal": best[0] as u64, "result": best[2] }));
}

#[test]
fn rows_are_added_to_a_csv_file_in_the_style_that_a_spreadsheet_gave_it() {
    let user = User::new();
    let file = user.folder().join("games.csv");
    let append = |before: &[u8], seed: &str| {
        std::fs::write(&file, before).unwrap();
        let args = words("simulate solitaire --player greedy --games 1 --append --csv");
        user.run(&[&args[..], &[file.to_str().unwrap(), "--seed", seed]].concat(), "")
    };
    append(b"deal,greedy\n", "2").ok();
    let score = std::fs::read_to_string(&file).unwrap().replace("deal,greedy\n2,", "").trim_end().to_owned();
    for (before, added) in [
        ("\u{feff}deal;greedy\r\n1;40\r\n", "2;#\r\n"),
        ("deal;greedy;;mean\r\n1;40;;40,0", "\r\n2;#;;\r\n"),
        ("deal,greedy,note\n1,40,lucky\n", "2,#,\n"),
        ("sep=;\n\"Deal\";\"greedy\"\n1,0;40\n", "2;#\n"),
        ("deal\tgreedy\r1\t40\r", "2\t#\r"),
    ] {
        let after = before.to_owned() + &added.replace('#', &score);
        let encodings: [fn(&str) -> Vec<u8>; 2] =
            [|text| text.into(), |text| utf16(text.trim_start_matches('\u{feff}'), u16::to_le_bytes)];
        for encode in encodings {
            append(&encode(before), "1").fails(1, "already has deal 1");
            append(&encode(before), "2").ok();
            assert_eq!(std::fs::read(&file).unwrap(), encode(&after), "{before:?}");
        }
    }
    append(b"deal;greedy;random\n1;40;11\n", "2").fails(1, "its header is not `deal,greedy`");
    append(b"deal;greedy;above 30\n1;40;10\n", "2").ok();
}

#[test]
fn bad_settings_are_refused_before_anything_runs() {
    for (args, cause) in [
        ("solitaire", "--player"),
        ("solitaire --player low-risk", "use random, greedy"),
        ("table --player greedy", "use random, low-risk"),
        ("table --player random --games 0", "number of games"),
        ("table --player random --rounds 0", "number of rounds"),
        ("table --player random --threads 100000", "number of threads"),
        ("table --player random --timeout nan", "seconds"),
        ("table --player random --seed 9007199254740991 --games 2", "past the last deal"),
    ] {
        run(&words(&format!("simulate {args}")), "").fails(2, cause);
    }
    run(&words("simulate table --player random --csv no/such/folder.csv"), "").fails(1, "cannot write no/such");
}
