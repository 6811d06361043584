//! The pages of `--out`. Each is one file with no script, which needs nothing else and loads nothing.

mod class;
mod feedback;
mod pictures;

use maud::{DOCTYPE, Markup, PreEscaped, html};

pub use self::class::class_page;
pub use self::feedback::feedback_page;
use super::CheckedProgram;

/// The folder of the feedback pages, beside `index.html`.
pub const FEEDBACK_FOLDER: &str = "feedback";
const MAX_FILE_NAME_CHARS: usize = 50;

/// The name of the feedback page of each of `programs`. No two are the same, even where letter case does not count.
pub fn page_names(programs: &[CheckedProgram]) -> Vec<String> {
    let mut taken = std::collections::HashSet::new();
    let page_name = |program: &CheckedProgram| {
        let student = &program.student;
        let id = student.id.as_deref().filter(|&id| id != student.name).unwrap_or_default();
        let safe_words = |text: &str| {
            let text: String = text.chars().take(MAX_FILE_NAME_CHARS).collect();
            Vec::from_iter(
                text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_owned),
            )
        };
        let stem = [
            safe_words(student.name.rsplit(['/', '\\']).find(|part| !part.is_empty()).unwrap_or_default()),
            safe_words(id),
        ]
        .concat()
        .join("-");
        // The ending also keeps clear of the names that Windows reserves, such as `con`.
        let numbered = (1..).map(|number| {
            if number == 1 { format!("{stem}-feedback.html") } else { format!("{stem}-feedback-{number}.html") }
        });
        numbered
            .map(|name| name.trim_start_matches('-').to_owned())
            .find(|name| taken.insert(name.to_lowercase()))
            .unwrap_or_default()
    };
    programs.iter().map(page_name).collect()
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
