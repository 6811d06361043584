//! The lessons and the card as text.

use blackjack::learning::lessons::card::{self, Row};
use blackjack::learning::lessons::{self, Lesson};
use blackjack::wording::GameName;
use blackjack::wording::capitalized;

use super::look::{Look, STRONG};

pub fn contents(look: Look) -> Vec<String> {
    let mut lines = Vec::new();
    for game in GameName::ALL {
        lines.extend([look.paint(STRONG, capitalized(game.to_string())), lessons::promise(game)]);
        lines.extend(Lesson::of(game).map(|lesson| format!("{:>4}  {}", lesson.to_string(), lesson.title())));
        lines.push(format!("Start with: {}", look.paint(STRONG, format!("blackjack learn {}", Lesson::first(game)))));
        lines.push(String::new());
    }
    lines.push("The whole card: blackjack learn --card, or blackjack learn table --card".into());
    lines
}

pub fn whole_card(look: Look) -> Vec<String> {
    let steps = (1..).zip(card::steps()).map(|(number, step)| format!("{number}. {step}"));
    table(look, &card::rows()).into_iter().chain([String::new()]).chain(steps).collect()
}

pub fn lesson(look: Look, lesson: Lesson) -> Vec<String> {
    let mut lines = vec![look.paint(STRONG, lesson.heading()), lesson.idea().into(), String::new()];
    if !lesson.rows().is_empty() {
        lines.extend(table(look, &lesson.rows()).into_iter().chain([String::new()]));
    }
    lines.extend(lesson.rule().into_iter().flat_map(|rule| [look.paint(STRONG, rule), String::new()]));
    lines.extend([lesson.example(), lesson.cost_of_ignoring()]);
    lines
}

/// Each kind of hand has its totals on one line, and their worths below.
fn table(look: Look, rows: &[Row]) -> Vec<String> {
    let lines = |Row { hands, worths }: &Row| match &worths[..] {
        [(case, worth)] => vec![format!("{hands:<15}{case}: worth {}", look.paint(STRONG, worth))],
        _ => {
            let cases: String = worths.iter().map(|(case, _)| format!("{case:<7}")).collect();
            let worths: String = worths.iter().map(|(_, worth)| format!("{worth:<7}")).collect();
            vec![format!("{hands:<15}{cases}"), format!("{:<15}{}", "  worth", look.paint(STRONG, worths.trim_end()))]
        }
    };
    rows.iter().flat_map(lines).collect()
}
