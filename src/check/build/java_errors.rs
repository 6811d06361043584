//! Deciding whose fault it is that `javac` refused a submission.

use regex_lite::Regex;

use super::tools::Jdk;
use super::{BuildError, Builder, tool_failure};
use crate::check::report::{Rule, RuleFault, UnreadReason};
use crate::check::submission::{name_of, read_text};
use crate::check::text::first_lines;
use crate::wording::GameName;

/// An older JDK reports much of today's Java as plain syntax errors.
const MIN_TRUSTED_VERSION: u32 = 17;
/// What an older `javac` says about the Java of each version.
const SIGNS_OF_NEWER_JAVA: [(u32, &str); 3] = [
    (21, r"symbol: +method (getFirst|getLast|addFirst|addLast|removeFirst|removeLast|reversed|clamp|repeat)\("),
    (21, r"preview feature|case \w+\(\w+ \w+|instanceof \w+\(\w+ \w+"),
    (25, r"preview feature|'_' is a keyword|symbol: +variable IO\b|expected\s+void main\("),
];
/// The files in which Maven, Gradle and the IDEs name a project's version of Java.
const PROJECT_FILES: [&str; 4] = ["pom.xml", "build.gradle", ".classpath", "misc.xml"];
const PROJECT_VERSION: &str = r"(?:source>|release>|JavaSE-|JDK_|VERSION_|LanguageVersion\.of\()(\d\d)\b";

/// The error for a submission about which `javac` printed this `output`.
pub(super) fn explain(output: &str, builder: &Builder<'_>, jdk: &Jdk, own_packages: &[&str]) -> BuildError {
    let output = &output.replace("\n./", "\n").replace("\n.\\", "\n");
    let output = output.trim_start_matches("./").trim_start_matches(".\\");
    let Some(first_error) = output.lines().find(|line| line.contains(": error: ")) else { return tool_failure(output) };
    let limit =
        |message: String, advice: &str| BuildError::Limit(UnreadReason::new(message, first_lines(output), advice));
    // A letter of an old code page has become `_`, and its second byte may be left over.
    if Regex::new(r"unclosed character literal\s+.*'_.'").expect("the pattern is valid").is_match(output) {
        return limit("The source is in an old code page, which could not be read.".into(), "Save it as UTF-8.");
    }
    if let Some(needed) = version_needed(output, builder).find(|&needed| needed > jdk.version) {
        let message =
            format!("The program does not compile with this computer's JDK {}, and may need {needed}.", jdk.version);
        return limit(message, "Install a newer JDK, or point JAVA_HOME at one. Then run the check again.");
    }
    let mut faults = vec![RuleFault::in_build(first_error, first_lines(output))];
    match (missing_library(output, own_packages), builder.game) {
        (Some(package), GameName::Solitaire) => {
            let message = format!("The program needs the library {package}, which did not come with it.");
            return limit(message, "Check it with --exec, and a command that builds it with that library.");
        }
        (Some(package), GameName::Table) => {
            let message = format!("The program imports {package}, which is no part of the JDK.");
            faults.push(RuleFault::in_source(Rule::Imports, "All imports are from the JDK.", message, Vec::new()));
        }
        (None, _) => {}
    }
    BuildError::Faults(faults)
}

/// Versions of Java that the submission may need, going by the compiler's `output` and the project's own files.
fn version_needed(output: &str, builder: &Builder<'_>) -> impl Iterator<Item = u32> {
    let pattern = |text| Regex::new(text).expect("the pattern is valid");
    let mut versions = vec![MIN_TRUSTED_VERSION];
    versions.extend(
        SIGNS_OF_NEWER_JAVA.iter().filter(|(_, sign)| pattern(sign).is_match(output)).map(|&(version, _)| version),
    );
    // A missing semicolon is an error in every version.
    let is_plain_typo = output.matches(": error: ").count() == output.matches(": error: ';' expected").count();
    for file in
        builder.copy.files.iter().filter(|file| PROJECT_FILES.contains(&name_of(file).as_str()) && !is_plain_typo)
    {
        let text = read_text(&builder.copy.root.join(file)).unwrap_or_default();
        versions.extend(pattern(PROJECT_VERSION).captures(&text).and_then(|found| found[1].parse::<u32>().ok()));
    }
    versions.into_iter()
}

/// A package that the compiler missed, and that is neither the JDK's nor the submission's own.
fn missing_library<'a>(output: &'a str, own_packages: &[&str]) -> Option<&'a str> {
    let missing =
        Regex::new(r"error: package ([a-z][\w.]*) does not exist\s+.*\bimport ").expect("the pattern is valid");
    let first_word = |package: &str| package.split('.').next().unwrap_or_default().to_owned();
    let is_foreign = |package: &&str| {
        package.contains('.')
            && first_word(package) != "java"
            && own_packages.iter().all(|own| first_word(own) != first_word(package))
    };
    missing.captures_iter(output).filter_map(|found| Some(found.get(1)?.as_str())).find(is_foreign)
}
