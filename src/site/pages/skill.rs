//! The history's panel on skill.

use maud::{Markup, html};

use super::chart::{self, Lines};
use crate::play::lessons::Lesson;
use crate::play::practice::Topic;
use crate::play::skill::{RECENT_GAMES, Skill};
use crate::play::wording::{capitalized, count};
use crate::site::links::{LearnRoute, Links, Route};

/// While games are `unreviewed`, the script keeps asking for its content.
pub fn panel(links: &Links, skill: Option<&Skill>, unreviewed: usize) -> Markup {
    let address = (unreviewed > 0).then(|| links.to(Route::Learn(LearnRoute::Skill)));
    html! { section #skill .panel data-load=[address] data-markup { (content(links, skill, unreviewed)) } }
}

pub fn content(links: &Links, skill: Option<&Skill>, unreviewed: usize) -> Markup {
    html! {
        h2 { "Solitaire skill, with the luck taken out" }
        @if let Some(skill) = skill {
            .split {
                .part { p { (skill.in_words()) } (habits(links, skill)) }
                @if skill.lost.len() > 1 { .part { (trend(&skill.lost)) } }
            }
        } @else if unreviewed == 0 {
            p { (Skill::NOT_YET) }
        }
        @if unreviewed > 0 { p .aside { "The coach has " (count(unreviewed as u64, "game")) " still to go through." } }
    }
}

fn habits(links: &Links, skill: &Skill) -> Markup {
    let to = |route| links.to(Route::Learn(route));
    html! {
        @if !skill.habits.is_empty() {
            h3 { "What costs you most" }
            ul .habits {
                @for &(pattern, cost) in &skill.habits {
                    li {
                        p { (capitalized(pattern.description())) " " small { (format!("{cost:.1}")) " points a game" } }
                        p .links {
                            a href=(to(LearnRoute::Practice(Topic::Pattern(pattern)))) { "Practise" }
                            a href=(to(LearnRoute::Lesson(Lesson::on(pattern)))) { "Lesson" }
                        }
                    }
                }
            }
        }
    }
}

fn trend(lost: &[f64]) -> Markup {
    let series = [
        (format!("Average of {RECENT_GAMES}"), chart::running_mean(lost, RECENT_GAMES)),
        ("Points lost".into(), lost.into()),
    ];
    chart::lines(
        &Lines {
            description: "The points that your mistakes cost in each game",
            along: "game",
            first: 1,
            series: &series,
        },
        &[],
    )
}
