//! What is wrong with a move, found by comparing its forecast with the best move's.

use super::effect::Effect;
use super::{Advice, Pattern, UNNOTICED, merit, name};
use crate::solitaire::{Line, Spot};
use crate::wording::{a_card, capitalized, rank_name};

/// A cause is named only if it accounts for this share of the cost.
const TELLING_SHARE: f64 = 0.4;
/// A hand is said to need a card that is worth this many points to it.
const NEED: f64 = 1.0;

/// One hand's expected points after the best move, and after the one played.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fall {
    line: Line,
    best: f64,
    played: f64,
}

impl Fall {
    fn points(self) -> f64 {
        self.best - self.played
    }

    fn in_words(self) -> String {
        format!("{:.1} points become {:.1}", self.best, self.played)
    }
}

/// The best move beside the one played.
struct Comparison {
    best: Vec<Effect>,
    played: Vec<Effect>,
    falls: [Fall; 9],
}

impl Comparison {
    fn new(advice: &Advice, played: Spot) -> Self {
        let (best_hands, played_hands) = (advice.hands(advice.best()), advice.hands(played));
        let fall = |line: Line| Fall { line, best: best_hands[line.index()], played: played_hands[line.index()] };
        let [best, played] = [advice.best(), played].map(|spot| Effect::of(advice.position(), spot));
        Self { best, played, falls: Line::ALL.map(fall) }
    }

    /// Of one move's `effects`, that on the hand which falls furthest. What both moves do alike, to one hand or to
    /// twins, tells nothing of the difference.
    fn most_changed(&self, effects: &[Effect]) -> Option<(Effect, Fall)> {
        let is_shared = |effect: &Effect| {
            [&self.best, &self.played].iter().all(|of_a_move| of_a_move.iter().any(|other| effect.is_like(other)))
        };
        let falls = effects
            .iter()
            .filter(|effect| !is_shared(effect))
            .map(|&effect| (effect, self.falls[effect.line().index()]));
        falls.filter(|(_, fall)| fall.points() >= UNNOTICED).max_by(|a, b| a.1.points().total_cmp(&b.1.points()))
    }

    /// The lost hand that the best move uses, if the one played uses none.
    fn skipped_dump(&self) -> Option<Line> {
        let dump = self.best.iter().find(|effect| effect.is_dump())?;
        (!self.played.iter().any(Effect::is_dump)).then(|| dump.line())
    }

    fn hardest_hit(&self) -> Fall {
        self.falls.into_iter().max_by(|a, b| a.points().total_cmp(&b.points())).expect("there are nine hands")
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Fault {
    /// The card spoils a hand that it goes into.
    Spoils(Effect, Fall),
    /// The best move gives the card to a hand that needs it.
    Withholds(Fall),
    /// The best move puts the card in this lost hand.
    SkipsDump(Line),
    WastesDiscard,
    /// The card harms this hand most, and should have been discarded.
    SkipsDiscard(Effect, Fall),
    /// A hand bears the cost for none of those reasons.
    Burdens(Fall),
    /// No hand bears much of it. This one bears the most.
    SpreadThin(Fall),
}

impl Fault {
    pub(super) fn find(advice: &Advice, played: Spot) -> Self {
        let (comparison, best) = (Comparison::new(advice, played), advice.best());
        let (spoilt, withheld) =
            (comparison.most_changed(&comparison.played), comparison.most_changed(&comparison.best));
        let causes = [
            spoilt.map(|(effect, fall)| (Self::Spoils(effect, fall), fall.points())),
            withheld.map(|(_, fall)| (Self::Withholds(fall), fall.points())),
            played.is_discard().then(|| (Self::WastesDiscard, advice.harm(played))),
        ];
        let telling = TELLING_SHARE * advice.cost(played);
        let telling_causes = causes.into_iter().flatten().filter(|&(_, points)| points >= telling);
        let largest = telling_causes.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(fault, _)| fault);
        let (dump, hardest_hit) = (comparison.skipped_dump(), comparison.hardest_hit());
        let spared_by_discard = spoilt.filter(|_| best.is_discard());
        match (largest, dump, spared_by_discard) {
            // These say more than that a dump or a discard was to be had.
            (Some(fault @ Self::Withholds(_)), ..) => fault,
            (Some(fault @ Self::Spoils(effect, _)), ..) if effect.ends_blackjack() || effect.loses_hand() => fault,
            (_, Some(line), _) => Self::SkipsDump(line),
            (.., Some((effect, fall))) => Self::SkipsDiscard(effect, fall),
            (Some(fault), ..) => fault,
            _ if hardest_hit.points() >= telling => Self::Burdens(hardest_hit),
            _ => Self::SpreadThin(hardest_hit),
        }
    }

    pub(super) fn pattern(&self) -> Option<Pattern> {
        match self {
            Self::Spoils(effect, _) => Some(effect.pattern()),
            Self::Withholds(_) => Some(Pattern::NeededCard),
            Self::SkipsDump(_) => Some(Pattern::UnusedDump),
            Self::WastesDiscard => Some(Pattern::WastedDiscard),
            Self::SkipsDiscard(..) => Some(Pattern::MissedDiscard),
            Self::Burdens(_) | Self::SpreadThin(_) => None,
        }
    }

    /// The hand that the best move is said to serve, if any.
    pub(super) fn helped_line(&self) -> Option<Line> {
        if let Self::Withholds(fall) = self { Some(fall.line) } else { None }
    }

    /// It does not name the best spot, so that practice can say it before another try.
    pub(super) fn in_words(&self, advice: &Advice, played: Spot) -> String {
        let (this, move_name) = (rank_name(advice.position().card()), name(played));
        let worth = || format!("A discard is worth {:.1} points here", advice.harm(played));
        let objection = match *self {
            Self::Spoils(effect, fall) | Self::SkipsDiscard(effect, fall) => {
                let card = capitalized(a_card(advice.position().card()));
                format!("{card} on {move_name} {}: {}.", effect.in_warning_words(), fall.in_words())
            }
            Self::Withholds(fall) => {
                let needs = if fall.points() >= NEED { "needs" } else { "has more use for" };
                format!("{} {needs} this {this}: without it, {}.", capitalized(fall.line), fall.in_words())
            }
            Self::SkipsDump(line) if played.is_discard() => {
                format!("{}, and {line} is lost anyway, so it can take this {this}.", worth())
            }
            Self::SkipsDump(line) => {
                format!("{} is lost anyway, so it can take this {this} and spare a live hand.", capitalized(line))
            }
            Self::WastesDiscard => format!("{}, and {}.", worth(), merit::on_best_spot(advice, "only ")),
            Self::Burdens(fall) => {
                let move_name = if played.is_discard() { "the discard" } else { &move_name };
                format!("The hand that pays most for {move_name} is {}: {}.", fall.line, fall.in_words())
            }
            Self::SpreadThin(fall) => {
                format!("The cost is spread thin: no hand loses more than {}, with {:.2}.", fall.line, fall.points())
            }
        };
        // Whatever else is wrong, a hand that the move throws away must not go unsaid.
        let told = if let Self::Spoils(_, fall) | Self::SkipsDiscard(_, fall) = self { Some(fall.line) } else { None };
        let lost = Effect::of(advice.position(), played).into_iter().filter(Effect::loses_hand);
        let untold = lost.filter(|effect| Some(effect.line()) != told);
        untold
            .fold(objection, |words, effect| format!("{words} {} also {}.", capitalized(&move_name), effect.in_words()))
    }
}
