//! The review of a table game.

use blackjack::cards::Hand;
use blackjack::play::advice;
use blackjack::play::review::table;
use blackjack::play::wording::{self, capitalized, count, signed};
use blackjack::table::Seat;

use super::graded;
use crate::terminal::look::{Look, STRONG};

pub fn lines(look: Look, review: &table::Review) -> Vec<String> {
    let name = advice::table::name;
    let hand = |each: &table::ReviewedMove| -> Hand { *each.position.player(Seat::Player1).hand() };
    let mut lines =
        vec![String::new(), look.paint(STRONG, "Round  Hand                  Played     Best         Cost  Grade")];
    lines.extend(review.moves.iter().map(|each| {
        let (cards, played, best) = (look.cards(&each.hand, 21), name(each.played), name(each.best_shown()));
        format!("{:>5}  {cards} {played:<11}{best:<11}{:>6.2}  {}", each.round, each.cost, graded(look, each.grade))
    }));
    for each in review.costliest().into_iter().map(|index| &review.moves[index]) {
        let title = format!("In round {}, {} cost {:.1} chips", each.round, name(each.played), each.cost);
        let net_wins = Seat::ALL.map(|seat| format!("{seat} {}", signed(each.position.player(seat).net_wins())));
        lines.extend([String::new(), look.paint(STRONG, title)]);
        lines.push(format!(
            "Net wins: {}. {} left in the deck.",
            net_wins.join(", "),
            count(each.position.unseen().total(), "card")
        ));
        lines.extend(
            each.position
                .player(Seat::Player1)
                .bet()
                .map(|bet| format!("{} is {}, with a bet of {bet}.", hand(each), wording::total(&hand(each)))),
        );
        lines.extend(each.hint.lines().iter().map(capitalized));
    }
    let table::Review { lost_in_bets, lost_in_play, .. } = review;
    lines.extend([String::new(), format!("Balance: {} after {}", signed(review.score), count(review.rounds, "round"))]);
    lines.push(look.paint(STRONG, format!("Chips given away: {lost_in_bets:.1} in bets, {lost_in_play:.1} in play")));
    lines
}
