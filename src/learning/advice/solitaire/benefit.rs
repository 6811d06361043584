//! Sentences that say what a good solitaire move does.

use super::effect::HandEffect;
use super::{Advice, MIN_VISIBLE_POINTS, move_name};
use crate::solitaire::{Line, Spot};
use crate::wording::{count, rank_name};

/// A sentence on what playing on `spot` does to its row and its column. `subject` is the words that start the sentence.
/// For a discard, the sentence compares the discard's worth with the cost of playing the card.
pub(super) fn describe_good_move(advice: &Advice, spot: Spot, subject: &str) -> String {
    match &effects_by_gain(advice, spot)[..] {
        [better, worse] => {
            format!(
                "{subject} {}, and {}.",
                describe_effect(advice, spot, better),
                describe_effect(advice, spot, worse)
            )
        }
        _ => {
            format!(
                "A discard is worth {:.1} points here, and {}.",
                advice.harm(spot),
                describe_cost_on_grid(advice, "")
            )
        }
    }
}

/// A short sentence on what the best move does, to follow the objection to `played`. If the objection said that a hand
/// needs the card, pass that hand as `named_line`, and the sentence is about it. A hand that the best move loses is
/// always mentioned.
pub(super) fn describe_best_instead(advice: &Advice, played: Spot, named_line: Option<Line>) -> String {
    let best = advice.best();
    if best.is_discard() {
        return format!("In all that costs {:.1}, and a discard only {:.1}.", advice.harm(played), advice.harm(best));
    }
    let (losses, others): (Vec<_>, Vec<_>) =
        effects_by_gain(advice, best).into_iter().partition(HandEffect::loses_hand);
    let mut phrases = Vec::new();
    if let Some(effect) = others.iter().find(|effect| Some(effect.line()) == named_line) {
        phrases.push(effect.describe());
    } else if let Some(effect) = most_convincing_effect(advice, best, &others) {
        phrases.push(describe_effect(advice, best, effect));
    }
    for effect in &losses {
        phrases.push(describe_effect(advice, best, effect));
    }
    format!("On {} it {}.", move_name(best), phrases.join(", and "))
}

/// Says what the card in hand would cost on its best grid spot, as in `this king would cost only 0.4 on its best spot`.
/// `qualifier` is put before the number.
pub(super) fn describe_cost_on_grid(advice: &Advice, qualifier: &str) -> String {
    let mut best_first = advice.analysis().moves().iter().map(|rated| rated.spot());
    let best_on_grid = best_first.find(|spot| !spot.is_discard()).expect("a position has a free grid spot");
    let harm = advice.harm(best_on_grid);
    let rounds_to_zero = harm < MIN_VISIBLE_POINTS / 2.0;
    let cost = if rounds_to_zero { "do no harm".into() } else { format!("cost {qualifier}{harm:.1}") };
    format!("this {} would {cost} on its best spot", rank_name(advice.position().card()))
}

/// Chooses the effect that best explains why `spot` is good. A hand that is not lost is preferred, then a hand with a
/// visible gain, and then a hand that is finished or nearly finished, because the player can check that on the board.
fn most_convincing_effect<'a>(advice: &Advice, spot: Spot, effects: &'a [HandEffect]) -> Option<&'a HandEffect> {
    effects.iter().min_by_key(|effect| {
        let gains_nothing = expected_gain(advice, spot, effect.line()) < MIN_VISIBLE_POINTS;
        let is_far_from_finished = effect.after.free() > 1;
        (effect.is_dump(), gains_nothing, is_far_from_finished)
    })
}

/// The effects of playing on `spot`, with the hand that gains more first.
fn effects_by_gain(advice: &Advice, spot: Spot) -> Vec<HandEffect> {
    let mut effects = HandEffect::of_move(advice.position(), spot);
    if let [row, column] = &effects[..]
        && expected_gain(advice, spot, row.line()) < expected_gain(advice, spot, column.line())
    {
        effects.reverse();
    }
    effects
}

/// How many more points `line` can expect after playing on `spot` than if the card were put aside for free.
fn expected_gain(advice: &Advice, spot: Spot, line: Line) -> f64 {
    advice.hand_forecasts(spot)[line.index()] - advice.baseline().hands[line.index()]
}

/// Says what playing on `spot` does to one hand. A hand that is lost, finished or nearly finished is described by facts
/// on the board. Any other hand is described by how its expected points change.
fn describe_effect(advice: &Advice, spot: Spot, effect: &HandEffect) -> String {
    let line = effect.line();
    let points_before = advice.baseline().hands[line.index()];
    let points_after = advice.hand_forecasts(spot)[line.index()];
    match effect.after.free() {
        _ if effect.is_dump() => effect.describe(),
        _ if effect.loses_hand() => {
            let fate = if effect.after.hand().is_bust() { "is bust" } else { "must now bust" };
            format!("gives up {line}, which was worth {points_before:.1} points and {fate}")
        }
        0 => format!("{} for {}", effect.describe(), count(effect.after.points(), "point")),
        1 => effect.describe(),
        _ if (points_after - points_before).abs() < MIN_VISIBLE_POINTS => {
            format!("keeps {line} at {points_after:.1} points")
        }
        _ if points_after > points_before => {
            let need = effect.describe_remaining_need();
            format!("lifts {line} from {points_before:.1} points to {points_after:.1} ({need})")
        }
        _ => format!("lowers {line} from {points_before:.1} points to {points_after:.1}"),
    }
}
