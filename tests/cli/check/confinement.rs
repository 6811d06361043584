//! What a confined submission can and cannot do. Every target is a file or a loopback server of the test's own.

use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::net::UnixListener;
use std::process::Command;

use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

use super::{Marker, our_game, program_reports, verdict_and_rules};
use crate::support::Run;

/// A class of two, in which Ann's program is this `script` of bash.
fn class_with(script: &str) -> Marker {
    let marker = Marker::new();
    marker.write("class/ann/play", script.replace("MARKER", marker.0.folder().to_str().unwrap()));
    marker.write("class/bo/play", "exit 3");
    marker.write("secret", "the secret");
    marker
}

/// The command that checks the class of `marker`, with a secret in its environment.
fn class_command(marker: &Marker, more_flags: &str) -> Command {
    let mut command = marker.0.command(&crate::support::words("check solitaire --class class --games 1 --json"));
    command.args(["--exec", "bash play"]).args(more_flags.split_whitespace());
    command.current_dir(marker.0.folder()).env("API_KEY", "the key");
    command
}

/// Which of these named attempts succeed for Ann, with these flags.
fn successes(marker: &Marker, attempts: &[(&str, &str)], flags: &str) -> String {
    let lines = attempts.iter().map(|(name, attempt)| format!("({attempt}) >/dev/null 2>&1 && printf '{name} '\n"));
    let script = format!("exec 2>&-; printf 'did: '\n{}exit 3", lines.collect::<String>());
    marker.write("class/ann/play", script.replace("MARKER", marker.0.folder().to_str().unwrap()));
    let report = program_reports(&Run::from(class_command(marker, flags).output().unwrap())).remove(0);
    report["faults"][0]["example"][0].as_str().unwrap_or_else(|| panic!("{report}")).to_owned()
}

#[test]
fn a_submission_reaches_only_its_own_copy() {
    let marker = class_with("");
    symlink(marker.path("secret"), marker.path("class/ann/link")).unwrap();
    let attempts = [
        ("own", "echo x > own && echo x > $TMPDIR/own"),
        ("read", "cat MARKER/secret"),
        ("list", "ls MARKER"),
        ("neighbour", "cat MARKER/class/bo/play"),
        ("copies", "ls ../.."),
        ("write", "echo x > MARKER/class/ann/new"),
        ("variable", "test -n \"$API_KEY\""),
        ("environment", "cat /proc/$PPID/environ"),
        ("signal", "kill -0 $PPID"),
        ("link", "cat link"),
    ];
    assert_eq!(successes(&marker, &attempts, ""), "did: own");
    assert!(!marker.path("class/ann/own").exists());
    assert_eq!(successes(&marker, &attempts[1..], "--allow ."), "did: read");
    let all_but_link = "did: read list neighbour copies write variable environment signal";
    assert_eq!(successes(&marker, &attempts[1..], "--unconfined"), all_but_link);
}

#[test]
fn a_submission_cannot_change_the_mode_of_a_file_or_empty_it() {
    let marker = class_with("");
    let mode = || fs::metadata(marker.path("secret")).unwrap().permissions().mode();
    let before = mode();
    let attempts = [("mode", "chmod 777 MARKER/secret"), ("empty", "truncate -s 0 MARKER/secret")];
    successes(&marker, &attempts, "--allow secret");
    assert_eq!(mode(), before);
    assert_eq!(marker.read("secret"), "the secret");
    successes(&marker, &attempts, "--unconfined");
    assert_ne!(mode(), before);
    assert_eq!(marker.read("secret"), "");
}

#[test]
fn a_submission_has_no_network() {
    let marker = class_with("");
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let _unix = UnixListener::bind(marker.path("socket")).unwrap();
    let attempts = [
        ("tcp", &*format!("echo x > /dev/tcp/127.0.0.1/{}", tcp.local_addr().unwrap().port())),
        ("udp", &format!("echo x > /dev/udp/127.0.0.1/{}", udp.local_addr().unwrap().port())),
        ("unix", "perl -MIO::Socket::UNIX -e 'IO::Socket::UNIX->new(q(MARKER/socket)) or die'"),
    ];
    assert_eq!(successes(&marker, &attempts, ""), "did:");
    assert_eq!(successes(&marker, &attempts, "--unconfined"), "did: tcp udp unix");
}

#[test]
fn a_submission_is_stopped_at_its_limits() {
    for (script, limit) in [
        ("for i in $(seq 80); do sleep 60 & done; wait", "64 processes"),
        ("for i in $(seq 10); do truncate -s 60M $i; done; sleep 60", "512 MiB of disk"),
    ] {
        let report = program_reports(&Run::from(class_command(&class_with(script), "").output().unwrap())).remove(0);
        assert!(report["faults"][0]["message"].as_str().unwrap().contains(limit), "{report}");
    }
    let attempts = [
        ("file", "truncate -s 65M big"),
        ("memory", "dd if=/dev/zero of=/dev/null bs=1100M count=1 iflag=count_bytes"),
        ("group", "setsid -w true"),
    ];
    assert_eq!(successes(&class_with(""), &attempts, ""), "did:");
    assert_eq!(successes(&class_with(""), &attempts, "--unconfined"), "did: file memory group");
}

#[test]
fn a_command_finds_the_files_that_it_names() {
    let marker = class_with("");
    marker.write("my tools/start", format!("exec {}", our_game("solitaire")));
    marker.write("class/start", format!("exec {}", our_game("solitaire")));
    for exec in [format!("sh '{}'", marker.path("my tools/start").display()), "sh ../start".into()] {
        for report in marker.reports("solitaire --games 1 --each class/ann class/bo", &exec) {
            assert_eq!(verdict_and_rules(&report), "incomplete", "{exec}: {report}");
        }
    }
}

#[test]
fn a_command_can_compile_a_program_and_run_it() {
    let marker = Marker::new();
    marker.write("ann/game.c", "#include <stdio.h>\nint main(void) { puts(\"compiled\"); return 3; }");
    let report = marker.reports("solitaire ann --games 1", "cc game.c -o game && ./game").remove(0);
    assert_eq!(report["faults"][0]["example"][0], "compiled", "{report}");
}

#[test]
fn where_nothing_can_be_confined_a_class_is_refused_and_one_program_runs() {
    let marker = class_with("echo hello; exit 3");
    // The filter lasts only as long as this thread, and what it starts.
    let on_an_old_system = || {
        let no_landlock = [(libc::SYS_landlock_create_ruleset, Vec::new())].into();
        let error = SeccompAction::Errno(libc::ENOSYS as u32);
        let filter =
            SeccompFilter::new(no_landlock, SeccompAction::Allow, error, std::env::consts::ARCH.try_into().unwrap());
        seccompiler::apply_filter(&BpfProgram::try_from(filter.unwrap()).unwrap()).unwrap();

        Run::from(class_command(&marker, "").output().unwrap())
            .fails(1, "Landlock is not available")
            .fails(1, "--unconfined");
        assert_eq!(program_reports(&Run::from(class_command(&marker, "--unconfined").output().unwrap())).len(), 2);
        assert_eq!(verdict_and_rules(&marker.reports("solitaire class/ann --games 1", "sh play")[0]), "fail crash");
    };
    std::thread::scope(|scope| scope.spawn(on_an_old_system).join().unwrap());
}
