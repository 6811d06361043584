//! The history's panel on skill.

use maud::{Markup, html};

use super::chart::{self, Lines};
use crate::learning::lessons::Lesson;
use crate::learning::practice::Topic;
use crate::learning::skill::{HABIT_GAMES, Skill};
use crate::site::links::{LearnRoute, Links, Route};
use crate::wording::GameName;
use crate::wording::{capitalized, count};

/// How one game's skill stands.
pub struct SkillPanel {
    pub game: GameName,
    pub skill: Option<Skill>,
    /// How many of the latest games are not in `skill` yet. While there are any, the script keeps asking for the panel's content.
    pub unreviewed: usize,
}

pub fn panel(links: &Links, &SkillPanel { game, ref skill, unreviewed }: &SkillPanel) -> Markup {
    let address = (unreviewed > 0).then(|| links.to(Route::Learn(LearnRoute::Skill(game))));
    html! {
        section .panel id={ (game) "-skill" } data-load=[address] data-markup { (content(links, game, skill.as_ref(), unreviewed)) }
    }
}

pub fn content(links: &Links, game: GameName, skill: Option<&Skill>, unreviewed: usize) -> Markup {
    html! {
        h2 { (Skill::heading(game)) }
        @if let Some(skill) = skill {
            .split {
                .part { p { (skill.in_words()) } (habits(links, skill)) }
                @if skill.lost.len() > 1 { .part { (trend(skill)) } }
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
                        p { (capitalized(pattern.description())) " " small { (format!("{cost:.1}")) " " (skill.unit().join(" ")) } }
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

fn trend(skill: &Skill) -> Markup {
    let (lost, [what, per]) = (&skill.lost[..], skill.unit());
    let series = [
        (format!("Average of {HABIT_GAMES}"), chart::running_mean(lost, HABIT_GAMES)),
        (format!("{} lost {per}", capitalized(what)), lost.into()),
    ];
    chart::lines(
        &Lines { description: "What your mistakes cost in each game", along: "game", first: 1, series: &series },
        &[],
    )
}
