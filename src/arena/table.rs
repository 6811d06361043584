//! The table game in the arena.

use super::contender::{Halt, Limits};
use super::outside::OutsideBot;
use super::{Error, Score, Simulation};
use crate::cards::DealNumber;
use crate::roster::{self, TablePlayer};
use crate::table::{Bot, Game, Seat, Strategy, Waiting};

/// Marks a [`Simulation`] of the table game.
#[derive(Debug)]
pub struct Table {
    bots: Bot,
    rounds: u64,
}

impl Simulation<Table> {
    /// A run of games of `rounds` rounds, with no players yet. They take the first seat, and `bots`
    /// the other two.
    pub fn table(bots: Bot, rounds: u64) -> Self {
        Self::new(Table { bots, rounds }, rounds)
    }

    /// Adds a strategy. `make` is called for every game, so that no game can affect another.
    pub fn player(self, name: &str, make: impl Fn() -> Box<dyn Strategy> + Clone + Sync + 'static) -> Self {
        self.player_by_deal(name, move |_| make())
    }

    /// [`Self::player`], for one that repeats games played elsewhere.
    #[doc(hidden)]
    pub fn player_by_deal(
        self,
        name: &str,
        make: impl Fn(DealNumber) -> Box<dyn Strategy> + Clone + Sync + 'static,
    ) -> Self {
        self.seat(name, None, make)
    }

    /// Adds the [`Bot`] with this name, or `by-heart`.
    ///
    /// # Errors
    /// When there is none.
    pub fn built_in(self, name: &str) -> Result<Self, Error> {
        let player = TablePlayer::named(name).ok_or_else(|| Error::unknown_player(name, TablePlayer::names()))?;
        let known_as = if let TablePlayer::Bot(bot) = player { Some(bot) } else { None };
        Ok(self.seat(player.name(), known_as, move |_| player.strategy()))
    }

    /// Adds an outside bot: a shell command that speaks the protocol in `docs/bots.md`.
    pub fn outside(self, command: &str) -> Self {
        let owned = command.to_owned();
        self.enter(command, move || {
            let mut bot = OutsideBot::new(&owned);
            Box::new(move |rules, deal, limits| {
                rules.play(deal, None, limits, |game| {
                    while let Some(position) = game.position().filter(|position| position.seat() == Seat::Player1) {
                        let ask = if game.waiting() == Waiting::Bet(Seat::Player1) { "bet" } else { "action" };
                        let question = (&position, ask, &position.moves());
                        bot.ask(deal, limits, question, |reply| Ok(game.advance(reply.parse()?)?))?;
                    }
                    Ok(())
                })
            })
        })
    }

    fn seat(
        self,
        name: &str,
        known_as: Option<Bot>,
        make: impl Fn(DealNumber) -> Box<dyn Strategy> + Clone + Sync + 'static,
    ) -> Self {
        self.enter(name, move || {
            let make = make.clone();
            Box::new(move |rules, deal, limits| {
                let mut strategy = make(deal);
                let holds_on = strategy.holds_on();
                rules.play(deal, known_as, limits, |game| {
                    game.play_turn(Seat::Player1, &mut *strategy, holds_on);
                    Ok(())
                })
            })
        })
    }
}

impl Table {
    fn play(
        &self,
        deal: DealNumber,
        known_as: Option<Bot>,
        limits: Limits<'_>,
        mut first_turn: impl FnMut(&mut Game) -> Result<(), Halt>,
    ) -> Result<Score, Halt> {
        let mut game = Game::new(&deal.into(), [known_as, Some(self.bots), Some(self.bots)]);
        let mut bot = roster::table_strategy(self.bots);
        loop {
            limits.check()?;
            first_turn(&mut game)?;
            roster::play_bot_seats(&mut game, &mut *bot);
            if game.round() == self.rounds || game.next_round().is_err() {
                let standing = game.standing(Seat::Player1);
                return Ok(Score { total: standing.chips(), wins: standing.won(), adjusted: None });
            }
        }
    }
}
