//! A review as text.

use anstyle::Style;
use blackjack::cards::Hand;
use blackjack::table::Seat;

use super::board;
use super::look::{BAD, GOOD, Look, NOTE, PLAIN, STRONG};
use blackjack::play::advice::{self, Grade};
use blackjack::play::review::{Review, solitaire, table};
use blackjack::play::wording::{self, capitalized, count, signed, signed_decimal};

pub fn lines(look: Look, review: &Review) -> Vec<String> {
    match review {
        Review::Solitaire(review) => solitaire_lines(look, review),
        Review::Table(review) => table_lines(look, review),
    }
}

fn graded(look: Look, grade: Grade) -> String {
    let style: Style = match grade {
        Grade::Best => GOOD,
        Grade::Good => PLAIN,
        Grade::Inaccuracy => NOTE,
        Grade::Mistake | Grade::Blunder => BAD,
    };
    look.paint(style, grade)
}

fn solitaire_lines(look: Look, review: &solitaire::Review) -> Vec<String> {
    let name = advice::solitaire::name;
    let mut lines = vec![look.paint(STRONG, "Move  Card    Luck  Played   Best       Cost  Expect  Grade")];
    lines.extend(review.moves.iter().map(|each| {
        let solitaire::ReviewedMove { number, luck, cost, value, .. } = each;
        let luck = signed_decimal(*luck, 2);
        let (card, played, best) = (look.cards(&[each.card], 4), name(each.played), name(each.best_shown()));
        format!(
            "{number:>4}  {card} {luck:>7}  {played:<9}{best:<9}{cost:>6.2}{value:>8.2}  {}",
            graded(look, each.grade)
        )
    }));
    for each in review.costliest().into_iter().map(|index| &review.moves[index]) {
        let (played, best) = (name(each.played), name(each.best));
        let title = format!("Move {}, {}: [{played}] cost {:.2}; <{best}> was best", each.number, each.card, each.cost);
        lines.extend([String::new(), look.paint(STRONG, title)]);
        lines.extend(board::small_grid(each.position.board(), |spot| match spot {
            _ if spot == each.played => ['[', ']'],
            _ if spot == each.best => ['<', '>'],
            _ => [' ', ' '],
        }));
        lines.push(advice::solitaire::explanation(&each.position, each.best));
    }
    let (solitaire::Account { par, luck, mistakes, score }, accuracy) = (review.account(2), review.accuracy);
    let result = if review.finished { format!("score {score}") } else { format!("expected score {score:.2}") };
    let luck = format!("{} luck {:.2}", if luck <= -0.005 { '-' } else { '+' }, luck.abs());
    lines.extend([
        String::new(),
        look.paint(STRONG, format!("Par {par:.2} {luck} - mistakes {mistakes:.2} = {result}")),
    ]);
    lines.push(format!("Accuracy: {accuracy:.0}%"));
    lines.extend(review.expert_score.map(|score| format!("The expert scores {score} on this deal.")));
    lines
}

fn table_lines(look: Look, review: &table::Review) -> Vec<String> {
    let name = advice::table::name;
    let hand = |each: &table::ReviewedMove| -> Hand { *each.position.player(Seat::Player1).hand() };
    let mut lines = vec![look.paint(STRONG, "Round  Hand                  Played     Best         Cost  Grade")];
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
