//! The review of a solitaire game.

use blackjack::learning::advice::Grade;
use blackjack::learning::advice::solitaire::name;
use blackjack::learning::review::solitaire::{Account, Review, ReviewedMove};
use blackjack::solitaire::Spot;
use blackjack::wording::signed_decimal;

use super::graded;
use crate::terminal::board;
use crate::terminal::look::{Look, STRONG};

/// Every figure, and the reason for every move that was not good. It is for a file or a pager.
pub fn in_full(look: Look, review: &Review) -> Vec<String> {
    let mut lines = vec![String::new(), "Move  Card    Luck  Played   Best       Cost  Expect  Grade".into()];
    lines.extend(review.moves.iter().map(|each| {
        let ReviewedMove { number, luck, cost, value, grade, .. } = each;
        let luck = signed_decimal(*luck, 2);
        let (card, played, best) = (look.cards(&[each.card], 4), name(each.played), name(each.best_shown()));
        format!("{number:>4}  {card} {luck:>7}  {played:<9}{best:<9}{cost:>6.2}{value:>8.2}  {grade}")
    }));
    let costliest = review.costliest();
    for &index in &costliest {
        lines.extend([String::new()].into_iter().chain(diagram(look, &review.moves[index])));
    }
    lines.push(String::new());
    let others = review.moves.iter().filter(|each| !costliest.contains(&(each.number - 1)));
    lines.extend(others.map(|each| format!("Move {}: {}", each.number, each.reason)));
    lines.push(String::new());
    lines.extend([account(look, review), format!("Accuracy: {:.0}%", review.accuracy)]);
    lines.extend(expert(review));
    lines
}

/// All the moves in two columns, and the costliest. With the title and the next prompt, it fits 24 lines.
pub fn one_screen(look: Look, review: &Review, command: &str) -> Vec<String> {
    const HEADING: &str = "Move Card Spot Best   Cost Grade     ";
    let short = |spot: Spot| if spot.is_discard() { "d".into() } else { spot.to_string() };
    let cell = |each: &ReviewedMove| {
        let (card, played, best) = (look.cards(&[each.card], 4), short(each.played), short(each.best_shown()));
        let grade =
            graded(look, each.grade) + &" ".repeat(Grade::Inaccuracy.to_string().len() - each.grade.to_string().len());
        format!("{:>4} {card} {played:>4} {best:>4} {:>6.2} {grade}", each.number, each.cost)
    };
    let (left, right) = review.moves.split_at(review.moves.len().min(10));
    let mut lines = vec![look.paint(STRONG, [HEADING].repeat(1 + usize::from(!right.is_empty())).join("   "))];
    lines.extend((0..left.len()).map(|row| cell(&left[row]) + "   " + &right.get(row).map(cell).unwrap_or_default()));
    let worst = review.costliest().first().map(|&index| &review.moves[index]);
    lines.extend(worst.into_iter().flat_map(|worst| diagram(look, worst)));
    lines.push(account(look, review));
    lines.push(format!("Accuracy: {:.0}%. {}", review.accuracy, expert(review).unwrap_or_default()));
    lines.extend(worst.map(|worst| format!("Any move: {command} --move {0}. Play it again: --try {0}.", worst.number)));
    lines
}

/// Move `number`, from 1, with what each hand could expect.
pub fn one_move(look: Look, review: &Review, number: usize, command: &str) -> Vec<String> {
    let Some(each) = review.moves.iter().find(|each| each.number == number) else { return Vec::new() };
    let forecast = |spot| board::forecast_row(&each.advice, spot);
    let mut lines = diagram(look, each);
    lines.extend([String::new(), board::forecast_heading(), forecast(each.played)]);
    lines.extend((each.best_shown() != each.played).then(|| forecast(each.best)));
    lines.push(format!("\nThe luck of this card: {}.", signed_decimal(each.luck, 2)));
    lines.push(format!("Play on from here with: {command} --try {number}"));
    lines
}

/// A title, the board before the move, and the reason.
fn diagram(look: Look, each: &ReviewedMove) -> Vec<String> {
    let (played, best) = (name(each.played), each.best_shown());
    let verdict = match each.grade {
        Grade::Best => "was as good as any move".into(),
        _ => format!("cost {:.2}; <{}> was best", each.cost, name(best)),
    };
    let title = look.paint(STRONG, format!("Move {}, {}: [{played}] {verdict}", each.number, each.card));
    let grid = board::small_grid(each.advice.position().board(), |spot| match spot {
        _ if spot == each.played => ['[', ']'],
        _ if spot == best => ['<', '>'],
        _ => [' ', ' '],
    });
    if !look.drawn {
        return [title].into_iter().chain(grid).chain([each.reason.clone()]).collect();
    }
    let reason = textwrap::wrap(&each.reason, 50);
    let row =
        |row| format!("{:<28}{}", grid.get(row).map_or("", String::as_str), reason.get(row).map_or("", AsRef::as_ref));
    [title].into_iter().chain((0..grid.len().max(reason.len())).map(row)).collect()
}

fn account(look: Look, review: &Review) -> String {
    let Account { par, luck, mistakes, score } = review.account(2);
    let result = if review.finished { format!("score {score}") } else { format!("expected score {score:.2}") };
    let luck = format!("{} luck {:.2}", if luck <= -0.005 { '-' } else { '+' }, luck.abs());
    look.paint(STRONG, format!("Par {par:.2} {luck} - mistakes {mistakes:.2} = {result}"))
}

fn expert(review: &Review) -> Option<String> {
    review.expert_score.map(|score| format!("The expert scores {score} on this deal."))
}
