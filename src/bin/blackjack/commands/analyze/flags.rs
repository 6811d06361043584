//! A position typed as flags.

use anyhow::{Context, Result, bail};
use blackjack::cards::{Card, Hand};
use blackjack::notation::grid::{Read, read_grid};
use blackjack::solitaire::{self, Board};
use blackjack::table::{self, Bet, Bot, Player, Seat};

use super::Position;
use crate::usage::{bad_usage, cards_of};

#[derive(clap::Args)]
#[group(id = "solitaire", conflicts_with = "table", requires = "card")]
#[command(next_help_heading = "A solitaire position")]
pub struct Solitaire {
    /// The card to play
    #[arg(long)]
    card: Option<Card>,
    /// The cards placed, as "1=KH 6=AS", all 16 spots in order with . for a free one, or a printed board
    #[arg(long, value_name = "CARDS")]
    grid: Option<String>,
    /// The cards discarded
    #[arg(long, value_name = "CARDS")]
    discards: Option<String>,
}

#[derive(clap::Args)]
#[group(id = "table")]
#[command(next_help_heading = "A table position, in the first seat")]
pub struct Table {
    /// The strategy of both bots [default: low-risk]
    #[arg(long, value_name = "NAME", value_parser = crate::usage::bot_names())]
    bots: Option<Bot>,
    /// Your bet; leave it out, and --hand too, for advice on the bet
    #[arg(long, value_name = "CHIPS", requires = "hand")]
    bet: Option<Bet>,
    /// Your cards
    #[arg(long, value_name = "CARDS", requires = "bet")]
    hand: Option<String>,
    /// The net wins of you, Bot1 and Bot2 [default: 0,0,0]
    #[arg(long, value_name = "A,B,C", value_delimiter = ',', allow_hyphen_values = true)]
    net_wins: Option<Vec<i64>>,
    /// The ten counts of cards left in the deck, aces to ten-valued [default: a full deck less your cards]
    #[arg(long, value_name = "COUNTS", value_delimiter = ',')]
    unseen: Option<Vec<u16>>,
}

impl Solitaire {
    pub(super) fn position(&self) -> Result<Option<Position>> {
        let Some(card) = self.card else { return Ok(None) };
        let read = self.grid.as_deref().filter(|text| !text.trim().is_empty()).map(read_grid).transpose();
        let Read { grid, others } = read.map_err(|error| bad_usage(format!("--grid: {error}")))?.unwrap_or_default();
        let discards = cards_of("--discards", self.discards.as_deref())?;
        if let Some(other) = others.into_iter().find(|other| *other != card && !discards.contains(other)) {
            bail!(bad_usage(format!(
                "--grid: {other} is beside the grid; if it is a discard, list it in --discards too"
            )));
        }
        let board = Board::new(grid, discards)?;
        Ok(Some(Position::Solitaire(solitaire::Position::new(board, card)?)))
    }
}

impl Table {
    pub(super) fn position(&self) -> Result<Option<Position>> {
        if let Self { bots: None, bet: None, net_wins: None, unseen: None, .. } = self {
            return Ok(None);
        }
        let hand = Hand::new(&cards_of("--hand", self.hand.as_deref())?);
        let &[mine, first, second] = self.net_wins.as_deref().unwrap_or(&[0; 3]) else {
            bail!(bad_usage("--net-wins takes three numbers, as in 2,0,-2"));
        };
        let unseen = self
            .unseen
            .as_deref()
            .map(TryInto::try_into)
            .transpose()
            .map_err(|_| bad_usage("--unseen takes ten counts"))?;
        let bot = |net_wins| Player::new(Some(self.bots.unwrap_or(Bot::LowRisk)), net_wins, None, Hand::default());
        let players =
            [Player::new(None, mine, self.bet, hand.context("--hand has too many cards")?), bot(first), bot(second)];
        Ok(Some(Position::Table(table::Position::new(Seat::Player1, players, unseen)?)))
    }
}
