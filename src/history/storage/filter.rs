//! Asking for some of the games.

use jiff::Timestamp;

use crate::cards::Deal;
use crate::history::session::Kind;
use crate::history::summary::Summary;
use crate::table::Bot;
use crate::wording::GameName;

/// What a game must be like. `None` asks nothing, so the default admits every game.
///
/// A policy is written as a filter, which a storage can look up and [`Self::matches`] can test.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    pub game: Option<GameName>,
    pub bots: Option<Bot>,
    pub deal: Option<Deal>,
    pub started: Option<Timestamp>,
    pub finished: Option<bool>,
    pub daily: Option<bool>,
    pub helped: Option<bool>,
    pub stacked: Option<bool>,
    pub repeat: Option<bool>,
    /// Whether a round was settled before any help.
    pub unaided_round: Option<bool>,
}

impl Filter {
    pub fn unfinished() -> Self {
        Self { finished: Some(false), ..Self::default() }
    }

    pub fn finished(game: GameName) -> Self {
        Self { game: Some(game), finished: Some(true), ..Self::default() }
    }

    /// The games of exactly this kind on this deal.
    pub fn same_kind_and_deal(kind: Kind, deal: &Deal) -> Self {
        Self { bots: kind.bots(), ..Self::on_deal(kind.name(), deal) }
    }

    /// The tries at a deal. Other bots do not change its cards.
    pub fn on_deal(game: GameName, deal: &Deal) -> Self {
        Self { game: Some(game), deal: Some(deal.clone()), ..Self::default() }
    }

    /// The one try at a deal that is no repeat.
    pub fn first_try(game: GameName, deal: &Deal) -> Self {
        Self { repeat: Some(false), ..Self::on_deal(game, deal) }
    }

    pub fn matches(&self, game: &Summary) -> bool {
        fn fits<T: PartialEq>(wanted: Option<T>, actual: T) -> bool {
            wanted.is_none_or(|wanted| wanted == actual)
        }
        fits(self.game, game.kind.name())
            && fits(self.bots.map(Kind::Table), game.kind)
            && fits(self.deal.as_ref(), &game.deal)
            && fits(self.started, game.started)
            && fits(self.finished, game.outcome.finished)
            && fits(self.daily, game.marks.daily)
            && fits(self.helped, game.is_helped())
            && fits(self.stacked, game.is_stacked())
            && fits(self.repeat, game.marks.repeat)
            && fits(self.unaided_round, game.unaided().rounds > 0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Ties go to the lower ID.
    FirstStarted,
    /// Ties go to the higher ID.
    LastPlayed,
    /// Ties go to the lower ID.
    HighestScore,
}
