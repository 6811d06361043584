//! What a good move does.

use super::effect::Effect;
use super::{Advice, UNNOTICED, name};
use crate::solitaire::{Line, Spot};
use crate::wording::{count, rank_name};

/// Both of the move's effects, or for a discard what it saves. `subject` names the move.
pub(super) fn of(advice: &Advice, spot: Spot, subject: &str) -> String {
    match &by_gain(advice, spot)[..] {
        [better, worse] => {
            format!("{subject} {}, and {}.", phrase(advice, spot, better), phrase(advice, spot, worse))
        }
        _ => format!("A discard is worth {:.1} points here, and {}.", advice.harm(spot), on_best_spot(advice, "")),
    }
}

/// The best move in brief, to follow the fault of `played`. It speaks of `line`, if the fault has.
pub(super) fn of_best(advice: &Advice, played: Spot, line: Option<Line>) -> String {
    let best = advice.best();
    if best.is_discard() {
        return format!("In all that costs {:.1}, and a discard only {:.1}.", advice.harm(played), advice.harm(best));
    }
    let (lost, kept): (Vec<_>, Vec<_>) = by_gain(advice, best).into_iter().partition(Effect::loses_hand);
    let told = kept.iter().find(|effect| Some(effect.line()) == line).map(Effect::in_words);
    // A gain tells most, and then a plain fact.
    let rank = |effect: &&Effect| (effect.is_dump(), gain(advice, best, effect) < UNNOTICED, effect.after.free() > 1);
    let merit = told.or_else(|| kept.iter().min_by_key(rank).map(|effect| phrase(advice, best, effect)));
    let phrases: Vec<_> = merit.into_iter().chain(lost.iter().map(|effect| phrase(advice, best, effect))).collect();
    format!("On {} it {}.", name(best), phrases.join(", and "))
}

/// What the card would cost if it were not discarded. `qualifier` stands before the figure.
pub(super) fn on_best_spot(advice: &Advice, qualifier: &str) -> String {
    let mut spots = advice.analysis().moves().iter().map(|rated| rated.spot());
    let harm = advice.harm(spots.find(|spot| !spot.is_discard()).expect("a position has a free grid spot"));
    let cost = if harm < UNNOTICED / 2.0 { "do no harm".into() } else { format!("cost {qualifier}{harm:.1}") };
    format!("this {} would {cost} on its best spot", rank_name(advice.position().card()))
}

/// The move's effects, from the hand that gains most.
fn by_gain(advice: &Advice, spot: Spot) -> Vec<Effect> {
    let mut effects = Effect::of(advice.position(), spot);
    if matches!(&effects[..], [row, column] if gain(advice, spot, row) < gain(advice, spot, column)) {
        effects.reverse();
    }
    effects
}

fn gain(advice: &Advice, spot: Spot, effect: &Effect) -> f64 {
    advice.hands(spot)[effect.line().index()] - advice.baseline().hands[effect.line().index()]
}

/// The fact, where that speaks for itself, and otherwise the forecast.
fn phrase(advice: &Advice, spot: Spot, effect: &Effect) -> String {
    let (line, free) = (effect.line(), effect.after.free());
    let (before, after) = (advice.baseline().hands[line.index()], advice.hands(spot)[line.index()]);
    match free {
        _ if effect.is_dump() => effect.in_words(),
        _ if effect.loses_hand() => {
            let fate = if effect.after.hand().is_bust() { "is bust" } else { "must now bust" };
            format!("gives up {line}, which was worth {before:.1} points and {fate}")
        }
        0 => format!("{} for {}", effect.in_words(), count(effect.after.points(), "point")),
        1 => effect.in_words(),
        _ if (after - before).abs() < UNNOTICED => format!("keeps {line} at {after:.1} points"),
        _ if after > before => format!("lifts {line} from {before:.1} points to {after:.1} ({})", effect.task()),
        _ => format!("lowers {line} from {before:.1} points to {after:.1}"),
    }
}
