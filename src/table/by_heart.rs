//! A strategy that a person can play from memory. The lessons teach it.

use std::ops::RangeInclusive;

use strum::VariantArray;

use super::{Action, Bet, Bot, Move, Position, Seat, Strategy, View};
use crate::cards::Dice;

/// The by-heart strategy holds on a soft total of this or more.
pub(crate) const SOFT_TOTAL_TO_HOLD: u8 = 18;

/// The numbers of the by-heart strategy that depend on which bots are at the table.
pub(crate) struct ByHeartNumbers {
    /// The bet to make while the dealer's target is the highest bidder.
    pub(crate) modest_bet: Bet,
    /// The strategy holds on a hard total of this or more.
    pub(crate) hard_total_to_hold: u8,
}

impl ByHeartNumbers {
    /// The numbers for the bots of `position`.
    pub(crate) fn for_position(position: &Position) -> Self {
        Self::for_bots(position.player(Seat::Bot2).strategy())
    }

    /// The numbers for a table with these bots. Bots other than random and high-risk are treated as low-risk.
    pub(crate) fn for_bots(bots: Option<Bot>) -> Self {
        match bots {
            Some(Bot::Random) => Self { modest_bet: Bet::clamped(30), hard_total_to_hold: 14 },
            Some(Bot::HighRisk) => Self { modest_bet: Bet::clamped(55), hard_total_to_hold: 13 },
            _ => Self { modest_bet: Bet::clamped(20), hard_total_to_hold: 13 },
        }
    }
}

/// With at most this many cards left in the deck, the by-heart strategy counts them.
pub(crate) const FEW_CARDS: u32 = 10;
/// The hard totals on which the by-heart strategy counts the cards left.
pub(crate) const TOTALS_TO_COUNT: RangeInclusive<u8> = 12..=16;

/// The five rules of the by-heart strategy. Exactly one decides any position. `learning/rules.rs` has the sentence for
/// each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, VariantArray)]
pub(crate) enum TableRule {
    BetMaximum,
    LoseOnPurpose,
    BetModestly,
    HoldEarly,
    CountCards,
}

impl TableRule {
    /// The rule that decides the move in `position`.
    pub(crate) fn for_position(position: &Position) -> Self {
        let player = position.player_to_move();
        let is_top_winner = position.top_winner() == Some(position.seat());
        let is_worth_counting = (1..=FEW_CARDS).contains(&position.unseen().total())
            && !player.hand().is_soft()
            && TOTALS_TO_COUNT.contains(&player.hand().total());
        match player.bet() {
            None | Some(Bet::MIN) if is_top_winner => Self::LoseOnPurpose,
            None if position.top_winner().is_some() => Self::BetMaximum,
            None => Self::BetModestly,
            Some(_) if is_worth_counting => Self::CountCards,
            Some(_) => Self::HoldEarly,
        }
    }
}

/// How many of the cards left in the deck would bust the hand that is being played.
pub(crate) fn busting_cards(position: &Position) -> u32 {
    let total = position.player_to_move().hand().running_total();
    let busting = (1..).zip(position.unseen().counts()).filter(|&(value, _)| total.with(value).is_bust());
    busting.map(|(_, cards)| u32::from(cards)).sum()
}

/// The move that the by-heart strategy makes in `position`.
pub(crate) fn choice(position: &Position) -> Move {
    choice_by_rule(position, TableRule::for_position(position))
}

/// The move that `rule` makes in `position`.
pub(crate) fn choice_by_rule(position: &Position, rule: TableRule) -> Move {
    let numbers = ByHeartNumbers::for_position(position);
    let player = position.player_to_move();
    let total_to_hold = if player.hand().is_soft() { SOFT_TOTAL_TO_HOLD } else { numbers.hard_total_to_hold };
    match rule {
        TableRule::BetMaximum => Move::Bet(Bet::MAX),
        TableRule::LoseOnPurpose if player.bet().is_none() => Move::Bet(Bet::MIN),
        TableRule::LoseOnPurpose => Move::Hit,
        TableRule::BetModestly => Move::Bet(numbers.modest_bet),
        TableRule::HoldEarly if player.hand().total() < total_to_hold => Move::Hit,
        TableRule::CountCards if 3 * busting_cards(position) < position.unseen().total() => Move::Hit,
        TableRule::HoldEarly | TableRule::CountCards => Move::Hold,
    }
}

/// A strategy that gets each move from a function such as [`choice`].
pub(crate) struct FunctionStrategy(pub(crate) fn(&Position) -> Move);

impl Strategy for FunctionStrategy {
    fn bet(&mut self, view: View<'_>, _: &mut Dice) -> Bet {
        let Self(choose) = self;
        if let Move::Bet(bet) = choose(&view.position()) { bet } else { Bet::MIN }
    }

    fn action(&mut self, view: View<'_>, _: &mut Dice) -> Action {
        let Self(choose) = self;
        if choose(&view.position()) == Move::Hit { Action::Hit } else { Action::Hold }
    }
}
