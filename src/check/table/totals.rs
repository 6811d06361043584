//! Judging the totals that a table program prints.

use super::cases::{SeenCases, TableCase};
use super::protocol::PERSON;
use super::round_in_game::RoundInGame;
use crate::cards::Hand;
use crate::check::report::{Picture, Rule, RuleFault};
use crate::check::tally::{Requirement, Tally, Violation};
use crate::table::Actor;
use crate::table::settlement::TURN_ENDS_AT;

const ACE_RULE: &str =
    "Pictures count 10. One ace counts 11 if that keeps the total at 21 or less, and every other ace 1.";
const TOTAL_IS_RIGHT: Requirement = Requirement::new(Rule::Total, "total", ACE_RULE);
const ACES_ARE_LOWERED: Requirement = Requirement::new(Rule::Total, RuleFault::WHOLE_PROGRAM, ACE_RULE);
const TURN_ENDS_ON_21: Requirement = Requirement::new(Rule::Total, "turn", "A turn ends by itself on 21 or more.");

/// About one hit in twenty on 12 to 20 turns an ace from 11 to 1. This many without one cannot be chance.
const HITS_TO_SEE_AN_ACE_LOWERED: usize = 1000;

/// The totals of one actor, over all games.
#[derive(Default)]
struct ActorTotals {
    count: usize,
    /// The totals that had cards printed before them, each with those cards.
    with_cards: Vec<(i64, Hand)>,
    /// The totals that no cards can give. They count only if the actor's cards are not shown, which would tell more.
    impossible: Vec<Violation>,
}

impl ActorTotals {
    /// Whether the cards are this actor's own. Cards that come only now and then belong to some other line, such as one
    /// that shows the dealer's target.
    fn shows_own_cards(&self) -> bool {
        5 * self.with_cards.len() > 4 * self.count
    }
}

/// Judges the totals of one program, over all its games.
#[derive(Default)]
pub(super) struct TotalJudge {
    actors: [ActorTotals; 4],
    hits_on_12_or_more: usize,
    has_lowered_an_ace: bool,
}

impl TotalJudge {
    pub(super) fn judge_round(&mut self, round: &RoundInGame<'_>, seen_cases: &mut SeenCases, tally: &mut Tally) {
        for actor in Actor::ALL {
            let totals = &mut self.actors[actor.index()];
            let mut before = None;
            for stage in &round.log.turn(actor).stages {
                totals.count += 1;
                if let Some(hand) = stage.hand {
                    totals.with_cards.push((stage.total, hand));
                    seen_cases.add_hand(&hand);
                }
                let message = describe_impossible_total(before, stage.total);
                totals.impossible.extend(message.map(|message| round.violation(format!("{actor} {message}"))));
                self.hits_on_12_or_more += usize::from(before.is_some_and(|before| before >= 12));
                self.has_lowered_an_ace |= before.is_some_and(|before| stage.total <= before);
                before = Some(stage.total);
            }
        }
        if self.has_lowered_an_ace || self.hits_on_12_or_more >= HITS_TO_SEE_AN_ACE_LOWERED {
            seen_cases.add(TableCase::AceLowered);
        }
        seen_cases.shows_cards = self.actors.iter().any(ActorTotals::shows_own_cards);

        // A bot or the dealer that moves on 21 breaks a rule of its own.
        let turn = round.log.turn(PERSON);
        let has_moved_on_21 = turn.stages.iter().rev().skip(1).any(|stage| stage.total >= TURN_ENDS_AT.into());
        let total = turn.last_total();
        let violation = (has_moved_on_21 || (total >= TURN_ENDS_AT.into() && turn.has_held))
            .then(|| round.violation(format!("{PERSON} had 21 or more, and was still asked to hit or hold.")));
        tally.record(&TURN_ENDS_ON_21, violation);
    }

    /// Judges each total by its cards. If an actor's cards are not shown, a total only has to be one that cards can give.
    pub(super) fn finish(self, tally: &mut Tally) {
        let shows_cards = self.actors.iter().any(ActorTotals::shows_own_cards);
        for totals in self.actors {
            if totals.shows_own_cards() {
                for (total, hand) in totals.with_cards {
                    tally.record(&TOTAL_IS_RIGHT, wrong_total(total, hand));
                }
            } else if totals.count > 0 {
                tally.add_note("Where no cards were found, a total was only checked to be one that cards can give.");
                (totals.impossible.len()..totals.count).for_each(|_| tally.record_obeyed(&TOTAL_IS_RIGHT));
                totals.impossible.into_iter().for_each(|violation| tally.record_violation(&TOTAL_IS_RIGHT, violation));
            }
        }
        if !shows_cards && !self.has_lowered_an_ace && self.hits_on_12_or_more >= HITS_TO_SEE_AN_ACE_LOWERED {
            let message = format!("In {} hits on 12 or more, no ace ever dropped to 1.", self.hits_on_12_or_more);
            tally.record_violation(&ACES_ARE_LOWERED, Violation::without_example(message));
        }
    }
}

/// The violation, if the printed `total` is not that of `hand`.
fn wrong_total(total: i64, hand: Hand) -> Option<Violation> {
    (total != i64::from(hand.total())).then(|| {
        let message = format!("The program counted {hand} as {total}, but that is {}.", hand.total());
        let picture = Picture::Hand { cards: hand.cards().into(), printed: total };
        Violation::new(message, Vec::new(), hand.cards().len()).with_picture(picture)
    })
}

/// Says why no cards can give `total`, from two cards or after a hit on the total `before`. Returns `None` if some can.
fn describe_impossible_total(before: Option<i64>, total: i64) -> Option<String> {
    let Some(before) = before else {
        return (!(4..=21).contains(&total)).then(|| format!("had {total} from two cards, which make 4 to 21."));
    };
    let is_possible = match before {
        ..=10 => (before + 2..=before + 11).contains(&total),
        // An ace that counted 11 may now count 1.
        _ => (12..=before + 10).contains(&total),
    };
    let reason = if total == before + 1 { "but an ace counts 11 there" } else { "which no card does" };
    (!is_possible).then(|| format!("went from {before} to {total}, {reason}."))
}
