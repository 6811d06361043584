//! Solitaire in the arena.

use serde_json::{Value, json};

use super::error::Error;
use super::outside::{BotQuestion, OutsideBot};
use super::player::{GameAbort, RunContext};
use super::score::Score;
use super::simulation::Simulation;
use crate::cards::DealNumber;
use crate::coach::solitaire::luck_of_draw;
use crate::roster;
use crate::solitaire::{Board, Game, Position, Spot, Strategy, WINNING_SCORE};

/// The type parameter of a [`Simulation`] of solitaire. It holds the settings that only solitaire has.
#[derive(Debug)]
pub struct Solitaire {
    adjust_luck: bool,
}

impl Simulation<Solitaire> {
    /// A simulation of solitaire, with no players yet.
    pub fn solitaire() -> Self {
        let rounds_per_game = 1;
        Self::new(Solitaire { adjust_luck: false }, rounds_per_game)
    }

    /// Sets whether to also estimate each mean with the luck of the draw taken out. That estimate is
    /// unbiased, and far more precise for a strong player. It costs about a millisecond a game.
    pub fn adjust_luck(mut self, adjust_luck: bool) -> Self {
        self.plan.rules.adjust_luck = adjust_luck;
        self
    }

    /// Adds a player that follows a Rust strategy. `make` is called for every game, so that no game can affect another.
    pub fn player(self, name: &str, make: impl Fn() -> Box<dyn Strategy> + Clone + Sync + 'static) -> Self {
        self.add_rust_player(name, move |rules, deal, context| {
            let mut strategy = make();
            let choose_spot = |game: &Game, position: &Position| Ok(strategy.choose(position, &mut game.dice()));
            let (score, _board) = rules.play_game(deal, context, choose_spot)?;
            Ok(score)
        })
    }

    /// Adds the built-in player with this name: `random`, `greedy`, `by-heart`, `fast` or `expert`.
    ///
    /// # Errors
    /// When no built-in player has the name.
    pub fn built_in(self, name: &str) -> Result<Self, Error> {
        match roster::solitaire_player(name) {
            Some((full_name, make_strategy)) => Ok(self.player(full_name, make_strategy)),
            None => Err(Error::unknown_player(name, roster::solitaire_names())),
        }
    }

    /// Adds an outside bot as a player: a shell command that speaks the protocol in `docs/bots.md`.
    pub fn outside(self, command: &str) -> Self {
        self.add_outside_bot(command, Solitaire::play_game_with_bot)
    }
}

impl Solitaire {
    /// Plays one game of solitaire on `deal`, calling `choose_spot` for each card. Returns the score and the final
    /// board.
    fn play_game(
        &self,
        deal: DealNumber,
        context: RunContext<'_>,
        mut choose_spot: impl FnMut(&Game, &Position) -> Result<Spot, GameAbort>,
    ) -> Result<(Score, Board), GameAbort> {
        let mut game = Game::from(deal);
        let mut total_luck = 0.0;
        while let Some(position) = game.position() {
            context.abort_if_stopped()?;
            if self.adjust_luck {
                total_luck += luck_of_draw(&position);
            }
            let spot = choose_spot(&game, &position)?;
            game.apply(spot).map_err(|error| GameAbort::PlayerFailed(Error::IllegalMove(deal, error)))?;
        }
        let points = game.board().score();
        let score = Score {
            total: points.into(),
            wins: u64::from(points >= WINNING_SCORE),
            adjusted: self.adjust_luck.then(|| f64::from(points) - total_luck),
        };
        Ok((score, *game.board()))
    }

    /// Plays one game of solitaire on `deal`, asking an outside bot for each move. Afterwards the bot is told the
    /// result, if the run tells results.
    fn play_game_with_bot(
        &self,
        bot: &mut OutsideBot,
        deal: DealNumber,
        context: RunContext<'_>,
    ) -> Result<Score, GameAbort> {
        let (score, board) = self.play_game(deal, context, |_, position| {
            let legal: Vec<_> = position.moves().collect();
            bot.ask(deal, context, BotQuestion { position, ask: "spot", legal }, |answer| {
                let spot = answer.parse()?;
                // Trying the move here lets an illegal spot be reported as the bot's fault.
                position.after(spot)?;
                Ok(spot)
            })
        })?;
        bot.tell_result(context, || game_result_message(&score, &board));
        Ok(score)
    }
}

/// The JSON message that tells an outside bot its score and its final grid in a game of solitaire.
fn game_result_message(score: &Score, board: &Board) -> Value {
    let grid: Vec<_> = Spot::grid().map(|spot| board.card(spot)).collect();
    json!({ "game": "solitaire", "tell": "game", "reward": score.total, "grid": grid })
}
