//! Finding the static fields that a student has written, in what `javap` lists.

use std::ffi::OsString;

use super::Starter;
use super::starter::UNCHANGEABLE_CLASSES;
use crate::check::build::{BuildError, Builder, Jdk, class_names, tool_failure};
use crate::check::program::{CommandLine, JAVA_SANDBOX_OPTIONS, JAVA_TEXT_OPTIONS};
use crate::check::report::{Rule, RuleFault};
use crate::check::text::first_lines;

/// The fault of a submission that has static fields of its own.
pub(super) fn judge(
    builder: &Builder<'_>,
    jdk: &Jdk,
    starter: Option<&Starter>,
) -> Result<Option<RuleFault>, BuildError> {
    let options = JAVA_TEXT_OPTIONS.iter().chain(&JAVA_SANDBOX_OPTIONS).map(|option| format!("-J{option}"));
    let mut arguments: Vec<OsString> = options.chain(["-p".into()]).map(Into::into).collect();
    arguments.extend(class_names(&builder.class_folder()).into_iter().map(|(_, file)| file.into()));
    let command = CommandLine::Direct { program: jdk.program("javap").into(), arguments };
    let (has_succeeded, listing) = builder.run_tool(command)?;
    if !has_succeeded {
        return Err(tool_failure(&listing));
    }

    let came_with_starter = |&(file, field): &(&str, &str)| match starter {
        Some(starter) => starter.has_static_field(file, field),
        None => UNCHANGEABLE_CLASSES.contains(&file) || (file, field) == ("Main.java", "scanner"),
    };
    let own = static_fields(&listing).into_iter().filter(|field| !came_with_starter(field));
    let own = first_lines(&own.map(|(file, field)| format!("`{field}` in {file}\n")).collect::<String>());
    let fault = |first: &String| {
        RuleFault::in_source(
            Rule::StaticFields,
            "The program has no static fields.",
            format!("The field {first} is static."),
            own[1..].to_vec(),
        )
    };
    Ok(own.first().map(fault))
}

/// Each static field in a `listing` from `javap`, as its file's name and its own. The constants of an enum, and the
/// fields that the compiler adds, are left out.
fn static_fields(listing: &str) -> Vec<(&str, &str)> {
    let mut fields = Vec::new();
    let mut file = "";
    let mut enum_name = None;
    for line in listing.lines() {
        if let Some(name) = line.strip_prefix("Compiled from ") {
            file = name.trim_matches('"');
        } else if line.ends_with('{') {
            enum_name = line.split_once("extends java.lang.Enum<").and_then(|(_, rest)| rest.split('>').next());
        } else if let [.., field_type, name] = line.trim_end_matches(';').split_whitespace().collect::<Vec<_>>()[..]
            && line.contains(" static ")
            && !line.contains(['(', '{'])
            && !name.contains('$')
            && !(enum_name == Some(field_type) && line.contains("public static final "))
        {
            fields.push((file, name));
        }
    }
    fields
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_fields_that_a_person_wrote_as_static_are_found() {
        let listing = "Compiled from \"Bot.java\"\npublic class a.Bot {\n  private static int count;\n  int bet;\n  \
            static final java.util.Map<a.Bot, a.Kind> KINDS;\n  static void run();\n  static {};\n}\n\
            Compiled from \"Kind.java\"\nfinal class a.Kind extends java.lang.Enum<a.Kind> {\n  \
            public static final a.Kind LOW;\n  private static final a.Kind[] $VALUES;\n  static a.Kind last;\n}\n";
        assert_eq!(static_fields(listing), [("Bot.java", "count"), ("Bot.java", "KINDS"), ("Kind.java", "last")]);
    }
}
