//! The history page's panel on how well the person plays.

use maud::{Markup, html};

use super::chart::{self, LineChart, Series};
use crate::learning::practice::Topic;
use crate::learning::skill::{HABIT_GAMES, Skill};
use crate::site::links::{LearnRoute, Links, Route};
use crate::wording::{GameName, capitalized, count};

/// What the skill panel shows for one of the two games.
pub struct SkillPanel {
    pub game: GameName,
    pub skill: Option<Skill>,
    /// How many of the latest games are not counted in `skill` yet.
    pub unreviewed_games: usize,
}

/// The skill panel of one game. While some games are not reviewed, the script keeps reloading the panel's content.
pub fn panel(links: &Links, data: &SkillPanel) -> Markup {
    let reload_address = (data.unreviewed_games > 0).then(|| links.to(Route::Learn(LearnRoute::SkillPanel(data.game))));
    html! {
        section .part id={ (data.game) "-skill" } data-load=[reload_address] data-markup {
            (panel_content(links, data.game, data.skill.as_ref(), data.unreviewed_games))
        }
    }
}

/// The inside of the skill panel: what the person's mistakes cost, and how many games are still to be reviewed.
pub fn panel_content(links: &Links, game: GameName, skill: Option<&Skill>, unreviewed_games: usize) -> Markup {
    html! {
        h3 { (Skill::heading(game)) }
        @if let Some(skill) = skill {
            .split {
                .part {
                    p { strong { (skill.trend()) } " " (skill.describe()) }
                    p { (skill.next_step()) }
                    (costliest_habits(links, skill))
                }
                @if skill.losses.len() > 1 { .part { (mistake_cost_chart(skill)) } }
            }
        } @else if unreviewed_games == 0 {
            p { (Skill::NO_GAMES_MESSAGE) }
        }
        @if unreviewed_games > 0 {
            p .aside { "The coach has " (count(unreviewed_games as u64, "game")) " still to go through." }
        }
    }
}

/// Lists the kinds of mistake that cost the person most, each with links to its exercises and its lesson.
fn costliest_habits(links: &Links, skill: &Skill) -> Markup {
    let address = |route| links.to(Route::Learn(route));
    html! {
        @if !skill.habits.is_empty() {
            h4 { "What costs you most" }
            ul .habits {
                @for &(pattern, cost) in &skill.habits {
                    li {
                        p {
                            (capitalized(pattern.description())) " (" (pattern.rule()) ") "
                            small { (format!("{cost:.1}")) " " (skill.unit().join(" ")) }
                        }
                        p .links {
                            a href=(address(LearnRoute::NextExercise(Topic::Pattern(pattern)))) { "Practise" }
                            a href=(address(LearnRoute::Rule(pattern.rule()))) { "Lesson" }
                        }
                    }
                }
            }
        }
    }
}

/// A line chart of what the person's mistakes cost in each game, with a running average.
fn mistake_cost_chart(skill: &Skill) -> Markup {
    let [unit, per] = skill.unit();
    let series = [
        Series { name: format!("Average of {HABIT_GAMES}"), values: chart::running_mean(&skill.losses, HABIT_GAMES) },
        Series { name: format!("{} lost {per}", capitalized(unit)), values: skill.losses.clone() },
    ];
    LineChart { description: "What your mistakes cost in each game", x_unit: "game", first_x: 1, series: &series }
        .render(&[])
}
