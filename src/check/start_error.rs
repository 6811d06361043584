//! Telling a command that started no program from a program that crashed at once.

use super::program::ProgramExit;
use super::report::UnreadReason;
use super::text::{excerpt, is_not_blank};

const CHECK_THE_COMMAND: &str = "Check the spelling of the command in --exec, and that it is installed and may be run.";

/// What shells, Java, Python and Node.js say when they cannot load a program, each with the advice for the user. Java
/// translates its sentences, but never the name of an exception.
const START_ERRORS: [(&[&str], &str); 5] = [
    (
        &["Permission denied", "Operation not permitted"],
        "It was refused a file or the network. If it needs to read a file of yours, name that with --allow.",
    ),
    (&["UnsupportedClassVersionError"], "The classes are for a newer Java. Compile them again, with this computer's."),
    (
        &["ClassNotFoundException", "NoClassDefFoundError", "Could not find or load main class"],
        "Java cannot find a class. Check its name, its package and the class path, and that it has been compiled.",
    ),
    (&["Main method not found"], "That class has no `main` method. Name the class that starts the game."),
    (
        &[
            "No such file",
            "can't cd",
            "can't open file",
            "cannot open",
            "Unable to access jarfile",
            "No module named",
            "Cannot find module",
        ],
        "A file is missing. Check its name, and that the command is run in the folder that has it.",
    ),
];

/// Why a command that ended before its first question started no program, or `None` if it did start one.
pub(super) fn explain_start_error(exit: &ProgramExit, output: &str) -> Option<UnreadReason> {
    let known_error = START_ERRORS.iter().find(|(phrases, _)| phrases.iter().any(|phrase| output.contains(phrase)));
    let advice = match known_error {
        _ if exit.could_not_start => CHECK_THE_COMMAND,
        Some((_, advice)) if !exit.is_success => advice,
        _ if exit.is_success && !is_not_blank(output) => {
            "The command printed nothing. Check that it starts the game, and does not only compile it."
        }
        _ => return None,
    };
    Some(UnreadReason::new(format!("The command started no game ({}).", exit.status), excerpt(output), advice))
}
