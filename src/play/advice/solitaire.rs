//! Solitaire advice.

use crate::cards::{Hand, Total};
use crate::coach::solitaire::Analysis;
use crate::solitaire::{LineScore, Position, Spot};

use super::Grade;
use crate::play::wording::{capitalized, count, line_total};

/// As in `spot 7` and `discard`.
pub fn name(spot: Spot) -> String {
    if spot.is_discard() { "discard".into() } else { format!("spot {spot}") }
}

/// The points by which `spot` falls short of the best move.
pub fn cost(analysis: &Analysis, spot: Spot) -> f64 {
    analysis.value_of(spot).map_or(0.0, |value| analysis.best().value() - value)
}

/// The best few moves with their values, and what the first one does.
pub fn hint(position: &Position, analysis: &Analysis) -> [String; 2] {
    let few: Vec<_> =
        analysis.moves().iter().take(3).map(|m| format!("{} = {:.2}", name(m.spot()), m.value())).collect();
    let exact = if analysis.is_exact() { " (exact)" } else { "" };
    [format!("Expected final score{exact}: {}.", few.join(", ")), explanation(position, analysis.best().spot())]
}

/// A sentence on what playing on `spot` does.
pub fn explanation(position: &Position, spot: Spot) -> String {
    let subject = if spot.is_discard() { "Discarding".into() } else { capitalized(name(spot)) };
    format!("{subject} {}.", reason(position, spot))
}

/// What the coach says after a move.
pub(super) fn comment(analysis: &Analysis, spot: Spot) -> String {
    let (cost, best) = (cost(analysis, spot), analysis.best());
    let outlook = format!("Now expect {:.1}.", best.value() - cost);
    match Grade::of_points(cost) {
        Grade::Best => format!("Coach: {} was best, and cost nothing. {outlook}", name(spot)),
        grade => format!("Coach: {} cost {cost:.2} ({grade}); {} was best. {outlook}", name(spot), name(best.spot())),
    }
}

/// What playing on `spot` does, in facts that can be checked from the board.
fn reason(position: &Position, spot: Spot) -> String {
    let (Some(lines), Ok(board)) = (spot.lines(), position.after(spot)) else {
        let left = Spot::discards().filter(|&each| each != spot && position.board().card(each).is_none()).count();
        return format!("keeps every hand as it is, with {} left", count(left as u8, "discard"));
    };
    let mut lines = lines.map(|line| board.line(line));
    lines.sort_by_key(LineScore::free);
    lines.map(|line| effect(position, &line)).join("; ")
}

fn effect(position: &Position, after: &LineScore) -> String {
    let (line, total) = (after.line(), line_total(after));
    match after.free() {
        _ if position.board().line(line).hand().is_bust() => format!("costs nothing in {line}, which is already bust"),
        _ if after.hand().is_bust() => format!("gives up {line}, bust on {}", after.hand().total()),
        0 => format!("finishes {line} on {total} for {}", count(after.points(), "point")),
        1 => format!("leaves {line} on {total}: {}", outs(position, after.hand())),
        free => format!("leaves {line} on {total} with {free} spots to fill"),
    }
}

/// How many cards finish `hand` on the best total that it can still reach.
fn outs(position: &Position, hand: &Hand) -> String {
    let unseen = position.unseen();
    let total_with = |value| Some(hand.sum().with(value)).filter(|total| !total.is_bust()).map(Total::value);
    let ends = (1..).zip(unseen.counts()).filter(|&(_, cards)| cards > 0);
    let ends: Vec<_> = ends.filter_map(|(value, cards)| Some((total_with(value)?, cards))).collect();
    let Some(&(best, _)) = ends.iter().max() else { return "every unseen card busts it".into() };
    let cards: u16 = ends.iter().filter(|end| end.0 == best).map(|end| end.1).sum();
    format!("{cards} of the {} unseen cards make{} {best}", unseen.total(), if cards == 1 { "s" } else { "" })
}

#[cfg(test)]
mod tests {
    use crate::cards::{Deal, parse_cards};
    use crate::solitaire::Game;

    use super::*;

    #[test]
    fn reasons_state_facts_of_the_board() {
        let spot = |number| Spot::new(number).unwrap();
        let mut game = Game::new(&Deal::stacked(0.into(), parse_cards("2C 4D KH QH 5S").unwrap()).unwrap()).unwrap();
        [2, 7, 15, 16].into_iter().for_each(|number| game.apply(spot(number)).unwrap());
        let reasons = [11, 14, 17].map(|number| reason(&game.position().unwrap(), spot(number)));
        assert_eq!(
            reasons,
            [
                "leaves column 2 on 11: 14 of the 47 unseen cards make 21; leaves row 3 on 5 with 2 spots to fill",
                "gives up row 4, bust on 25; leaves column 2 on 11: 14 of the 47 unseen cards make 21",
                "keeps every hand as it is, with 3 discards left",
            ]
        );
    }
}
