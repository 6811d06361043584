//! The pages of `--out`. Each is one file with no script, which needs nothing else and loads nothing.

mod class;
mod feedback;
mod pictures;

use std::collections::HashSet;

use maud::{DOCTYPE, Markup, PreEscaped, html};

pub use self::class::class_page;
pub use self::feedback::feedback_page;
use super::CheckedProgram;

/// The folder of the feedback pages, beside `index.html`.
pub const FEEDBACK_FOLDER: &str = "feedback";
const MAX_NAME_BYTES: usize = 80;

/// The name of the feedback page of each of `programs`. No two are the same, even where letter case does not count.
pub fn page_names(programs: &[CheckedProgram]) -> Vec<String> {
    let mut taken = HashSet::new();
    let mut names = Vec::new();
    for CheckedProgram { student, .. } in programs {
        // The name of a submission may be its path.
        let last_part = student.name.rsplit(['/', '\\']).find(|part| !part.is_empty()).unwrap_or_default();
        let id = student.distinction().unwrap_or_default();
        // The last word also keeps clear of the names that Windows reserves, such as `con`.
        let stem = [safe_words(last_part), safe_words(id), vec!["feedback"]].concat().join("-");
        let mut choices =
            [format!("{stem}.html")].into_iter().chain((2..).map(|number| format!("{stem}-{number}.html")));
        names.extend(choices.find(|name| taken.insert(name.to_lowercase())));
    }
    names
}

/// The first words of `text`, with only letters and digits, for the name of a file.
fn safe_words(text: &str) -> Vec<&str> {
    let end = (0..=MAX_NAME_BYTES).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0);
    text[..end].split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect()
}

fn page(title: &str, body: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { (title) }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body { main { (body) } }
        }
    };
    page.into_string()
}

/// A verdict or a rule's result, in its colour.
fn badge(result: impl ToString) -> Markup {
    let result = result.to_string();
    html! { span.badge.(result) { (result) } }
}

/// A sentence of a report, with the parts between backticks as code.
fn sentence(text: &str) -> Markup {
    html! {
        @for (index, part) in text.split('`').enumerate() {
            @if index % 2 == 1 { code { (part) } } @else { (part) }
        }
    }
}
