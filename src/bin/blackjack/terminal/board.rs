//! Pictures of a solitaire board.

use anstyle::Style;
use blackjack::cards::Card;
use blackjack::solitaire::{Board, Line, Position, Spot};

use super::look::{BAD, GOOD, Look, PLAIN, STRONG, side_by_side};
use blackjack::learning::advice::solitaire::{Advice, name};
use blackjack::wording::{self, LineState, capitalized, count, line_status, line_total};

fn rows() -> impl Iterator<Item = Line> {
    Line::ALL.into_iter().filter(|line| line.is_row())
}

fn columns() -> impl Iterator<Item = Line> {
    Line::ALL.into_iter().filter(|line| !line.is_row())
}

/// The board in play, with every running total and the card in hand. A `forecast` marks the open hands.
pub fn in_play(look: Look, position: &Position, forecast: Option<&[f64; 9]>) -> Vec<String> {
    let board = position.board();
    if !look.drawn {
        return plain(board);
    }
    let expected = |line| Some(format!("~{:.1}", Line::ALL.iter().zip(forecast?).find(|pair| *pair.0 == line)?.1));
    if look.narrow.is_some() {
        return compact(look, position, expected);
    }
    let discards: Vec<_> = Spot::discards().map(|spot| tile(look, board, spot)).collect();
    let mut aside = vec!["Card to play".to_owned()];
    aside.extend(face(look, position.card()));
    aside.extend([String::new(), "Discards (d)".to_owned()]);
    aside.extend(side_by_side(&discards));
    aside.extend([String::new(), format!("Points so far: {}", look.paint(STRONG, board.score()))]);

    let mark = |board: &Board, line: Line| mark(board, line).or_else(|| expected(line)).unwrap_or_default();
    let margins = rows().flat_map(|row| {
        let text = format!("{} {}", short_total(board, row), mark(board, row));
        [" ".repeat(15), look.paint(style(board, row), format!(" {text:<14}")), " ".repeat(15)]
    });
    let mut lines = side_by_side(&[grid(look, board), margins.collect(), aside]);
    for label in [&short_total as &dyn Fn(&Board, Line) -> String, &mark] {
        let cells = columns().map(|line| look.paint(style(board, line), format!("{:^7}", label(board, line))));
        lines.push(cells.collect());
    }
    lines
}

/// The same for a narrow terminal, with no frames.
fn compact(look: Look, position: &Position, expected: impl Fn(Line) -> Option<String>) -> Vec<String> {
    let board = position.board();
    let total = |line| short_total(board, line).replace('=', "");
    let mark = |line| match LineState::of(board, line) {
        LineState::Open => expected(line).unwrap_or_default(),
        LineState::Doomed => "doom".into(),
        LineState::Bust => "bust".into(),
        LineState::Done => format!("+{}", board.line(line).points()),
    };
    let with_margin = |(spots, row): (String, Line)| {
        format!("{spots}| {}", look.paint(style(board, row), format!("{} {}", total(row), mark(row))))
    };
    let under_columns = |label: &dyn Fn(Line) -> String| {
        columns().map(|line| look.paint(style(board, line), format!("{:>4} ", label(line)))).collect()
    };
    let mut lines: Vec<_> = small_grid(board, |_| [' ', ' ']).into_iter().zip(rows()).map(with_margin).collect();
    lines.extend(["-".repeat(25) + "+", under_columns(&total), under_columns(&mark)]);
    lines.extend(discards_and_points(board));
    lines.push(format!("Card to play: {}", look.suited(position.card(), position.card())));
    lines
}

/// The full grid with its nine hands.
pub fn scored(look: Look, board: &Board) -> Vec<String> {
    let (names, cards_width, points) = if look.narrow.is_some() { (8, 18, 3) } else { (9, 19, 4) };
    let heading = format!("{:<names$} {:<cards_width$} {:>7} {:>points$}", "Hand", "Cards", "Total", "Pts");
    let mut hands = vec![look.paint(STRONG, heading)];
    hands.extend(Line::ALL.map(|line| {
        let score = board.line(line);
        let (cards, total) = (score.hand().cards(), line_total(&score));
        let cards = look.cards(cards, cards_width - total.len().saturating_sub(7));
        let result = look.paint(style(board, line), format!("{total:>7} {:>points$}", score.points()));
        format!("{:<names$} {cards} {result}", capitalized(line))
    }));
    if !look.drawn || look.narrow.is_some() {
        return hands;
    }
    hands.insert(0, String::new());
    side_by_side(&[grid(look, board), vec!["  ".to_owned(); 12], hands])
}

/// The board as lines that a script or a screen reader can follow.
pub fn plain(board: &Board) -> Vec<String> {
    let mut lines = small_grid(board, |_| [' ', ' ']);
    for (text, row) in lines.iter_mut().zip(rows()) {
        *text += &format!("   {row}: {}", line_status(board, row));
    }
    let totals: Vec<_> = columns().map(|line| format!("{line}: {}", line_status(board, line))).collect();
    lines.push(capitalized(totals.join("; ")));
    lines.extend(discards_and_points(board));
    lines
}

fn discards_and_points(board: &Board) -> [String; 2] {
    let discards: Vec<_> = Spot::discards().map(|spot| label(board, spot)).collect();
    [format!("Discards: {}", discards.join(" ")), format!("Points so far: {}", board.score())]
}

/// The grid in four lines of equal width, with each spot between the two characters of `brackets`.
pub fn small_grid(board: &Board, brackets: impl Fn(Spot) -> [char; 2]) -> Vec<String> {
    let cell = |spot| {
        let [open, close] = brackets(spot);
        format!("{:>5}", format!("{open}{}{close}", label(board, spot)))
    };
    rows().map(|row| format!("{:^25}", row.spots().map(cell).collect::<String>())).collect()
}

/// The heading over [`forecast_row`]s.
pub fn forecast_heading() -> String {
    format!("  {:<10}{:>8}{:>8}    Rows 1 to 4         Columns 1 to 5", "Move", "Expect", "Cost")
}

/// A move's value and cost, and the points that each hand can expect after it.
pub fn forecast_row(advice: &Advice, spot: Spot) -> String {
    format!("{}  {}", value_row(advice, spot), advice.hands(spot).map(|points| format!("{points:>5.1}")).concat())
}

pub fn value_row(advice: &Advice, spot: Spot) -> String {
    format!("  {:<10}{:>8.2}{:>8.2}", name(spot), advice.value(spot), advice.cost(spot))
}

fn label(board: &Board, spot: Spot) -> String {
    board.card(spot).map_or_else(|| spot.to_string(), |card| card.to_string())
}

/// Twelve lines of 35 columns.
fn grid(look: Look, board: &Board) -> Vec<String> {
    let row = |row: Line| {
        let margin = vec![" ".repeat((5 - row.spots().len()) / 2 * 7); 3];
        let tiles = row.spots().map(|spot| tile(look, board, spot));
        side_by_side(&[margin.clone()].into_iter().chain(tiles).chain([margin]).collect::<Vec<_>>())
    };
    rows().flat_map(row).collect()
}

/// One spot, three lines of seven columns: a framed card, or the spot's number between corners.
fn tile(look: Look, board: &Board, spot: Spot) -> Vec<String> {
    let picture = match board.card(spot) {
        Some(card) => face(look, card),
        None => look.cornered(format!("  {spot:>2}  ")),
    };
    picture.into_iter().map(|line| line + " ").collect()
}

fn face(look: Look, card: Card) -> Vec<String> {
    look.framed(&[look.suited(card, format!("{card:>3} "))])
}

/// A total that fits under a column: `=7/17` is a soft 17.
fn short_total(board: &Board, line: Line) -> String {
    let line = board.line(line);
    if line.hand().cards().is_empty() { String::new() } else { format!("={}", wording::short_total(&line)) }
}

fn mark(board: &Board, line: Line) -> Option<String> {
    match LineState::of(board, line) {
        LineState::Open => None,
        LineState::Doomed => Some("doomed".into()),
        LineState::Bust => Some("bust".into()),
        LineState::Done => Some(count(board.line(line).points(), "pt")),
    }
}

fn style(board: &Board, line: Line) -> Style {
    match LineState::of(board, line) {
        LineState::Open => PLAIN,
        LineState::Doomed | LineState::Bust => BAD,
        LineState::Done => GOOD,
    }
}

#[cfg(test)]
mod tests {
    use blackjack::cards::{Deal, parse_cards};
    use blackjack::solitaire::Game;

    use super::*;

    fn game_after(moves: usize) -> Game {
        let cards = parse_cards("AS KH 10H QD 10D KS 2D AH 3C 9S 5C 7D 8H 10C 7S 4S").unwrap();
        let mut game = Game::new(&Deal::stacked(0.into(), cards).unwrap()).unwrap();
        Spot::grid().take(moves).for_each(|spot| game.apply(spot).unwrap());
        game
    }

    #[test]
    fn drawn_screens_fit_a_small_terminal() {
        let playing = in_play(Look::DRAWN, &game_after(8).position().unwrap(), None);
        let screens = [playing, scored(Look::DRAWN, game_after(16).board())].concat();
        assert!(screens.iter().all(|line| line.chars().count() < 80));
        insta::assert_snapshot!(screens.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n"));
    }
}
