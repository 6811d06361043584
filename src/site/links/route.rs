//! What an address can ask for.

use super::learning::{LearnRoute, PracticeState};
use crate::cards::DealNumber;
use crate::history::{GameKey, GameKind};
use crate::site::assets::Asset;
use crate::table::Bot;
use crate::wording::GameName;

/// A page or an action of the site. Every route has one address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    Home,
    /// The page that offers to start a game of solitaire, on this deal if one is given.
    SolitaireStartPage(Option<DealNumber>),
    /// The page that offers to start a table game, with this deal and these bots if they are given.
    TableStartPage(Option<DealNumber>, Option<Bot>),
    History(HistoryQuery),
    Export(ExportScope),
    /// The warning about saving, as plain text. The page's script asks for it to keep the warning up to date.
    SavingNotice,
    Asset(Asset),
    Game(GameKey, GameRoute),
    Learn(LearnRoute),
    Practice(PracticeState),
    /// The page that asks before deleting.
    AskToDelete(DeleteScope),

    // The routes below take POST requests.
    StartGame,
    Import,
    Delete(DeleteScope),
    GameAction(GameKey, GameAction),
    PracticeMove(PracticeState),
}

impl Route {
    /// The page that offers to start a game of this kind, on `deal` if one is given.
    pub fn start_page(kind: GameKind, deal: Option<DealNumber>) -> Self {
        match kind {
            GameKind::Solitaire => Self::SolitaireStartPage(deal),
            GameKind::Table(bots) => Self::TableStartPage(deal, Some(bots)),
        }
    }
}

/// Which games the history page lists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HistoryQuery {
    /// The only game to list, or `None` for both solitaire and the table.
    pub game: Option<GameName>,
    pub unfinished_only: bool,
    /// How many of the latest games come before this page of the list.
    pub skip: usize,
}

/// Which games an export holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExportScope {
    AllGames,
    UnsavedGames,
}

/// What to delete.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeleteScope {
    Game(GameKey),
    Everything,
}

/// What to show of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameRoute {
    Board,
    /// The board with a hint. The hint is shown only while the game has exactly this many moves.
    Hint(usize),
    /// The board with a notice that the last request came from an out-of-date page, and so played nothing.
    Stale,
    /// The review at this move number, counted from 1, or with `None` at the costliest move.
    Review(Option<usize>),
    /// A redirect to a practice game that starts at this move number.
    TryAgain(usize),
    /// The expert's score on the same deal, as plain text.
    ExpertScore,
    /// Where the person and their friend first chose different moves, and who was right, as plain text.
    FirstDifference,
    /// The result, as plain text to send to a friend.
    Share,
    /// The same text, as an answer to the game's challenge.
    Reply,
    /// The game's record, as a file to download.
    Record,
}

/// What a form can do to a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameAction {
    Move,
    /// Marks the game as helped, and shows a hint.
    Hint,
    /// Marks an unfinished game as helped, and shows its review.
    Review,
    /// Only saves the address's challenge with the game, which the other actions do too.
    SaveChallenge,
}
