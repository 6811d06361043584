//! The flags of `analyze` that describe a position.

use std::num::NonZeroU64;

use anyhow::{Context, Result, bail};

use blackjack::cards::{Card, Hand};
use blackjack::notation::grid::read_grid;
use blackjack::solitaire::{self, Board};
use blackjack::table::{self, Bet, Bot, Player, Seat};

use crate::usage::{bad_usage, parse_cards_flag};

#[derive(clap::Args)]
#[group(id = "solitaire", conflicts_with = "table", requires = "card")]
#[command(next_help_heading = "A solitaire position")]
pub struct SolitaireFlags {
    /// The card to play
    #[arg(long)]
    card: Option<Card>,
    /// The cards on the grid. Give pairs such as "1=KH 6=AS", or all 16 spots in order with . for an empty spot, or a
    /// board that a program printed
    #[arg(long, value_name = "CARDS")]
    grid: Option<String>,
    /// The cards that have been discarded
    #[arg(long, value_name = "CARDS")]
    discards: Option<String>,
}

#[derive(clap::Args)]
#[group(id = "table")]
#[command(next_help_heading = "A table position, in which you are Player1")]
pub struct TableFlags {
    /// The strategy of both bots [default: low-risk]
    #[arg(long, value_name = "NAME", value_parser = crate::usage::bot_parser())]
    bots: Option<Bot>,
    /// Your bet. To get advice on how much to bet, leave out both --bet and --hand
    #[arg(long, value_name = "CHIPS", requires = "hand")]
    bet: Option<Bet>,
    /// Your cards
    #[arg(long, value_name = "CARDS", requires = "bet")]
    hand: Option<String>,
    /// The net wins (rounds won minus rounds lost) of you, Bot1 and Bot2 [default: 0,0,0]
    #[arg(long, value_name = "A,B,C", value_delimiter = ',', allow_hyphen_values = true)]
    net_wins: Option<Vec<i64>>,
    /// Ten numbers: how many aces, 2s, ..., 9s and cards worth 10 are left in the deck [default: a full deck without
    /// your cards]
    #[arg(long, value_name = "COUNTS", value_delimiter = ',')]
    unseen: Option<Vec<u16>>,
    /// How many rounds are left, counting this one [default: the game has no fixed length]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    rounds_left: Option<u64>,
}

impl SolitaireFlags {
    /// The solitaire position that the flags describe, or `None` if they were not given.
    pub(super) fn position(&self) -> Result<Option<solitaire::Position>> {
        let Some(card) = self.card else { return Ok(None) };
        let parsed = match self.grid.as_deref() {
            Some(text) if !text.trim().is_empty() => {
                read_grid(text).map_err(|error| bad_usage(format!("--grid: {error}")))?
            }
            _ => Default::default(),
        };
        let discards = parse_cards_flag("--discards", self.discards.as_deref())?;
        // A printed board may show the card to play and the discards beside its grid, but no other card.
        if let Some(other) = parsed.others.into_iter().find(|other| *other != card && !discards.contains(other)) {
            let message = format!("--grid: {other} is beside the grid; if it is a discard, list it in --discards too");
            bail!(bad_usage(message));
        }
        let board = Board::new(parsed.grid, discards)?;
        Ok(Some(solitaire::Position::new(board, card)?))
    }
}

impl TableFlags {
    /// The table position that the flags describe, or `None` if they were not given.
    pub(super) fn position(&self) -> Result<Option<table::Position>> {
        // `--hand` need not be tested, because clap accepts it only with `--bet`.
        if let Self { bots: None, bet: None, net_wins: None, unseen: None, rounds_left: None, .. } = self {
            return Ok(None);
        }
        let cards = parse_cards_flag("--hand", self.hand.as_deref())?;
        let &[user_wins, bot1_wins, bot2_wins] = self.net_wins.as_deref().unwrap_or(&[0; 3]) else {
            bail!(bad_usage("--net-wins needs three numbers, for you, Bot1 and Bot2, such as 2,0,-2"));
        };
        let unseen = match self.unseen.as_deref() {
            Some(counts) => Some(
                counts.try_into().map_err(|_| bad_usage("--unseen needs ten numbers, such as 4,4,4,4,4,4,4,4,4,16"))?,
            ),
            None => None,
        };
        let hand = Hand::new(&cards).context("--hand has too many cards")?;
        let user = Player::new(None, user_wins, self.bet, hand);
        let bot = |net_wins| Player::new(Some(self.bots.unwrap_or(Bot::LowRisk)), net_wins, None, Hand::default());
        let position = table::Position::new(Seat::Player1, [user, bot(bot1_wins), bot(bot2_wins)], unseen)?;
        Ok(Some(position.with_rounds_left(self.rounds_left.and_then(NonZeroU64::new))))
    }
}
