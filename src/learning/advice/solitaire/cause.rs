//! Finds what is wrong with a solitaire move, by comparing its forecast with the best move's forecast.

use super::effect::HandEffect;
use super::{Advice, MIN_VISIBLE_POINTS, benefit, move_name};
use crate::learning::advice::Pattern;
use crate::solitaire::{Line, Spot};
use crate::wording::{capitalized, rank_name, rank_with_article};

/// A cause is named only if it explains at least this share of the move's cost.
const MIN_SHARE_OF_COST: f64 = 0.4;
/// The coach says that a hand "needs" a card if the card is worth at least this many points to the hand.
const MIN_POINTS_TO_NEED: f64 = 1.0;

/// The points that one hand can expect after the best move, and after the move that was played.
#[derive(Clone, Copy, Debug)]
pub(super) struct HandLoss {
    line: Line,
    after_best: f64,
    after_played: f64,
}

impl HandLoss {
    /// How many expected points the hand loses because the best move was not played.
    fn points(self) -> f64 {
        self.after_best - self.after_played
    }

    /// Says how the hand's expected points fall, as in `5.2 points become 3.0`.
    fn describe(self) -> String {
        format!("{:.1} points become {:.1}", self.after_best, self.after_played)
    }
}

/// How the move that was played differs from the best move, hand by hand.
struct MoveComparison {
    best_effects: Vec<HandEffect>,
    played_effects: Vec<HandEffect>,
    /// The loss of each hand, in the order of [`Line::ALL`].
    losses: [HandLoss; 9],
}

impl MoveComparison {
    /// Compares playing on `played` with the best move.
    fn new(advice: &Advice, played: Spot) -> Self {
        let after_best = advice.hand_forecasts(advice.best());
        let after_played = advice.hand_forecasts(played);
        Self {
            best_effects: HandEffect::of_move(advice.position(), advice.best()),
            played_effects: HandEffect::of_move(advice.position(), played),
            losses: Line::ALL.map(|line| HandLoss {
                line,
                after_best: after_best[line.index()],
                after_played: after_played[line.index()],
            }),
        }
    }

    /// Among the hands in `effects`, returns the one that loses most, if its loss is large enough to show. An effect
    /// that both moves have is skipped, because it cannot explain why the moves differ.
    fn largest_loss_among(&self, effects: &[HandEffect]) -> Option<(HandEffect, HandLoss)> {
        effects
            .iter()
            .filter(|effect| !self.both_moves_have(effect))
            .map(|&effect| (effect, self.losses[effect.line().index()]))
            .filter(|(_, loss)| loss.points() >= MIN_VISIBLE_POINTS)
            .max_by(|(_, a), (_, b)| a.points().total_cmp(&b.points()))
    }

    /// Whether the best move and the played move each leave a hand like the one that `effect` leaves.
    fn both_moves_have(&self, effect: &HandEffect) -> bool {
        let is_among = |effects: &[HandEffect]| effects.iter().any(|other| effect.leaves_same_hand_as(other));
        is_among(&self.best_effects) && is_among(&self.played_effects)
    }

    /// The lost hand that the best move puts the card in, unless the played move also uses a lost hand.
    fn unused_dump(&self) -> Option<Line> {
        if self.played_effects.iter().any(HandEffect::is_dump) {
            return None;
        }
        self.best_effects.iter().find(|effect| effect.is_dump()).map(HandEffect::line)
    }

    /// The loss of the hand that loses most, among all nine hands.
    fn largest_loss(&self) -> HandLoss {
        self.losses.into_iter().max_by(|a, b| a.points().total_cmp(&b.points())).expect("there are nine hands")
    }
}

/// The main reason why a solitaire move is worse than the best move.
#[derive(Clone, Copy, Debug)]
pub(super) enum MistakeCause {
    /// The card harms a hand that it goes into.
    HarmsHand(HandEffect, HandLoss),
    /// The best move gives the card to a hand that needs it.
    CardNeededElsewhere(HandLoss),
    /// The best move puts the card in this hand, which is lost anyway.
    UnusedDump(Line),
    /// The move spends a discard that is worth more than the card would cost on the grid.
    WastedDiscard,
    /// The card should have been discarded. This is the hand that the card harms most.
    MissedDiscard(HandEffect, HandLoss),
    /// One hand loses a large share of the cost, for none of the other reasons.
    OneHandPays(HandLoss),
    /// No hand loses a large share of the cost. This is the hand that loses most.
    SpreadThin(HandLoss),
}

impl MistakeCause {
    /// Finds the main reason why `played` is worse than the best move.
    pub(super) fn find(advice: &Advice, played: Spot) -> Self {
        let comparison = MoveComparison::new(advice, played);
        let harmed_hand = comparison.largest_loss_among(&comparison.played_effects);
        let min_points = MIN_SHARE_OF_COST * advice.cost(played);

        // Each candidate is a cause, with the points that the cause explains.
        let mut candidates = Vec::new();
        if let Some((effect, loss)) = harmed_hand {
            candidates.push((Self::HarmsHand(effect, loss), loss.points()));
        }
        if let Some((_, loss)) = comparison.largest_loss_among(&comparison.best_effects) {
            candidates.push((Self::CardNeededElsewhere(loss), loss.points()));
        }
        if played.is_discard() {
            candidates.push((Self::WastedDiscard, advice.harm(played)));
        }
        candidates.retain(|&(_, points)| points >= min_points);
        let largest_cause = candidates.into_iter().max_by(|(_, a), (_, b)| a.total_cmp(b)).map(|(cause, _)| cause);

        if let Some(cause) = largest_cause
            && cause.matters_more_than_dump_or_discard()
        {
            return cause;
        }
        if let Some(line) = comparison.unused_dump() {
            return Self::UnusedDump(line);
        }
        if advice.best().is_discard()
            && let Some((effect, loss)) = harmed_hand
        {
            return Self::MissedDiscard(effect, loss);
        }
        if let Some(cause) = largest_cause {
            return cause;
        }
        let loss = comparison.largest_loss();
        if loss.points() >= min_points { Self::OneHandPays(loss) } else { Self::SpreadThin(loss) }
    }

    /// Whether this cause teaches more than saying that the card could have gone into a lost hand or been discarded.
    fn matters_more_than_dump_or_discard(&self) -> bool {
        match self {
            Self::CardNeededElsewhere(_) => true,
            Self::HarmsHand(effect, _) => effect.ends_blackjack_chance() || effect.loses_hand(),
            _ => false,
        }
    }

    /// The named kind of mistake that has this cause, if there is one.
    pub(super) fn pattern(&self) -> Option<Pattern> {
        match self {
            Self::HarmsHand(effect, _) => Some(effect.pattern()),
            Self::CardNeededElsewhere(_) => Some(Pattern::NeededCard),
            Self::UnusedDump(_) => Some(Pattern::UnusedDump),
            Self::WastedDiscard => Some(Pattern::WastedDiscard),
            Self::MissedDiscard(..) => Some(Pattern::MissedDiscard),
            Self::OneHandPays(_) | Self::SpreadThin(_) => None,
        }
    }

    /// The row or column that needed the card, if that is the cause of the mistake.
    pub(super) fn line_that_needs_card(&self) -> Option<Line> {
        if let Self::CardNeededElsewhere(loss) = self { Some(loss.line) } else { None }
    }

    /// Says what is wrong with `played`: this cause, and then any other hand that the move loses. The text does not
    /// name the best spot, so that practice can show it before another try.
    pub(super) fn describe(&self, advice: &Advice, played: Spot) -> String {
        let described_line = match self {
            Self::HarmsHand(_, loss) | Self::MissedDiscard(_, loss) => Some(loss.line),
            _ => None,
        };
        let mut text = self.main_sentence(advice, played);
        for effect in HandEffect::of_move(advice.position(), played) {
            if effect.loses_hand() && Some(effect.line()) != described_line {
                text += &format!(" {} also {}.", capitalized(move_name(played)), effect.describe());
            }
        }
        text
    }

    /// One sentence that explains this cause of the mistake `played`.
    fn main_sentence(&self, advice: &Advice, played: Spot) -> String {
        let card = advice.position().card();
        let rank = rank_name(card);
        let discard_worth = || format!("A discard is worth {:.1} points here", advice.harm(played));
        match *self {
            Self::HarmsHand(effect, loss) | Self::MissedDiscard(effect, loss) => {
                let warning = effect.describe_as_warning();
                format!(
                    "{} on {} {warning}: {}.",
                    capitalized(rank_with_article(card)),
                    move_name(played),
                    loss.describe()
                )
            }
            Self::CardNeededElsewhere(loss) => {
                let needs = if loss.points() >= MIN_POINTS_TO_NEED { "needs" } else { "has more use for" };
                format!("{} {needs} this {rank}: without it, {}.", capitalized(loss.line), loss.describe())
            }
            Self::UnusedDump(line) if played.is_discard() => {
                format!("{}, and {line} is lost anyway, so it can take this {rank}.", discard_worth())
            }
            Self::UnusedDump(line) => {
                format!("{} is lost anyway, so it can take this {rank} and spare a live hand.", capitalized(line))
            }
            Self::WastedDiscard => {
                format!("{}, and {}.", discard_worth(), benefit::describe_cost_on_grid(advice, "only "))
            }
            Self::OneHandPays(loss) => {
                let the_move = if played.is_discard() { "the discard".into() } else { move_name(played) };
                format!("The hand that pays most for {the_move} is {}: {}.", loss.line, loss.describe())
            }
            Self::SpreadThin(loss) => {
                format!("The cost is spread thin: no hand loses more than {}, with {:.2}.", loss.line, loss.points())
            }
        }
    }
}
