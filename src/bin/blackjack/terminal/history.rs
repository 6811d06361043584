//! The table of past games that `history` prints.

use blackjack::history::{ListEntry, captions};

use super::look::{Look, STRONG};

const MIN_ID_WIDTH: usize = 3;

/// The layout of the table of past games. It is fixed in advance, so that rows can be printed as they are read.
#[derive(Clone, Copy)]
pub struct HistoryColumns {
    id_width: usize,
}

impl HistoryColumns {
    /// A layout whose first column is wide enough for the IDs of all these `entries`.
    pub fn fitting(entries: &[ListEntry]) -> Self {
        let longest_id = entries.iter().map(|entry| entry.key.to_string().len()).max().unwrap_or(0);
        Self { id_width: longest_id.max(MIN_ID_WIDTH) }
    }

    /// The line of column titles, in bold.
    pub fn heading(self, look: Look) -> String {
        look.paint(STRONG, self.align(["ID", "Last played", "Game", "Deal", "Result", "Notes"].map(String::from)))
    }

    /// The table's line for one game: its ID, date, kind, deal, result and marks.
    pub fn game_row(self, entry: &ListEntry) -> String {
        let game = &entry.summary;
        let kind = match game.kind.bots() {
            Some(bots) => format!("table {}", bots.code()),
            None => "solitaire".into(),
        };
        self.align([
            entry.key.to_string(),
            captions::date(entry),
            kind,
            game.deal.number().to_string(),
            captions::result(game),
            captions::marks(entry).join(", "),
        ])
    }

    /// Joins six cells into one line, with each cell padded to the width of its column.
    fn align(self, [id, date, kind, deal, result, marks]: [String; 6]) -> String {
        format!("{id:>width$} {date:<16} {kind:<9} {deal:>9}  {result:<17} {marks}", width = self.id_width)
    }
}
