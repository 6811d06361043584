//! Reasons for the moves that the rules of the lessons do not find: exceptions to a rule, and choices that the rules
//! leave open. Such a reason comes from the hand whose forecast differs most between two moves.

use super::effect::HandEffect;
use super::{Advice, move_command};
use crate::learning::rules::Rule;
use crate::solitaire::{Line, Spot};
use crate::wording::{capitalized, rank_name};

/// A hand explains a difference between two moves only if its forecast differs by at least this many points.
const MIN_DIFFERENCE: f64 = 0.1;

/// Says to play `better`, whether that is an exception to a rule, and why it is better than `worse`.
pub(super) fn explain(advice: &Advice, better: Spot, worse: Spot) -> String {
    let command = command_as_exception(advice, better)
        .unwrap_or_else(|| format!("{}, which the rules also allow", move_command(better)));
    let (idea, why) = idea_and_why(advice, better, worse);
    format!("{idea}: {command}. {why}")
}

/// Says to play `spot`, and names the rule that this breaks. Returns `None` if the rules allow the move.
pub(super) fn command_as_exception(advice: &Advice, spot: Spot) -> Option<String> {
    let rule = Rule::of_solitaire(advice.rules.broken_by(spot)?);
    Some(format!("{}, as an exception to {rule}", move_command(spot)))
}

/// A sentence on why the `discard` is better than playing on `spot`.
pub(super) fn why_discard(advice: &Advice, discard: Spot, spot: Spot) -> String {
    let card = rank_name(advice.position.card());
    match largest_difference(advice, discard, spot, spot) {
        Some((harm, _)) => format!("On spot {spot} this {card} {}.", harm.describe_as_warning()),
        None => format!("This {card} helps no hand much, and spot {spot} can wait for a better card."),
    }
}

/// The general idea behind playing `better` and not `worse`, and a sentence on how that idea shows in this position.
fn idea_and_why(advice: &Advice, better: Spot, worse: Spot) -> (&'static str, String) {
    let card = rank_name(advice.position.card());
    if better.is_discard() {
        let harm = largest_difference(advice, better, worse, worse);
        let idea = harm.map_or("Spend a discard on a card that helps no hand", |(effect, _)| effect.idea_of_harm());
        return (idea, why_discard(advice, better, worse));
    }
    if let Some(choice) = choice_of_loss(advice, better, worse) {
        return choice;
    }
    let effects = HandEffect::of_move(&advice.position, better);
    let gain = largest_difference(advice, better, worse, better);
    let harm = largest_difference(advice, better, worse, worse);
    let points = |difference: Option<(HandEffect, f64)>| difference.map_or(0.0, |(_, points)| points);
    let worse_effects = HandEffect::of_move(&advice.position, worse);
    let worse_is_dump = worse_effects.iter().any(HandEffect::is_dump);
    let dump = effects.iter().find(|effect| effect.is_dump()).filter(|_| !worse_is_dump);
    // A player would be surprised to lose a hand by following advice that does not mention it.
    let is_lost_either_way = |effect: &HandEffect| lost_lines(advice, worse).contains(&effect.line());
    let sacrifice = match effects.iter().find(|effect| effect.loses_hand() && !is_lost_either_way(effect)) {
        Some(effect) => format!(", and that matters more than giving up {}", effect.line()),
        None => String::new(),
    };
    let lesson_of_gain =
        gain.filter(|(effect, gained)| *gained >= points(harm) && !effect.loses_hand()).and_then(|(effect, _)| {
            let rival = worse_effects.iter().find(|rival| rival.line().is_row() == effect.line().is_row());
            effect.lesson_of_gain(advice.position.card(), rival)
        });

    let (idea, why) = match (lesson_of_gain, harm, dump) {
        (Some(lesson), _, _) => lesson,
        (_, None, Some(dump)) => (
            "Put an awkward card in a hand that is doomed already",
            format!("{} scores nothing anyway, so this {card} cannot harm it", capitalized(dump.line())),
        ),
        (_, Some((effect, _)), _) => {
            (effect.idea_of_harm(), format!("On spot {worse} this {card} {}", effect.describe_as_warning()))
        }
        _ if worse.is_discard() => {
            ("Keep a discard for a worse card", format!("This {card} costs less there than a discard is worth"))
        }
        _ => ("Keep the more useful spot free", format!("Spot {worse} suits more of the cards that are still to come")),
    };
    (idea, format!("{why}{sacrifice}."))
}

/// The hands that playing on `spot` busts or dooms.
fn lost_lines(advice: &Advice, spot: Spot) -> Vec<Line> {
    HandEffect::of_move(&advice.position, spot)
        .iter()
        .filter(|effect| effect.loses_hand())
        .map(HandEffect::line)
        .collect()
}

/// The idea and the reason where each move gives up a hand that the other keeps, and `better` gives up less.
fn choice_of_loss(advice: &Advice, better: Spot, worse: Spot) -> Option<(&'static str, String)> {
    // The hands that `spot` gives up and `other` does not, and the points that they can expect after `other`.
    let loss = |spot: Spot, other: Spot| {
        let mut lines = lost_lines(advice, spot);
        lines.retain(|line| !lost_lines(advice, other).contains(line));
        let points: f64 = lines.iter().map(|line| advice.hand_forecasts(other)[line.index()]).sum();
        let names: Vec<_> = lines.iter().map(Line::to_string).collect();
        (!lines.is_empty()).then(|| (names.join(" and "), points))
    };
    let (cheap_hands, cheap_points) = loss(better, worse)?;
    let (costly_hands, costly_points) = loss(worse, better)?;
    let why =
        format!("Spot {better} gives up {cheap_hands}, but spot {worse} gives up {costly_hands}, which promises more.");
    (costly_points - cheap_points >= MIN_DIFFERENCE)
        .then_some(("If you must give up a hand, take the one least likely to score", why))
}

/// Among the hands through `spot`, the one that can expect most after `better` compared with `worse`, and that
/// difference in points. A kind of hand that both moves leave is skipped, because it cannot explain why they differ.
fn largest_difference(advice: &Advice, better: Spot, worse: Spot, spot: Spot) -> Option<(HandEffect, f64)> {
    let other_effects = HandEffect::of_move(&advice.position, if spot == better { worse } else { better });
    let difference = |effect: HandEffect| {
        let line = effect.line().index();
        (effect, advice.hand_forecasts(better)[line] - advice.hand_forecasts(worse)[line])
    };
    HandEffect::of_move(&advice.position, spot)
        .into_iter()
        .filter(|effect| !other_effects.iter().any(|other| effect.leaves_same_hand_as(other)))
        .map(difference)
        .filter(|&(_, points)| points >= MIN_DIFFERENCE)
        .max_by(|(_, a), (_, b)| a.total_cmp(b))
}
