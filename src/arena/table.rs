//! The table game in the arena.

use serde_json::{Value, json};

use super::contender::{Halt, Limits};
use super::outside::OutsideBot;
use super::{Error, Score, Simulation};
use crate::cards::DealNumber;
use crate::roster::{self, TablePlayer};
use crate::table::{Actor, Bot, Game, Seat, Strategy, Waiting};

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
        self.enter_outside(command, |rules, bot, deal, limits| {
            let score = rules.play(deal, None, limits, &mut OutsideSeat { bot, deal, limits })?;
            bot.tell(limits, || json!({ "game": "table", "tell": "game", "reward": score.total }));
            Ok(score)
        })
    }

    fn seat(
        self,
        name: &str,
        known_as: Option<Bot>,
        make: impl Fn(DealNumber) -> Box<dyn Strategy> + Clone + Sync + 'static,
    ) -> Self {
        self.enter(name, move |rules, deal, limits| rules.play(deal, known_as, limits, &mut make(deal)))
    }
}

/// Whoever plays the first seat.
trait FirstSeat {
    fn take_turn(&mut self, game: &mut Game) -> Result<(), Halt>;

    fn see_settled(&mut self, _: &Game) {}
}

impl FirstSeat for Box<dyn Strategy> {
    #[inline(always)]
    fn take_turn(&mut self, game: &mut Game) -> Result<(), Halt> {
        let holds_on = self.holds_on();
        game.play_turn(Seat::Player1, &mut **self, holds_on);
        Ok(())
    }
}

struct OutsideSeat<'a> {
    bot: &'a mut OutsideBot,
    deal: DealNumber,
    limits: Limits<'a>,
}

impl FirstSeat for OutsideSeat<'_> {
    fn take_turn(&mut self, game: &mut Game) -> Result<(), Halt> {
        while let Some(position) = game.position().filter(|position| position.seat() == Seat::Player1) {
            let ask = if game.waiting() == Waiting::Bet(Seat::Player1) { "bet" } else { "action" };
            let question = (&position, ask, &position.moves());
            self.bot.ask(self.deal, self.limits, question, |reply| Ok(game.apply_without_events(reply.parse()?)?))?;
        }
        Ok(())
    }

    fn see_settled(&mut self, game: &Game) {
        self.bot.tell(self.limits, || round_result(game));
    }
}

fn round_result(game: &Game) -> Value {
    let mine = game.standing(Seat::Player1);
    let players = Seat::ALL.map(|seat| {
        let (standing, hand) = (game.standing(seat), game.hand(seat.into()));
        json!({ "bet": game.bet(seat), "hand": hand.cards(), "won": standing.last_round() > 0 })
    });
    json!({
        "game": "table", "tell": "round", "reward": mine.last_round(), "round": game.round(), "balance": mine.chips(),
        "players": players, "dealer": game.hand(Actor::Dealer).cards(), "target": game.target().map(Seat::index),
    })
}

impl Table {
    fn play(
        &self,
        deal: DealNumber,
        known_as: Option<Bot>,
        limits: Limits<'_>,
        first_seat: &mut impl FirstSeat,
    ) -> Result<Score, Halt> {
        let mut game = Game::new(&deal.into(), [known_as, Some(self.bots), Some(self.bots)]);
        let mut bot = roster::table_strategy(self.bots);
        loop {
            limits.check()?;
            first_seat.take_turn(&mut game)?;
            game.play_bot_seats(&mut *bot);
            first_seat.see_settled(&game);
            if game.round() == self.rounds || game.next_round().is_err() {
                let standing = game.standing(Seat::Player1);
                return Ok(Score { total: standing.chips(), wins: standing.won(), adjusted: None });
            }
        }
    }
}
