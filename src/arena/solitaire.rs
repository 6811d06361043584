//! Solitaire in the arena.

use serde_json::json;

use super::contender::{Halt, Limits};
use super::{Error, Score, Simulation};
use crate::cards::DealNumber;
use crate::coach::solitaire::luck_of_draw;
use crate::roster;
use crate::solitaire::{Board, Game, Position, Spot, Strategy, WINNING_SCORE};

/// Marks a [`Simulation`] of solitaire.
#[derive(Debug)]
pub struct Solitaire {
    adjust_luck: bool,
}

impl Simulation<Solitaire> {
    /// A run of solitaire, with no players yet.
    pub fn solitaire() -> Self {
        Self::new(Solitaire { adjust_luck: false }, 1)
    }

    /// Whether to also estimate each mean with the luck of the draw taken out. That estimate is
    /// unbiased, and far more precise for a strong player; it costs about a millisecond a game.
    pub fn adjust_luck(self, adjust_luck: bool) -> Self {
        Self { rules: Solitaire { adjust_luck }, ..self }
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
        self.enter(name, move |rules, deal, limits| {
            let mut strategy = make(deal);
            let choose = |game: &Game, position: &Position| Ok(strategy.choose(position, &mut game.dice()));
            rules.play(deal, limits, choose).map(|(score, _)| score)
        })
    }

    /// Adds `random`, `greedy`, `by-heart`, `fast` or `expert`.
    ///
    /// # Errors
    /// For any other name.
    pub fn built_in(self, name: &str) -> Result<Self, Error> {
        let unknown = || Error::unknown_player(name, roster::solitaire_names());
        let (name, make) = roster::solitaire_player(name).ok_or_else(unknown)?;
        Ok(self.player(name, make))
    }

    /// Adds an outside bot: a shell command that speaks the protocol in `docs/bots.md`.
    pub fn outside(self, command: &str) -> Self {
        self.enter_outside(command, |rules, bot, deal, limits| {
            let (score, board) = rules.play(deal, limits, |_, position| {
                let legal: Vec<_> = position.moves().collect();
                bot.ask(deal, limits, (position, "spot", &legal), |reply| {
                    let spot = reply.parse()?;
                    position.after(spot)?;
                    Ok(spot)
                })
            })?;
            bot.tell(limits, || {
                let grid: Vec<_> = Spot::grid().map(|spot| board.card(spot)).collect();
                json!({ "game": "solitaire", "tell": "game", "reward": score.total, "grid": grid })
            });
            Ok(score)
        })
    }
}

impl Solitaire {
    fn play(
        &self,
        deal: DealNumber,
        limits: Limits<'_>,
        mut choose: impl FnMut(&Game, &Position) -> Result<Spot, Halt>,
    ) -> Result<(Score, Board), Halt> {
        let (mut game, mut luck) = (Game::from(deal), 0.0);
        while let Some(position) = game.position() {
            limits.check()?;
            if self.adjust_luck {
                luck += luck_of_draw(&position);
            }
            let spot = choose(&game, &position)?;
            game.apply(spot).map_err(|error| Halt::Failed(Error::IllegalMove(deal, error)))?;
        }
        let points = game.board().score();
        let adjusted = self.adjust_luck.then(|| f64::from(points) - luck);
        Ok((Score { total: points.into(), wins: (points >= WINNING_SCORE).into(), adjusted }, *game.board()))
    }
}
