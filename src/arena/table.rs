//! The table game in the arena.

use serde_json::{Value, json};

use super::error::Error;
use super::outside::{BotQuestion, OutsideBot};
use super::player::{GameAbort, RunContext};
use super::score::Score;
use super::simulation::Simulation;
use crate::cards::DealNumber;
use crate::roster::{self, TablePlayer};
use crate::table::{Actor, Bot, Game, Seat, Strategy, Waiting};

/// The type parameter of a [`Simulation`] of the table game. It holds the settings that only this game has.
#[derive(Debug)]
pub struct Table {
    /// The built-in bot that plays the second and third seats.
    bots: Bot,
    /// The number of rounds in each game.
    rounds: u64,
}

impl Simulation<Table> {
    /// A simulation of table games of `rounds` rounds each, with no players yet. Each player that is added takes the
    /// first seat in games of its own, and `bots` plays the other two seats.
    pub fn table(bots: Bot, rounds: u64) -> Self {
        Self::new(Table { bots, rounds }, rounds)
    }

    /// Adds a player that follows a Rust strategy. `make` is called for every game, so that no game can affect another.
    pub fn player(self, name: &str, make: impl Fn() -> Box<dyn Strategy> + Clone + Sync + 'static) -> Self {
        self.add_rust_player(name, move |rules, deal, context| rules.play_game(deal, context, &mut make()))
    }

    /// Adds the built-in player with this name, which is the name of a [`Bot`] or `by-heart`.
    ///
    /// # Errors
    /// When no built-in player has the name.
    pub fn built_in(self, name: &str) -> Result<Self, Error> {
        let player = TablePlayer::from_name(name).ok_or_else(|| Error::unknown_player(name, TablePlayer::names()))?;
        Ok(self.player(player.name(), move || player.strategy()))
    }

    /// Adds an outside bot as a player: a shell command that speaks the protocol in `docs/bots.md`.
    pub fn outside(self, command: &str) -> Self {
        self.add_outside_bot(command, Table::play_game_with_bot)
    }
}

impl Table {
    /// Plays all the rounds of one table game on `deal`, and returns the score of the first seat.
    fn play_game(
        &self,
        deal: DealNumber,
        context: RunContext<'_>,
        first_seat: &mut impl FirstSeatPlayer,
    ) -> Result<Score, GameAbort> {
        // The bots are not told who has the first seat, so that they treat all the compared players alike.
        let mut game = Game::new(&deal.into(), [None, Some(self.bots), Some(self.bots)]).with_length(self.rounds);
        let mut other_seats = roster::table_strategy(self.bots);
        loop {
            context.abort_if_stopped()?;
            first_seat.take_turn(&mut game)?;
            game.play_bot_seats(&mut *other_seats);
            first_seat.on_round_end(&game);
            if game.round() == self.rounds || game.next_round().is_err() {
                let standing = game.standing(Seat::Player1);
                return Ok(Score { total: standing.chips(), wins: standing.won(), adjusted: None });
            }
        }
    }

    /// Plays one table game on `deal` with an outside bot in the first seat. Afterwards the bot is told the result,
    /// if the run tells results.
    fn play_game_with_bot(
        &self,
        bot: &mut OutsideBot,
        deal: DealNumber,
        context: RunContext<'_>,
    ) -> Result<Score, GameAbort> {
        let score = self.play_game(deal, context, &mut SeatedOutsideBot { bot, deal, context })?;
        bot.tell_result(context, || json!({ "game": "table", "tell": "game", "reward": score.total }));
        Ok(score)
    }
}

/// The player who is being measured in the first seat: a Rust strategy or an outside bot.
trait FirstSeatPlayer {
    /// Plays the first seat's whole turn in the current round: the bet, and then each choice to hit or hold.
    fn take_turn(&mut self, game: &mut Game) -> Result<(), GameAbort>;

    /// Lets the player see the game when a round has just been settled. By default this does nothing.
    fn on_round_end(&mut self, _game: &Game) {}
}

impl FirstSeatPlayer for Box<dyn Strategy> {
    /// Lets the strategy bet and play the first seat's hand. This never fails.
    #[inline(always)]
    fn take_turn(&mut self, game: &mut Game) -> Result<(), GameAbort> {
        let holds_on = self.holds_on();
        game.play_turn(Seat::Player1, &mut **self, holds_on);
        Ok(())
    }
}

/// An outside bot in the first seat of one game.
struct SeatedOutsideBot<'a> {
    bot: &'a mut OutsideBot,
    deal: DealNumber,
    context: RunContext<'a>,
}

impl FirstSeatPlayer for SeatedOutsideBot<'_> {
    /// Asks the outside bot for its bet and then for each action, and applies them, until the first seat's turn is
    /// over.
    fn take_turn(&mut self, game: &mut Game) -> Result<(), GameAbort> {
        while let Some(position) = game.position()
            && position.seat() == Seat::Player1
        {
            let ask = if game.waiting() == Waiting::Bet(Seat::Player1) { "bet" } else { "action" };
            let question = BotQuestion { position: &position, ask, legal: position.moves() };
            self.bot.ask(self.deal, self.context, question, |answer| {
                game.apply_without_events(answer.parse()?)?;
                Ok(())
            })?;
        }
        Ok(())
    }

    /// Sends the outside bot the result of the round, if the run tells results.
    fn on_round_end(&mut self, game: &Game) {
        self.bot.tell_result(self.context, || round_result_message(game));
    }
}

/// The JSON message that tells an outside bot in the first seat how the round that was just settled ended.
fn round_result_message(game: &Game) -> Value {
    let first_seat = game.standing(Seat::Player1);
    let players = Seat::ALL.map(|seat| {
        let hand = game.hand(seat.into());
        let won = game.standing(seat).last_round() > 0;
        json!({ "bet": game.bet(seat), "hand": hand.cards(), "won": won })
    });
    json!({
        "game": "table",
        "tell": "round",
        "reward": first_seat.last_round(),
        "round": game.round(),
        "balance": first_seat.chips(),
        "players": players,
        "dealer": game.hand(Actor::Dealer).cards(),
        "target": game.target().map(Seat::index),
    })
}
