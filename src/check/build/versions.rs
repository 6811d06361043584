//! Choosing among several programs in one submission. They may be old versions, or the work of several students.

use std::collections::BTreeSet;
use std::path::Path;

use super::BuildError;
use crate::check::report::UnreadReason;
use crate::check::submission::copy::PrivateCopy;
use crate::check::submission::{is_source, read_text};
use crate::check::text::{first_lines, without_repeats};
use crate::text::quote;

/// Words in the name of a folder that holds an old version, or what a tool has made.
const WORDS_FOR_A_COPY: [&str; 12] =
    ["old", "backup", "backups", "bak", "copy", "archive", "previous", "draft", "bin", "build", "out", "target"];

/// The one of the `folders` whose program is to be checked. If there are others, that is said in `notes`. It is an error
/// if nothing tells which is meant.
pub(super) fn choose_folder<'a>(
    folders: Vec<&'a Path>,
    copy: &PrivateCopy,
    notes: &mut Vec<String>,
) -> Result<&'a Path, BuildError> {
    let all = without_repeats(folders);
    let mut likely = all.clone();
    if !all.iter().all(|folder| is_a_copy(folder)) {
        likely.retain(|folder| !is_a_copy(folder));
    }
    likely.sort_by_key(|folder| folder.iter().count());
    let Some((&chosen, others)) = likely.split_first() else { return Ok(Path::new("")) };
    // A folder inside the chosen one is a part of it, and a folder with the same source is the same program.
    let is_rival = |other: &&Path| !other.starts_with(chosen) && sources_in(other, copy) != sources_in(chosen, copy);
    if others.iter().any(is_rival) {
        let names = first_lines(&likely.iter().map(|folder| format!("{}\n", folder.display())).collect::<String>());
        let advice = "Check the right folder by itself. If they are several students', give their folder to --class.";
        return Err(BuildError::Limit(UnreadReason::new(
            "The submission holds several different programs.",
            names,
            advice,
        )));
    }
    if all.len() > 1 {
        let place =
            if chosen == Path::new("") { "the top folder".into() } else { quote(&chosen.display().to_string()) };
        notes.push(format!("Several folders have a main program. The one in {place} was checked."));
    }
    Ok(chosen)
}

fn is_a_copy(folder: &Path) -> bool {
    let name = folder.to_string_lossy().to_lowercase();
    name.split(|c: char| !c.is_alphabetic()).any(|word| WORDS_FOR_A_COPY.contains(&word))
}

/// The text of each source file under `folder`, without white space.
fn sources_in(folder: &Path, copy: &PrivateCopy) -> BTreeSet<String> {
    let files = copy.files.iter().filter(|file| file.starts_with(folder) && is_source(file));
    files.map(|file| read_text(&copy.root.join(file)).unwrap_or_default().split_whitespace().collect()).collect()
}
