//! The review of a table game.

use blackjack::learning::advice::{self, Grade};
use blackjack::learning::lessons::Lesson;
use blackjack::learning::review::table;
use blackjack::wording::{capitalized, count, signed};

use super::graded;
use crate::terminal::look::{Look, STRONG};
use crate::terminal::table_screen;

pub fn lines(look: Look, review: &table::Review) -> Vec<String> {
    let name = advice::table::name;
    let mut lines =
        vec![String::new(), look.paint(STRONG, "Round  Hand                  Played     Best         Cost  Grade")];
    lines.extend(review.moves.iter().map(|each| {
        let (cards, played, best) = (look.cards(&each.hand, 21), name(each.played), name(each.best_shown()));
        let cost = if each.grade == Grade::Best { String::new() } else { format!("{:.1}", each.cost) };
        format!("{:>5}  {cards} {played:<11}{best:<11}{cost:>6}  {}", each.round, graded(look, each.grade))
    }));
    for each in review.costliest().into_iter().map(|index| &review.moves[index]) {
        let title = format!("In round {}, {} cost {:.1} chips", each.round, name(each.played), each.cost);
        let deck = count(each.position.unseen().total(), "card");
        lines.extend([String::new(), look.paint(STRONG, title)]);
        lines.push(format!("{} {deck} left in the deck.", table_screen::net_wins(&each.position)));
        lines.extend(table_screen::hand_in_play(&each.position));
        lines.extend(each.hint.lines().iter().map(capitalized));
        lines
            .extend(each.pattern.map(|pattern| format!("The lesson on this: blackjack learn {}", Lesson::on(pattern))));
    }
    let table::Review { lost_in_bets, lost_in_play, .. } = review;
    lines.extend([String::new(), format!("Balance: {} after {}", signed(review.score), count(review.rounds, "round"))]);
    lines.push(look.paint(STRONG, format!("Chips given away: {lost_in_bets:.1} in bets, {lost_in_play:.1} in play")));
    lines.extend([advice::table::ESTIMATES.into(), "To work on your mistakes: blackjack practice table".into()]);
    lines
}
