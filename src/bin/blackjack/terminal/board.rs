//! Pictures of a solitaire board. A picture is a list of lines of text.

use anstyle::Style;

use blackjack::cards::Card;
use blackjack::solitaire::{Board, Line, Position, Spot};
use blackjack::wording::{self, LineState, capitalized, count, line_status, line_total};

use super::look::{BAD, GOOD, Look, PLAIN, STRONG, side_by_side};

/// How many spots the longest rows of the grid have.
const GRID_COLUMNS: usize = 5;
/// The width of one drawn spot in characters, with the space after it.
const TILE_WIDTH: usize = 7;
/// The height of one drawn spot in lines.
const TILE_HEIGHT: usize = 3;
/// The width in characters of the totals beside the drawn grid.
const ROW_TOTAL_WIDTH: usize = 15;
/// The width of one spot of the small grid in characters.
const SMALL_SPOT_WIDTH: usize = 5;
const SMALL_GRID_WIDTH: usize = GRID_COLUMNS * SMALL_SPOT_WIDTH;
/// The width in characters of the "Total" column in the table of hands.
const HAND_TOTAL_WIDTH: usize = 7;

/// The points that each hand can expect, in the order of [`Line::ALL`].
type ExpectedPoints = [f64; 9];

/// The picture of a game in play, in the form that suits the output: drawn cards, a compact form for a narrow
/// terminal, or plain text. The first two show any `expected` points beside the hands that are still open.
pub fn board_in_play(look: Look, position: &Position, expected: Option<&ExpectedPoints>) -> Vec<String> {
    if !look.can_draw {
        plain_board(position.board())
    } else if look.narrow_width.is_some() {
        narrow_board(look, position, expected)
    } else {
        wide_board(look, position, expected)
    }
}

/// Draws the grid with framed cards. The totals are beside the rows and below the columns, and the card to play is on
/// the right.
fn wide_board(look: Look, position: &Position, expected: Option<&ExpectedPoints>) -> Vec<String> {
    let board = position.board();
    let total = |line| {
        let text = short_total(board, line);
        if text.is_empty() { text } else { format!("={text}") }
    };
    let status = |line| match LineState::of(board, line) {
        LineState::Open => expected_points_label(expected, line),
        LineState::Doomed => "doomed".into(),
        LineState::Bust => "bust".into(),
        LineState::Done => count(board.line(line).points(), "pt"),
    };

    let mut row_totals = Vec::new();
    for row in rows() {
        let text = format!(" {} {}", total(row), status(row));
        row_totals.push(" ".repeat(ROW_TOTAL_WIDTH));
        row_totals.push(look.paint(hand_style(board, row), format!("{text:<ROW_TOTAL_WIDTH$}")));
        row_totals.push(" ".repeat(ROW_TOTAL_WIDTH));
    }
    let mut lines = side_by_side(&[drawn_grid(look, board), row_totals, side_panel(look, position)]);
    lines.push(column_labels(look, board, |column| format!("{:^TILE_WIDTH$}", total(column))));
    lines.push(column_labels(look, board, |column| format!("{:^TILE_WIDTH$}", status(column))));
    lines
}

/// Draws the part of the screen to the right of the grid: the card to play, the discards and the points so far.
fn side_panel(look: Look, position: &Position) -> Vec<String> {
    let board = position.board();
    let discards: Vec<_> = Spot::discards().map(|spot| drawn_spot(look, board, spot)).collect();
    let mut lines = vec!["Card to play".to_owned()];
    lines.extend(drawn_card(look, position.card()));
    lines.extend([String::new(), "Discards (d)".to_owned()]);
    lines.extend(side_by_side(&discards));
    lines.extend([String::new(), format!("Points so far: {}", look.paint(STRONG, board.score()))]);
    lines
}

/// Draws a game in play for a narrow terminal: the grid without frames, its totals, the discards and the card to play.
fn narrow_board(look: Look, position: &Position, expected: Option<&ExpectedPoints>) -> Vec<String> {
    let board = position.board();
    let status = |line| match LineState::of(board, line) {
        LineState::Open => expected_points_label(expected, line),
        LineState::Doomed => "doom".into(),
        LineState::Bust => "bust".into(),
        LineState::Done => format!("+{}", board.line(line).points()),
    };

    let mut lines = Vec::new();
    for (spots, row) in small_grid(board).into_iter().zip(rows()) {
        let total = format!("{} {}", short_total(board, row), status(row));
        lines.push(format!("{spots}| {}", look.paint(hand_style(board, row), total)));
    }
    lines.push("-".repeat(SMALL_GRID_WIDTH) + "+");
    lines.push(column_labels(look, board, |column| format!("{:>4} ", short_total(board, column))));
    lines.push(column_labels(look, board, |column| format!("{:>4} ", status(column))));
    lines.extend(discards_and_points(board));
    lines.push(format!("Card to play: {}", look.paint_as_suit(position.card(), position.card())));
    lines
}

/// One line of text to go below the grid. It has the `label` of each column, in the colour of that column's state.
fn column_labels(look: Look, board: &Board, label: impl Fn(Line) -> String) -> String {
    columns().map(|column| look.paint(hand_style(board, column), label(column))).collect()
}

/// The picture of a finished game: a table of the nine hands, with the drawn grid beside it if there is room.
pub fn final_board(look: Look, board: &Board) -> Vec<String> {
    let mut hands = table_of_hands(look, board);
    if !look.can_draw || look.narrow_width.is_some() {
        return hands;
    }
    hands.insert(0, String::new());
    let grid = drawn_grid(look, board);
    let gap = vec!["  ".to_owned(); grid.len()];
    side_by_side(&[grid, gap, hands])
}

/// A heading, and then a line for each of the nine hands with its cards, its total and its points.
fn table_of_hands(look: Look, board: &Board) -> Vec<String> {
    // On a narrow terminal, these three columns each lose a character.
    let shrink = usize::from(look.narrow_width.is_some());
    let name_width = 9 - shrink;
    let cards_width = 19 - shrink;
    let points_width = 4 - shrink;

    let heading = format!(
        "{:<name_width$} {:<cards_width$} {:>HAND_TOTAL_WIDTH$} {:>points_width$}",
        "Hand", "Cards", "Total", "Pts"
    );
    let mut lines = vec![look.paint(STRONG, heading)];
    for line in Line::ALL {
        let score = board.line(line);
        let total = line_total(&score);
        // A long total, such as "blackjack", takes its extra room from the cards' column.
        let overflow = total.len().saturating_sub(HAND_TOTAL_WIDTH);
        let cards = look.padded_cards(score.hand().cards(), cards_width - overflow);
        let result = format!("{total:>HAND_TOTAL_WIDTH$} {:>points_width$}", score.points());
        let name = capitalized(line);
        lines.push(format!("{name:<name_width$} {cards} {}", look.paint(hand_style(board, line), result)));
    }
    lines
}

/// The board and its totals as plain lines, which a script or a screen reader can follow.
pub fn plain_board(board: &Board) -> Vec<String> {
    let mut lines = Vec::new();
    for (spots, row) in small_grid(board).into_iter().zip(rows()) {
        lines.push(format!("{spots}   {row}: {}", line_status(board, row)));
    }
    let totals: Vec<_> = columns().map(|column| format!("{column}: {}", line_status(board, column))).collect();
    lines.push(capitalized(totals.join("; ")));
    lines.extend(discards_and_points(board));
    lines
}

/// A line of text that lists the four discard spots, and a line with the points so far.
fn discards_and_points(board: &Board) -> [String; 2] {
    let discards: Vec<_> = Spot::discards().map(|spot| spot_label(board, spot)).collect();
    [format!("Discards: {}", discards.join(" ")), format!("Points so far: {}", board.score())]
}

/// The grid as four lines of equal width, without frames. A free spot shows its number.
pub fn small_grid(board: &Board) -> Vec<String> {
    grid_of_cells(|spot| format!("{} ", spot_label(board, spot)))
}

/// The grid as four lines of equal width, with the spot `worse` in `[ ]` and the spot `better` in `< >`.
pub fn marked_grid(board: &Board, worse: Spot, better: Spot) -> Vec<String> {
    grid_of_cells(|spot| marked_label(board, spot, worse, better))
}

/// The [`marked_grid`] with the total of each hand, and the discards beside it.
pub fn marked_board(board: &Board, worse: Spot, better: Spot) -> Vec<String> {
    let mut lines = Vec::new();
    for (spots, row) in marked_grid(board, worse, better).into_iter().zip(rows()) {
        lines.push(format!("{spots}| {}", short_total(board, row)));
    }
    lines.push("-".repeat(SMALL_GRID_WIDTH) + "+");
    let totals: String = columns().map(|column| format!("{:>4} ", short_total(board, column))).collect();
    let discards: Vec<_> = Spot::discards().map(|spot| marked_label(board, spot, worse, better)).collect();
    lines.push(format!("{totals}  Discards: {}", discards.concat()));
    lines
}

/// The label of `spot`: in `[ ]` if it is `worse`, in `< >` if it is `better`, and otherwise between spaces.
fn marked_label(board: &Board, spot: Spot, worse: Spot, better: Spot) -> String {
    let label = spot_label(board, spot);
    match spot {
        _ if spot == worse => format!("[{label}]"),
        _ if spot == better => format!("<{label}>"),
        _ => format!(" {label} "),
    }
}

/// Lays out the text that `cell` gives for each spot of the grid, as four lines of equal width.
fn grid_of_cells(cell: impl Fn(Spot) -> String) -> Vec<String> {
    let padded = |spot| format!("{:>SMALL_SPOT_WIDTH$}", cell(spot));
    rows().map(|row| format!("{:^SMALL_GRID_WIDTH$}", row.spots().map(padded).collect::<String>())).collect()
}

/// The name of the card on `spot`, or the spot's number if it is free.
fn spot_label(board: &Board, spot: Spot) -> String {
    match board.card(spot) {
        Some(card) => card.to_string(),
        None => spot.to_string(),
    }
}

/// Draws the 16 spots of the grid as twelve lines of equal width. The two short rows are centred.
fn drawn_grid(look: Look, board: &Board) -> Vec<String> {
    let mut lines = Vec::new();
    for row in rows() {
        let margin_width = (GRID_COLUMNS - row.spots().len()) / 2 * TILE_WIDTH;
        let margin = vec![" ".repeat(margin_width); TILE_HEIGHT];
        let mut pictures = vec![margin.clone()];
        pictures.extend(row.spots().map(|spot| drawn_spot(look, board, spot)));
        pictures.push(margin);
        lines.extend(side_by_side(&pictures));
    }
    lines
}

/// Draws one spot with a space after it: its card in a frame, or its number between four corners if it is free.
fn drawn_spot(look: Look, board: &Board, spot: Spot) -> Vec<String> {
    let picture = match board.card(spot) {
        Some(card) => drawn_card(look, card),
        None => look.between_corners(format!("  {spot:>2}  ")),
    };
    picture.into_iter().map(|line| line + " ").collect()
}

/// Draws a card as its name inside a frame, three lines high.
fn drawn_card(look: Look, card: Card) -> Vec<String> {
    look.in_card_frame(&[look.paint_as_suit(card, format!("{card:>3} "))])
}

/// A hand's total in a form that fits below a column, such as `7/17` for a soft 17. An empty hand gives empty text.
fn short_total(board: &Board, line: Line) -> String {
    let score = board.line(line);
    if score.hand().cards().is_empty() { String::new() } else { wording::short_total(&score) }
}

/// The points that the hand in `line` can expect, such as `~4.2`. The text is empty if `expected` is `None`.
fn expected_points_label(expected: Option<&ExpectedPoints>, line: Line) -> String {
    let index = Line::ALL.iter().position(|&other| other == line);
    match (expected, index) {
        (Some(points), Some(index)) => format!("~{:.1}", points[index]),
        _ => String::new(),
    }
}

/// The colour for the hand in `line`: red if it is bust or must go bust, green if it is complete, and otherwise none.
fn hand_style(board: &Board, line: Line) -> Style {
    match LineState::of(board, line) {
        LineState::Open => PLAIN,
        LineState::Doomed | LineState::Bust => BAD,
        LineState::Done => GOOD,
    }
}

/// The four rows of the grid, from the top.
fn rows() -> impl Iterator<Item = Line> {
    Line::ALL.into_iter().filter(|line| line.is_row())
}

/// The five columns of the grid, from the left.
fn columns() -> impl Iterator<Item = Line> {
    Line::ALL.into_iter().filter(|line| !line.is_row())
}
