//! Finding the main file of a Python program, and checking its syntax.

use std::ffi::OsString;
use std::path::Path;

use super::tools::Python;
use super::versions::choose_folder;
use super::{BuildError, Builder, Language, MAX_STARTUPS, is_in_test_folder, rank_as_main, tool_failure};
use crate::check::program::{CommandLine, Startup};
use crate::check::report::{RuleFault, UnreadReason};
use crate::check::submission::{name_of, read_text};
use crate::check::text::first_lines;

/// Compiles one file without running it, and prints only the error.
const SYNTAX_CHECK: &str =
    "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";
const SIGNS_OF_PYTHON_2: [&str; 4] = ["raw_input(", "xrange(", "print \"", "print '"];

pub(super) fn build(
    builder: &Builder<'_>,
    python: &Python,
    notes: &mut Vec<String>,
) -> Result<Vec<Startup>, BuildError> {
    let mut files = Language::Python.sources(builder.copy);
    let texts: Vec<_> = files.iter().map(|file| read_text(&builder.copy.root.join(file)).unwrap_or_default()).collect();
    let is_python_2 =
        |line: &str| SIGNS_OF_PYTHON_2.iter().any(|sign| line.split('#').next().unwrap_or_default().contains(sign));
    let imports = texts
        .iter()
        .flat_map(|text| text.lines())
        .filter(|line| line.starts_with("import ") || line.starts_with("from "));
    let imported: Vec<_> = imports.flat_map(|line| line.split([' ', ',', '.'])).collect();
    let asks = |text: &String| text.contains("input(") || text.contains("stdin");
    let asking_files: Vec<_> = files.iter().zip(&texts).filter(|(_, text)| asks(text)).map(|(&file, _)| file).collect();
    let module_of = |file: &Path| name_of(&file.with_extension(""));
    let is_a_part = |file: &Path| is_in_test_folder(file) || imported.contains(&module_of(file).as_str());
    if !files.iter().all(|file| is_a_part(file)) {
        files.retain(|file| !is_a_part(file));
    }
    // A folder in which nothing asks a question holds only tools.
    let folders = files.iter().filter_map(|file| file.parent());
    let folders = folders.filter(|folder| asking_files.iter().any(|file| file.starts_with(folder))).collect();
    let folder = choose_folder(folders, builder.copy, notes)?;
    files.sort_by_cached_key(|file| (file.parent() != Some(folder), rank_as_main(&module_of(file))));
    files.truncate(MAX_STARTUPS);

    let python_with = |options: &[&str], file: &Path| {
        let arguments = options.iter().map(OsString::from).chain([Path::new(".").join(file).into()]).collect();
        CommandLine::Direct { program: python.program.clone().into(), arguments }
    };
    let mut startups = Vec::new();
    let mut errors = Vec::new();
    for file in files {
        match builder.run_tool(python_with(&["-I", "-c", SYNTAX_CHECK], file))? {
            (true, _) => startups.push(Startup::of(python_with(&["-B", "-u"], file))),
            (false, error) => errors.push(error),
        }
    }
    let compiles = !startups.is_empty();
    let output = errors.into_iter().next().unwrap_or_default();
    let has_python_2_input = texts.iter().any(|text| text.contains("raw_input(") && !text.contains("raw_input ="));
    if has_python_2_input || (!compiles && texts.iter().flat_map(|text| text.lines()).any(is_python_2)) {
        let advice = "Check it with --exec and a Python 2.";
        return Err(BuildError::Limit(UnreadReason::new("The program is in Python 2.", first_lines(&output), advice)));
    }
    match output.lines().rfind(|line| line.contains("Error: ")) {
        _ if compiles => Ok(startups),
        Some(error) if output.contains("File \"./") || output.contains("File \".\\") => {
            Err(BuildError::Faults(vec![RuleFault::in_build(error, first_lines(&output))]))
        }
        _ => Err(tool_failure(&output)),
    }
}
