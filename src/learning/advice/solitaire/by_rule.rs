//! Reasons that cite a rule of the lessons: one that a good move follows, or one that a mistake breaks.

use strum::VariantArray;

use super::effect::HandEffect;
use super::{Advice, exception, move_command, move_name};
use crate::learning::advice::Pattern;
use crate::learning::rules::Rule;
use crate::solitaire::Spot;
use crate::solitaire::by_heart::SolitaireRule;
use crate::wording::{capitalized, rank_name};

/// A rule that a move breaks at a cost, and that the coach's best move keeps.
pub(super) struct BrokenRule {
    rule: SolitaireRule,
    played: Spot,
}

impl BrokenRule {
    /// The rule that explains why `played` is worse than the best move. Returns `None` for a good move, for a move that
    /// the rules allow, and where the best move breaks the same rule.
    pub(super) fn find(advice: &Advice, played: Spot) -> Option<Self> {
        if advice.grade(played).is_good() {
            return None;
        }
        let crossed_out_by = advice.rules.broken_by(played)?;
        // A move that is crossed out early may also ruin a hand. A warning holds whatever the rules before it say.
        let warnings = SolitaireRule::VARIANTS.iter().copied().filter(|rule| rule.is_warning());
        let tells_moves_apart = |&rule: &_| advice.rules.fits(rule, advice.best()) && !advice.rules.fits(rule, played);
        let rule = [crossed_out_by].into_iter().chain(warnings).find(tells_moves_apart)?;
        Some(Self { rule, played })
    }

    /// The name of this way of breaking the rule.
    pub(super) fn pattern(&self, advice: &Advice) -> Pattern {
        let best_move_uses_doomed_hand =
            HandEffect::of_move(&advice.position, advice.best()).iter().any(HandEffect::is_dump);
        match self.rule {
            SolitaireRule::GoForBlackjack => Pattern::OuterSpot,
            SolitaireRule::FinishOn21 => Pattern::NeededCard,
            SolitaireRule::DoNotFinishLow => Pattern::LowHand,
            SolitaireRule::MediumCardInShortRow => Pattern::NoRoom,
            SolitaireRule::SmallCardInMiddleColumn if self.played.is_discard() => Pattern::WastedDiscard,
            SolitaireRule::SmallCardInMiddleColumn => Pattern::SmallCard,
            SolitaireRule::DoNotDoom if best_move_uses_doomed_hand => Pattern::UnusedDump,
            SolitaireRule::DoNotDoom => Pattern::DoomedHand,
            SolitaireRule::DoNotLeave20 => Pattern::NeedsAce,
            SolitaireRule::AimFor11 => Pattern::MissedEleven,
            SolitaireRule::FinishOn20 => Pattern::MissedTwenty,
            SolitaireRule::Discard => Pattern::MissedDiscard,
        }
    }

    /// States the rule, and then what keeping it would have done in this position. If the best move keeps this rule but
    /// breaks another, the text says so.
    pub(super) fn explain(&self, advice: &Advice) -> String {
        let best = advice.best();
        let why = why(advice, self.rule, best, self.played);
        match exception::command_as_exception(advice, best) {
            Some(command) => format!("{}: {command}. {why}", cite(self.rule)),
            None => format!("{}. {why}", cite(self.rule)),
        }
    }
}

/// Says why `rule` prefers `spot` to the moves that it crosses out. Returns `None` if `spot` does not fit the rule, or
/// if the rule crosses out nothing.
pub(super) fn explain_by(advice: &Advice, rule: SolitaireRule, spot: Spot) -> Option<String> {
    let crossed_out = advice.moves_best_first().filter(|&other| advice.rules.broken_by(other) == Some(rule));
    // A move that is nearly as good as `spot` would make a poor example of what the rule prevents.
    let other = crossed_out.min_by_key(|&other| advice.grade(other).is_good())?;
    advice.rules.fits(rule, spot).then(|| format!("{}. {}", cite(rule), why(advice, rule, spot, other)))
}

/// The reason for a good move that the rules allow.
pub(super) fn explain_allowed_move(advice: &Advice, spot: Spot) -> String {
    if let Some(reason) = deciding_rule(advice).and_then(|rule| explain_by(advice, rule, spot)) {
        return reason;
    }
    let command = capitalized(move_command(spot));
    match advice.moves_best_first().find(|&other| !advice.grade(other).is_good()) {
        Some(worse) => exception::explain(advice, spot, worse),
        None if advice.position.moves().count() == 1 => format!("{command}. It is the only move that is left."),
        None => format!("{command}, or any other move. No rule tells them apart, and they are about equally good."),
    }
}

/// The reason for a good move that the rules cross out, where the move `allowed` by the rules is good too.
pub(super) fn explain_equal_move(advice: &Advice, spot: Spot, allowed: Spot) -> String {
    let allowed = move_as_subject(allowed);
    let rule = advice.rules.broken_by(spot).expect("the rules cross this move out");
    let played = move_as_subject(spot);
    format!("{}. Here {played} is a harmless exception, because it does about as well as {allowed}.", cite(rule))
}

/// The rule that says most about why the rules allow what they do: the first that crosses out a worse move. A rule that
/// asks for something is preferred to a warning.
fn deciding_rule(advice: &Advice) -> Option<SolitaireRule> {
    let crossed_out = advice.position.moves().filter_map(|spot| Some((advice.rules.broken_by(spot)?, spot)));
    crossed_out
        .min_by_key(|&(rule, spot)| (advice.grade(spot).is_good(), rule.is_warning(), rule))
        .map(|(rule, _)| rule)
}

/// The rule's sentence with its number, as in `Finish a hand on 21 (rule 2)`.
fn cite(rule: SolitaireRule) -> String {
    let rule = Rule::of_solitaire(rule);
    format!("{} ({rule})", rule.instruction())
}

/// A sentence on why `rule` is right in this position. The move `keeping` fits the rule, and `breaking` does not.
fn why(advice: &Advice, rule: SolitaireRule, keeping: Spot, breaking: Spot) -> String {
    let card = rank_name(advice.position.card());
    let effect_at = |spot| {
        let line = advice.rules.line_for(rule, spot).expect("the rule is about a hand of this move");
        HandEffect::on_line(&advice.position, spot, line)
    };
    match rule {
        SolitaireRule::DoNotFinishLow | SolitaireRule::DoNotDoom | SolitaireRule::DoNotLeave20 => {
            let effect = effect_at(breaking);
            let harm =
                if rule == SolitaireRule::DoNotLeave20 { effect.describe_as_warning() } else { effect.describe() };
            format!("On spot {breaking} this {card} {harm}, and {} avoids that.", move_as_subject(keeping))
        }
        SolitaireRule::GoForBlackjack
        | SolitaireRule::FinishOn21
        | SolitaireRule::AimFor11
        | SolitaireRule::FinishOn20 => {
            format!("On spot {keeping} this {card} {}.", effect_at(keeping).describe())
        }
        SolitaireRule::MediumCardInShortRow | SolitaireRule::SmallCardInMiddleColumn => {
            let line = effect_at(keeping).line();
            let need = if line.is_row() { "three cards must average 7" } else { "four cards must average about 5" };
            let spoiled =
                HandEffect::of_move(&advice.position, breaking).into_iter().find(HandEffect::ends_blackjack_chance);
            match spoiled {
                Some(effect) => {
                    format!(
                        "On spot {breaking} this {card} {}, but on spot {keeping} it suits {line}.",
                        effect.describe_as_warning()
                    )
                }
                None => format!("On spot {keeping} this {card} suits {line}, whose {need} to make 21."),
            }
        }
        SolitaireRule::Discard => exception::why_discard(advice, keeping, breaking),
    }
}

/// A move as the subject of a sentence: `spot 7` or `a discard`.
fn move_as_subject(spot: Spot) -> String {
    if spot.is_discard() { "a discard".into() } else { move_name(spot) }
}
