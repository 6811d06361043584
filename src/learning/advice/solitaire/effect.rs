//! What a card does to one hand, in facts that can be checked from the board.

use super::Pattern;
use crate::cards::{Total, Unseen};
use crate::solitaire::scoring::BLACKJACK_POINTS;
use crate::solitaire::{Line, LineScore, Position, Reach, Spot};
use crate::wording::{count, line_total};

/// An average card counts 6.5. A hand with less than that to spare for each free spot is short of room.
const AVERAGE_CARD: f64 = 6.5;

#[derive(Clone, Copy, Debug)]
pub(super) struct Effect {
    /// The hand with the card in it.
    pub(super) after: LineScore,
    was_lost: bool,
    could_be_blackjack: bool,
    can_be_blackjack: bool,
    unseen: Unseen,
}

impl Effect {
    /// On the row and the column through `spot`. A discard has none.
    pub(super) fn of(position: &Position, spot: Spot) -> Vec<Self> {
        let (Some(lines), Ok(board)) = (spot.lines(), position.after(spot)) else { return Vec::new() };
        let unseen = position.unseen();
        let allows_blackjack =
            |hand: LineScore| hand.line().len() == 2 && Reach::of(&hand, unseen).most == BLACKJACK_POINTS;
        let on = |line| {
            let (before, after) = (position.board().line(line), board.line(line));
            Self {
                after,
                was_lost: before.is_lost(unseen),
                could_be_blackjack: allows_blackjack(before),
                can_be_blackjack: allows_blackjack(after),
                unseen,
            }
        };
        lines.map(on).into()
    }

    pub(super) fn line(&self) -> Line {
        self.after.line()
    }

    /// Whether the two hands are the same, or differ only in where they lie.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        let standing = |Self { after, .. }: &Self| (after.line().len(), after.free(), after.hand().sum());
        standing(self) == standing(other)
    }

    fn is_lost(&self) -> bool {
        self.after.is_lost(self.unseen)
    }

    /// Whether the hand was lost already, and is not saved by this very card.
    pub(super) fn is_dump(&self) -> bool {
        self.was_lost && self.is_lost()
    }

    pub(super) fn loses_hand(&self) -> bool {
        !self.was_lost && self.is_lost()
    }

    pub(super) fn ends_blackjack(&self) -> bool {
        self.could_be_blackjack && !self.can_be_blackjack
    }

    fn awaits_blackjack(&self) -> bool {
        self.can_be_blackjack && self.after.free() > 0
    }

    /// The kind of mistake that it is, if the hand is the worse for it.
    pub(super) fn pattern(&self) -> Pattern {
        let (free, total) = (self.after.free(), self.after.hand().sum());
        match self {
            _ if self.ends_blackjack() || self.awaits_blackjack() => Pattern::OuterSpot,
            _ if self.is_lost() => Pattern::DoomedHand,
            _ if free == 1 && total.hard > 11 => Pattern::NoRoom,
            _ if free > 1 && f64::from(21 - total.hard) < AVERAGE_CARD * free as f64 => Pattern::NoRoom,
            _ => Pattern::LowHand,
        }
    }

    /// What the card does, as in `leaves row 3 on 11, where 14 of the 47 unseen cards make 21`.
    pub(super) fn in_words(&self) -> String {
        let (line, total, hand) = (self.line(), line_total(&self.after), self.after.hand());
        match self.after.free() {
            _ if self.is_dump() => format!("uses {line}, which is lost anyway, as a dump"),
            _ if hand.is_bust() => format!("busts {line} on {}", hand.total()),
            free if self.is_lost() => {
                format!("dooms {line}, which is on {total} with {} still to fill", count(free as u8, "spot"))
            }
            0 if hand.is_blackjack() => format!("makes a blackjack in {line}"),
            0 => format!("finishes {line} on {total}"),
            1 if self.awaits_blackjack() => format!("starts a blackjack in {line}, which {}", self.outs("complete")),
            1 => {
                let at_best = if self.best_total() < 21 { " and none more" } else { "" };
                format!("leaves {line} on {total}, where {} {}{at_best}", self.outs("make"), self.best_total())
            }
            free if hand.is_soft() => format!("leaves {line} on {total} with {free} spots to fill"),
            free => format!("leaves {line} on {total}, to make {} from {free} more cards", 21 - hand.total()),
        }
    }

    /// The same as an objection: the blackjack that is lost, or the risk of a bust where the next card settles that.
    pub(super) fn in_warning_words(&self) -> String {
        if self.ends_blackjack() {
            return format!("ends {}'s chance of a blackjack", self.line());
        }
        let busts = self.unseen.total() - self.endings().map(|(_, cards)| u32::from(cards)).sum::<u32>();
        let is_at_risk = self.after.free() == 1 && !self.is_lost() && busts > 0;
        let risk = if is_at_risk { format!(", and {busts} {} it", agreeing("bust", busts)) } else { String::new() };
        self.in_words() + &risk
    }

    /// What is left to do in a hand with several free spots.
    pub(super) fn task(&self) -> String {
        let (hand, free) = (self.after.hand(), self.after.free());
        if hand.is_soft() {
            "its ace can count 1 or 11".into()
        } else {
            format!("{} to go in {free} cards", 21 - hand.total())
        }
    }

    /// How many unseen cards end the hand on each total that is not bust.
    fn endings(&self) -> impl Iterator<Item = (u8, u16)> {
        let totals = (1..).map(|value| self.after.hand().sum().with(value)).zip(self.unseen.counts());
        totals
            .filter(|&(total, cards)| cards > 0 && !total.is_bust())
            .map(|(total, cards)| (Total::value(total), cards))
    }

    fn best_total(&self) -> u8 {
        self.endings().map(|(total, _)| total).max().unwrap_or(0)
    }

    /// As in `4 of the 47 unseen cards make`, for the cards that give the best total.
    fn outs(&self, verb: &str) -> String {
        let best = self.best_total();
        let cards: u32 = self.endings().filter(|&(total, _)| total == best).map(|(_, cards)| u32::from(cards)).sum();
        format!("{cards} of the {} unseen cards {}", self.unseen.total(), agreeing(verb, cards))
    }
}

fn agreeing(verb: &str, cards: u32) -> String {
    format!("{verb}{}", if cards == 1 { "s" } else { "" })
}
