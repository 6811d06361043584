//! One spell at a game, from its start or from where it was left.

use anyhow::Result;

use super::console::Console;
use super::{solitaire, table};
use crate::history::{Keeper, KeptGame};
use crate::session::{Engine, Kind, Record, Step};
use crate::wording;

pub struct Sitting {
    pub console: Console,
    pub keeper: Keeper,
    pub game: KeptGame,
}

impl Sitting {
    /// Plays until the game ends or the player quits.
    pub fn play(mut self) -> Result<()> {
        match self.record().kind {
            Kind::Solitaire => solitaire::play(&mut self),
            Kind::Table(_) => table::play(&mut self),
        }
    }

    pub(super) fn record(&self) -> &Record {
        self.game.session().record()
    }

    /// A copy of the solitaire game as it stands.
    pub(super) fn solitaire(&self) -> Option<blackjack::solitaire::Game> {
        if let Engine::Solitaire(game) = self.game.session().engine() { Some(game.clone()) } else { None }
    }

    /// A copy of the table game as it stands.
    pub(super) fn table(&self) -> Option<blackjack::table::Game> {
        if let Engine::Table(table) = self.game.session().engine() { Some(table.game().clone()) } else { None }
    }

    pub(super) fn make(&mut self, step: Step) -> Result<()> {
        self.keeper.play(&mut self.game, step)
    }

    /// Shows the coach's hint, once the game is marked as helped.
    pub(super) fn hint(&mut self, lines: &[String]) -> Result<()> {
        self.keeper.help(&mut self.game, false)?;
        Ok(self.console.explain(super::look::NOTE, &lines.join("\n"))?)
    }

    /// At a terminal, says what can be done with the game next.
    pub(super) fn farewell(&mut self) -> Result<()> {
        let (id, mut lines) = (self.game.id().filter(|_| self.game.is_saved()), Vec::new());
        if self.record().outcome.finished {
            lines.extend(id.map(|id| format!("Skill or luck? Find out with: blackjack review {id}")));
            lines.push(format!("To share: {}", wording::share(self.record())));
        } else {
            lines.extend(id.map(|id| format!("Saved. Carry on with: blackjack resume {id}")));
        }
        Ok(if self.console.is_on_screen() { self.console.say_all(lines) } else { Ok(()) }?)
    }
}
