//! Asking for some of the games.

use jiff::Timestamp;

use crate::cards::Deal;
use crate::history::session::GameKind;
use crate::history::summary::Summary;
use crate::table::Bot;
use crate::wording::GameName;

/// Conditions on a game. A field that is `None` sets no condition, so the default filter matches every game.
///
/// A storage can search for the games that match a filter, and [`Self::matches`] tests one game in memory.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    pub game: Option<GameName>,
    pub bots: Option<Bot>,
    pub deal: Option<Deal>,
    pub started: Option<Timestamp>,
    /// The latest move was made at or before this moment.
    pub played_until: Option<Timestamp>,
    pub played_after: Option<Timestamp>,
    /// See [`Summary::is_own_try`].
    pub is_own_try: Option<bool>,
    pub finished: Option<bool>,
    pub daily: Option<bool>,
    pub helped: Option<bool>,
    pub stacked: Option<bool>,
    pub repeat: Option<bool>,
    /// Whether a round was settled before any help.
    pub has_round_before_help: Option<bool>,
}

impl Filter {
    pub fn unfinished() -> Self {
        Self { finished: Some(false), ..Self::default() }
    }

    pub fn finished(game: GameName) -> Self {
        Self { game: Some(game), finished: Some(true), ..Self::default() }
    }

    /// Matches the games on this deal that are of this kind, and at the table have the same bots.
    pub fn same_kind_and_deal(kind: GameKind, deal: &Deal) -> Self {
        Self { bots: kind.bots(), ..Self::on_deal(kind.name(), deal) }
    }

    /// Matches every try at a deal, with any bots, because the bots do not change the order of the cards.
    pub fn on_deal(game: GameName, deal: &Deal) -> Self {
        Self { game: Some(game), deal: Some(deal.clone()), ..Self::default() }
    }

    /// Matches the games in which the person has seen the cards of a deal.
    pub fn own_tries(game: GameName, deal: &Deal) -> Self {
        Self { is_own_try: Some(true), ..Self::on_deal(game, deal) }
    }

    /// Matches the one try at a deal that is not a repeat.
    pub fn first_try(game: GameName, deal: &Deal) -> Self {
        Self { repeat: Some(false), ..Self::own_tries(game, deal) }
    }

    /// Whether the game meets every condition.
    pub fn matches(&self, game: &Summary) -> bool {
        fn is_met<T: PartialEq>(wanted: Option<T>, actual: T) -> bool {
            wanted.is_none_or(|wanted| wanted == actual)
        }
        is_met(self.game, game.kind.name())
            && is_met(self.bots.map(GameKind::Table), game.kind)
            && is_met(self.deal.as_ref(), &game.deal)
            && is_met(self.started, game.started)
            && self.played_until.is_none_or(|moment| game.played <= moment)
            && self.played_after.is_none_or(|moment| game.played > moment)
            && is_met(self.is_own_try, game.is_own_try())
            && is_met(self.finished, game.outcome.finished)
            && is_met(self.daily, game.marks.daily)
            && is_met(self.helped, game.is_helped())
            && is_met(self.stacked, game.is_stacked())
            && is_met(self.repeat, game.marks.repeat)
            && is_met(self.has_round_before_help, game.outcome_before_help().rounds > 0)
    }
}

/// Which game comes first in a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Ties go to the game whose latest move is earlier, and then to the lower ID.
    FirstStarted,
    /// Ties go to the higher ID.
    LastPlayed,
    /// Ties go to the lower ID.
    HighestScore,
}
