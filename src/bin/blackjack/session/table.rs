//! A person's game at the table, beside two bots.

use anyhow::{Result, bail, ensure};
use blackjack::cards::{Card, Deal};
use blackjack::roster;
use blackjack::table::{Bot, Game, Move, MoveError, Seat, Waiting};

use super::{Outcome, Step};

pub struct Table {
    game: Game,
    bots: Bot,
    /// Everyone's balance at the start, and after each round.
    balances: Vec<[i64; 3]>,
    left: bool,
}

impl Table {
    pub fn new(deal: &Deal, bots: Bot) -> Self {
        Self { game: Game::new(deal, [None, Some(bots), Some(bots)]), bots, balances: vec![[0; 3]], left: false }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn balances(&self) -> &[[i64; 3]] {
        &self.balances
    }

    pub(super) fn is_bots_turn(&self) -> bool {
        matches!(self.game.waiting(), Waiting::Bet(seat) | Waiting::Action(seat) if seat != Seat::Player1)
    }

    pub(super) fn bots_move(&self) -> Option<Move> {
        self.is_bots_turn().then(|| self.game.consult(&mut *roster::table_strategy(self.bots))).flatten()
    }

    /// Refuses a recorded move that the bot would not have made. The expert may improve from one
    /// version to the next, so its moves are taken as recorded.
    pub(super) fn check_bot(&self, step: Step) -> Result<()> {
        match (self.bots != Bot::Expert).then(|| self.bots_move()).flatten() {
            Some(choice) if step != Step::Play(choice) => bail!("the {} bot's move here is {choice}", self.bots),
            _ => Ok(()),
        }
    }

    /// Applies one step, and adds the cards that it dealt to `dealt`.
    pub(super) fn apply(&mut self, step: Step, dealt: &mut Vec<Card>) -> Result<()> {
        ensure!(!self.left, "the game is over");
        match step {
            Step::Play(choice) => {
                let shown = self.game.on_table().len();
                self.game.apply(choice)?;
                dealt.extend(&self.game.on_table()[shown..]);
                if self.game.waiting() == Waiting::NextRound {
                    self.balances.push(Seat::ALL.map(|seat| self.game.standing(seat).chips()));
                }
            }
            Step::NextRound => self.game.next_round()?,
            Step::End if self.game.waiting() == Waiting::NextRound => self.left = true,
            Step::End | Step::Place(_) => bail!(MoveError::from(self.game.waiting())),
        }
        Ok(())
    }

    pub(super) fn outcome(&self) -> Outcome {
        let standing = self.game.standing(Seat::Player1);
        let (won, lost) = (standing.won() as i64, standing.lost() as i64);
        Outcome { finished: self.left, score: standing.chips(), rounds: won + lost, won }
    }
}
