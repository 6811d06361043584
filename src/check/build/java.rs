//! Compiling a Java submission with plain `javac`, and finding its main class.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use regex_lite::Regex;

use super::tools::Jdk;
use super::versions::choose_folder;
use super::{BuildError, Builder, Language, MAX_STARTUPS, is_in_test_folder, java_errors, rank_as_main, tool_failure};
use crate::check::program::{CommandLine, JAVA_SANDBOX_OPTIONS, JAVA_TEXT_OPTIONS, Startup, game_host};
use crate::check::report::{RuleFault, UnreadReason};
use crate::check::submission::copy::files_in;
use crate::check::submission::{has_extension, name_of, read_text};
use crate::check::text::without_repeats;
use crate::text::quote;
use crate::wording::GameName;

const MAX_SOURCE_FILES: usize = 300;
/// A short run is quickest with only the first of Java's two compilers.
const QUICK_START: &str = "-XX:TieredStopAtLevel=1";
const SIGN_OF_A_TEST: &str = r"(?m)^[^/*\n]*(@(Test|RunWith|ParameterizedTest)|extends TestCase)\b";
/// A program that uses one of these could tell that it shares its process with earlier games, so it gets its own.
const NEEDS_OWN_PROCESS: [&str; 7] = [
    "java/io/FileDescriptor",
    "java/io/Console",
    "java/util/Timer",
    "java/util/concurrent/Executor",
    "java/lang/Runnable",
    "java/awt/",
    "/dev/",
];

/// One `.java` file that is not a test.
struct SourceFile<'a> {
    /// The path from the submission's top folder.
    path: &'a Path,
    package: String,
    has_main: bool,
}

impl<'a> SourceFile<'a> {
    /// The folder in which the folders of the file's package start.
    fn root(&self) -> &'a Path {
        let folder = self.path.parent().unwrap_or(self.path);
        let is_in_its_package = folder.ends_with(self.package.replace('.', "/"));
        let depth = if is_in_its_package { self.package.split_terminator('.').count() } else { 0 };
        folder.ancestors().nth(depth).unwrap_or(folder)
    }
}

/// The main class of the game's handout, without its package.
const fn handouts_main_class(game: GameName) -> &'static str {
    match game {
        GameName::Solitaire => "BlackjackSolitaireRunner",
        GameName::Table => "Main",
    }
}

pub(super) fn build(builder: &Builder<'_>, jdk: &Jdk, notes: &mut Vec<String>) -> Result<Vec<Startup>, BuildError> {
    let io_failure = |error: io::Error| tool_failure(&error.to_string());
    let sources = prepare_sources(builder, notes).map_err(io_failure)?;
    if sources.len() > MAX_SOURCE_FILES {
        let message = format!("The submission has more than the limit of {MAX_SOURCE_FILES} Java files.");
        return Err(BuildError::Limit(UnreadReason::new(message, Vec::new(), "Check only the folder with the game.")));
    }
    let main_file = choose_main_file(&sources, builder, notes)?;

    let mut errors = Vec::new();
    for files in file_sets(&sources, main_file) {
        let command = compile_command(builder, jdk, &files).map_err(io_failure)?;
        match builder.run_tool(command)? {
            (true, _) => return find_startups(builder, jdk, main_file),
            (false, output) => errors.push(output),
        }
    }
    let shortest = errors.into_iter().min_by_key(String::len).unwrap_or_default();
    Err(java_errors::explain(
        &shortest,
        builder,
        jdk,
        &Vec::from_iter(sources.iter().map(|source| source.package.as_str())),
    ))
}

/// The file that most likely starts the game.
fn choose_main_file<'s, 'a>(
    sources: &'s [SourceFile<'a>],
    builder: &Builder<'_>,
    notes: &mut Vec<String>,
) -> Result<&'s SourceFile<'a>, BuildError> {
    let class_of = |source: &SourceFile<'_>| name_of(&source.path.with_extension(""));
    let rank_of = |source: &SourceFile<'_>| (!source.has_main, class_of(source) != handouts_main_class(builder.game));
    let best_rank = sources.iter().map(rank_of).min();
    let candidates: Vec<_> = sources.iter().filter(|source| Some(rank_of(source)) == best_rank).collect();
    let folder = choose_folder(candidates.iter().map(|source| source.root()).collect(), builder.copy, notes)?;
    let in_folder = candidates.into_iter().filter(|source| source.root() == folder);
    in_folder
        .min_by_key(|source| rank_as_main(&class_of(source)))
        .ok_or_else(|| no_main_class("The only Java files are tests."))
}

/// Whether `file` is named as a file manager names a second copy of one of the `others`, as in `Card copy.java`.
fn is_second_copy(file: &Path, others: &[&Path]) -> bool {
    let name = name_of(file);
    name.split_once([' ', '('])
        .is_some_and(|(class, _)| others.contains(&&*file.with_file_name(format!("{class}.java"))))
}

fn no_main_class(message: &str) -> BuildError {
    BuildError::Faults(vec![RuleFault::in_build(message, Vec::new())])
}

/// Finds the sources that are not tests, and saves each again as UTF-8.
fn prepare_sources<'a>(builder: &Builder<'a>, notes: &mut Vec<String>) -> io::Result<Vec<SourceFile<'a>>> {
    let package_line = Regex::new(r"(?m)^\s*package\s+([\w.]+)").expect("the pattern is valid");
    let main_method = Regex::new(r"void\s+main\s*\(").expect("the pattern is valid");
    let sign_of_a_test = Regex::new(SIGN_OF_A_TEST).expect("the pattern is valid");
    let unknown_letters = Regex::new("\u{fffd}+").expect("the pattern is valid");
    let mut sources = Vec::new();
    let files = Language::Java.sources(builder.copy);
    for &path in files.iter().filter(|path| !path.ends_with("module-info.java")) {
        if is_second_copy(path, &files) {
            notes.push(format!("{} is a second copy of a file, and was left out.", quote(&name_of(path))));
            continue;
        }
        let full_path = builder.copy.root.join(path);
        // A letter in an old code page may be part of a name, where Java allows `_` but no replacement character.
        let text = unknown_letters.replace_all(&read_text(&full_path)?, "_").into_owned();
        if !sign_of_a_test.is_match(&text) {
            fs::write(full_path, &text)?;
            let package = package_line.captures(&text).map_or(String::new(), |found| found[1].to_owned());
            sources.push(SourceFile { path, package, has_main: main_method.is_match(&text) });
        }
    }
    // The program itself may be in a folder that is called `test`.
    if sources.iter().any(|source| source.has_main && !is_in_test_folder(source.path)) {
        sources.retain(|source| !is_in_test_folder(source.path));
    }
    Ok(sources)
}

/// The sets of files to try to compile: all of them, then those under the `src` folder of the `main_file`, and then only
/// those beside it. The smaller sets leave out old copies and other homework.
fn file_sets<'a>(sources: &[SourceFile<'a>], main_file: &SourceFile<'_>) -> Vec<Vec<&'a Path>> {
    let main_folder = main_file.path.parent().unwrap_or(Path::new(""));
    let project = main_folder.ancestors().find(|folder| folder.ends_with("src")).unwrap_or(main_folder);
    // Of two files for one class, the one that is nearer to the main file is used.
    let shared_folders = |path: &Path| path.iter().zip(main_folder).take_while(|(own, main)| own == main).count();
    let mut nearest_first: Vec<_> = sources.iter().collect();
    nearest_first.sort_by_key(|source| std::cmp::Reverse(shared_folders(source.path)));
    let mut all: Vec<&SourceFile<'a>> = Vec::new();
    for source in nearest_first {
        if !all.iter().any(|other| other.package == source.package && other.path.file_name() == source.path.file_name())
        {
            all.push(source);
        }
    }
    let those = |fits: &dyn Fn(&Path) -> bool| all.iter().map(|source| source.path).filter(|path| fits(path)).collect();
    without_repeats([
        those(&|_| true),
        those(&|path| path.starts_with(project)),
        those(&|path| path.parent() == Some(main_folder)),
    ])
}

fn java_options() -> impl Iterator<Item = &'static str> {
    JAVA_TEXT_OPTIONS.into_iter().chain(JAVA_SANDBOX_OPTIONS).chain([QUICK_START])
}

/// The compiled classes, and then the libraries that came with the submission. The table's handout allows none.
fn class_path(builder: &Builder<'_>) -> Vec<PathBuf> {
    let jars =
        builder.copy.files.iter().filter(|file| has_extension(file, &["jar"]) && builder.game == GameName::Solitaire);
    let libraries = jars.filter(|jar| jar.parent().is_some_and(|folder| name_of(folder).starts_with("lib"))).cloned();
    [builder.class_folder()].into_iter().chain(libraries).collect()
}

/// The command that compiles `files`, together with the game host, into an empty folder of classes.
fn compile_command(builder: &Builder<'_>, jdk: &Jdk, files: &[&Path]) -> io::Result<CommandLine> {
    let classes = builder.class_folder();
    fs::remove_dir_all(&classes).ok();
    fs::create_dir(&classes)?;
    let host = builder.copy.home.path().join("GameHost.java");
    fs::write(&host, game_host::SOURCE)?;

    let mut arguments: Vec<OsString> = java_options().map(|option| format!("-J{option}").into()).collect();
    // An annotation processor would run a student's code, and strings that are joined inline load sooner.
    arguments.extend(["-proc:none", "-XDstringConcat=inline", "-nowarn", "-encoding", "UTF-8"].map(OsString::from));
    arguments.extend(["-cp".into(), env::join_paths(class_path(builder)).map_err(io::Error::other)?]);
    arguments.extend(["-d".into(), classes.into(), host.into()]);
    arguments.extend(files.iter().map(|file| Path::new(".").join(file).into()));
    Ok(CommandLine::Direct { program: jdk.program("javac").into(), arguments })
}

/// The full name and the file of each class that was compiled from the submission into the folder `classes`.
pub(in crate::check) fn class_names(classes: &Path) -> Vec<(String, PathBuf)> {
    let full_name =
        |file: &Path| Vec::from_iter(file.with_extension("").iter().map(|part| part.to_string_lossy())).join(".");
    let all = files_in(classes).into_iter().map(|file| (full_name(&file), classes.join(file)));
    all.filter(|(name, _)| !name.starts_with(game_host::CLASS_NAME)).collect()
}

/// The ways of starting the compiled program. If the class that the handout names has a `main`, it is the only one.
fn find_startups(builder: &Builder<'_>, jdk: &Jdk, main_file: &SourceFile<'_>) -> Result<Vec<Startup>, BuildError> {
    // A class file holds each name that it uses as text, after its length.
    let read_class = |(name, file): (String, PathBuf)| {
        (name, String::from_utf8_lossy(&fs::read(file).unwrap_or_default()).into_owned())
    };
    let classes: Vec<_> = class_names(&builder.class_folder()).into_iter().map(read_class).collect();
    let any_class_has = |text: &str| classes.iter().any(|(_, contents)| contents.contains(text));
    let starts_a_thread = any_class_has("java/lang/Thread") && any_class_has("\0\x05start");
    let can_share_a_process = !starts_a_thread && !NEEDS_OWN_PROCESS.iter().any(|name| any_class_has(name));

    let mut mains: Vec<_> =
        classes.iter().filter(|(_, contents)| contents.contains("\0\x04main")).map(|(name, _)| name).collect();
    let short_name = |name: &'_ str| name.rsplit('.').next().unwrap_or_default().to_owned();
    let is_handouts = |name: &&String| short_name(name) == handouts_main_class(builder.game);
    if mains.iter().any(is_handouts) {
        mains.retain(is_handouts);
    }
    mains.sort_by_key(|name| (!name.starts_with(&main_file.package), rank_as_main(&short_name(name))));
    if mains.is_empty() {
        return Err(no_main_class("No class has a `main` method."));
    }

    let class_path = class_path(builder);
    let joined_class_path = env::join_paths(&class_path).map_err(|error| tool_failure(&error.to_string()))?;
    let java_with = |last_arguments: Vec<OsString>| {
        let options = java_options().map(OsString::from).chain(["-cp".into(), joined_class_path.clone()]);
        CommandLine::Direct { program: jdk.program("java").into(), arguments: options.chain(last_arguments).collect() }
    };
    let startup = |main: &String| {
        let host_arguments =
            [game_host::CLASS_NAME.into(), main.into()].into_iter().chain(class_path.iter().map(OsString::from));
        Startup {
            line: java_with(vec![main.into()]),
            host: can_share_a_process.then(|| java_with(host_arguments.collect())),
        }
    };
    Ok(mains.into_iter().take(MAX_STARTUPS).map(startup).collect())
}
