//! What a card does to one hand, in facts that the player can check on the board.

use crate::cards::{Card, Total, Unseen};
use crate::solitaire::scoring::BLACKJACK_POINTS;
use crate::solitaire::{Line, LineScore, PointRange, Position, Spot};
use crate::wording::{capitalized, count, rank_name, short_total};

/// The value of an average card. A hand that has less than this to spare for each free spot is short of room.
const AVERAGE_CARD_VALUE: f64 = 6.5;
/// A hand that needs several cards of at most this value rarely gets them.
const TINY_CARD_VALUE: f64 = 3.5;
/// A player can see that two hands need different cards if the mean values that they need are this far apart.
const VISIBLE_GAP: f64 = 0.5;
/// The highest total that no single card can bust.
const MAX_SAFE_TOTAL: u8 = 11;

/// What playing the card in hand does to one row or column. A hand is "lost" if it is bust or must go bust.
#[derive(Clone, Copy, Debug)]
pub(super) struct HandEffect {
    /// The hand without the card.
    before: LineScore,
    /// The hand with the card in it.
    after: LineScore,
    was_lost: bool,
    blackjack_was_possible: bool,
    blackjack_is_possible: bool,
    unseen: Unseen,
}

impl HandEffect {
    /// The effects of playing on `spot`: first on its row, then on its column. A discard has no effects.
    pub(super) fn of_move(position: &Position, spot: Spot) -> Vec<Self> {
        let Some(lines) = spot.lines() else { return Vec::new() };
        let Ok(board_after) = position.after(spot) else { return Vec::new() };
        let unseen = position.unseen();
        let allows_blackjack =
            |hand: LineScore| hand.line().len() == 2 && PointRange::of(&hand, unseen).max == BLACKJACK_POINTS;
        let effect_on = |line| {
            let before = position.board().line(line);
            let after = board_after.line(line);
            Self {
                before,
                after,
                was_lost: before.must_end_bust(unseen),
                blackjack_was_possible: allows_blackjack(before),
                blackjack_is_possible: allows_blackjack(after),
                unseen,
            }
        };
        lines.map(effect_on).into()
    }

    /// The effect of playing on `spot` on `line`, which must be the row or the column through that spot.
    pub(super) fn on_line(position: &Position, spot: Spot, line: Line) -> Self {
        Self::of_move(position, spot).into_iter().find(|effect| effect.line() == line).expect("the spot is in the line")
    }

    /// The row or column that gets the card.
    pub(super) fn line(&self) -> Line {
        self.after.line()
    }

    /// Whether both effects leave a hand with the same length, free spots and total, wherever the hands are.
    pub(super) fn leaves_same_hand_as(&self, other: &Self) -> bool {
        self.line().len() == other.line().len()
            && self.after.free() == other.after.free()
            && self.after.hand().running_total() == other.after.hand().running_total()
    }

    /// Whether the hand, with the card in it, is bust or must go bust.
    fn is_lost(&self) -> bool {
        self.after.must_end_bust(self.unseen)
    }

    /// Whether the card goes into a hand that was already lost and stays lost, so that the card does no harm there.
    pub(super) fn is_dump(&self) -> bool {
        self.was_lost && self.is_lost()
    }

    /// Whether this card is the one that busts the hand, or that makes a bust certain.
    pub(super) fn loses_hand(&self) -> bool {
        !self.was_lost && self.is_lost()
    }

    /// Whether the hand could become a blackjack before the card was played, and now cannot.
    pub(super) fn ends_blackjack_chance(&self) -> bool {
        self.blackjack_was_possible && !self.blackjack_is_possible
    }

    /// Whether the hand is unfinished, and can still become a blackjack.
    fn waits_for_blackjack(&self) -> bool {
        self.blackjack_is_possible && self.after.free() > 0
    }

    /// Whether the hand had an ace before the card was played.
    fn had_ace(&self) -> bool {
        self.before.hand().running_total().has_ace
    }

    /// Whether the hand is one of the two long rows, and can still score with the card in it.
    fn is_live_long_row(&self) -> bool {
        self.line().len() == 5 && !self.is_lost()
    }

    /// How much the hand lacked of 21 before the card was played.
    fn room(&self) -> u8 {
        21_u8.saturating_sub(self.before.hand().running_total().hard)
    }

    /// The mean value that the hand's missing cards had to have for it to make 21.
    fn value_needed(&self) -> f64 {
        f64::from(self.room()) / self.before.free() as f64
    }

    /// Whether the hand, before the card was played, could score only with several very small cards.
    fn needs_tiny_cards(&self) -> bool {
        self.before.free() > 1 && self.value_needed() <= TINY_CARD_VALUE
    }

    /// Says what the hand needed before the card was played, as in `row 3 needs 12 from 2 cards`.
    fn describe_need(&self) -> String {
        format!("{} needs {} from {}", self.line(), self.room(), count(self.before.free() as u8, "card"))
    }

    /// What a player should learn from this effect, assuming that the `card` makes the hand better, and a clause on how
    /// that shows here. `rival` is the effect of a worse move on the hand that runs the same way. Returns `None` if the
    /// gain has no cause that a player could see.
    pub(super) fn lesson_of_gain(&self, card: Card, rival: Option<&Self>) -> Option<(&'static str, String)> {
        let line = self.line();
        let there = format!("There this {} {}", rank_name(card), self.describe());
        let hard_total = self.after.hand().running_total().hard;
        let is_first_ace = card.value() == 1 && !self.had_ace();
        let ace_idea = "Give an ace to a hand that has none";
        if is_first_ace && let Some(rival) = rival.filter(|rival| rival.is_live_long_row() && rival.had_ace()) {
            let why = format!("{} has an ace already, so this one helps {line} more", capitalized(rival.line()));
            return Some((ace_idea, why));
        }
        Some(match self.after.free() {
            _ if self.blackjack_is_possible => ("Go for a blackjack", there),
            0 if self.after.hand().total() == 21 => ("Take a sure 21", there),
            0 => (
                "Finish a hand when few cards would do better",
                format!("{there}, and {}", self.describe_better_cards()),
            ),
            1 if matches!(hard_total, 10 | MAX_SAFE_TOTAL) => ("Leave a hand on 10 or 11, ready for a ten", there),
            _ if is_first_ace && self.after.hand().is_soft() => {
                (ace_idea, format!("An ace counts 1 or 11, so {line} then has two ways to reach 21"))
            }
            _ => return self.lesson_of_needs(card, rival?),
        })
    }

    /// A lesson on why the card suits this hand better than the `rival` hand, from what the two hands still need.
    fn lesson_of_needs(&self, card: Card, rival: &Self) -> Option<(&'static str, String)> {
        let is_small = f64::from(card.value()) < AVERAGE_CARD_VALUE;
        let needs_smaller_cards = self.value_needed() + VISIBLE_GAP <= rival.value_needed();
        let needs_bigger_cards = self.value_needed() - VISIBLE_GAP >= rival.value_needed();
        let is_fuller = self.before.free() < rival.before.free();
        if rival.was_lost {
            let why = format!("{} is doomed, but {} can still score", capitalized(rival.line()), self.line());
            return is_small.then_some(("Do not waste a small card on a doomed hand", why));
        }
        let idea = if is_small && needs_smaller_cards {
            "Give a small card to the hand that needs the smaller cards"
        } else if !is_small && needs_bigger_cards {
            "Give a big card to the hand that needs the bigger cards"
        } else if is_small && needs_bigger_cards && rival.needs_tiny_cards() {
            "Do not waste a small card on a hand that will probably bust anyway"
        } else if is_small && is_fuller && self.is_live_long_row() && rival.is_live_long_row() {
            "Keep your small cards together in one long row"
        } else if is_fuller && !self.is_lost() && !rival.is_lost() {
            "Prefer the hand with fewer free spots"
        } else {
            return None;
        };
        Some((idea, format!("{}, but {}", capitalized(self.describe_need()), rival.describe_need())))
    }

    /// What a player should learn from this effect, assuming that the card makes the hand worse.
    pub(super) fn idea_of_harm(&self) -> &'static str {
        match self.after.free() {
            _ if self.ends_blackjack_chance() => "Keep an outer column open while it can still make a blackjack",
            _ if self.waits_for_blackjack() => "Do not make a column wait for a scarce card",
            _ if self.is_lost() => "Do not give up a hand that can still score",
            0 => "Let a hand wait while many cards would finish it higher",
            _ if self.is_short_of_room() => "Leave a hand room for the cards that it still needs",
            1 => "Do not leave a hand with one free spot and few cards that finish it well",
            _ => "Do not leave a hand so low that it needs high cards",
        }
    }

    /// Says how many unseen cards would have finished the hand higher than this card does.
    fn describe_better_cards(&self) -> String {
        let better_totals = self.after.hand().total() + 1..=21;
        let is_better = |value| better_totals.contains(&self.before.hand().running_total().with(value).value());
        let cards: u16 =
            (1..).zip(self.unseen.counts()).filter(|&(value, _)| is_better(value)).map(|(_, cards)| cards).sum();
        format!("{cards} of the {} unseen cards would do better", self.unseen.total())
    }

    /// Whether the cards that the hand still needs could easily take it over 21. The hand must not be bust.
    fn is_short_of_room(&self) -> bool {
        let hard_total = self.after.hand().running_total().hard;
        match self.after.free() {
            0 => false,
            1 => hard_total > MAX_SAFE_TOTAL,
            free => f64::from(21 - hard_total) < AVERAGE_CARD_VALUE * free as f64,
        }
    }

    /// Says what the card does to the hand, as in `leaves row 3 on 11, where 14 of the 47 unseen cards make 21`.
    pub(super) fn describe(&self) -> String {
        let line = self.line();
        let hand = self.after.hand();
        // The rules count an ace as 1 until its hand is finished, so both totals of a soft hand are given.
        let total = short_total(&self.after).replace('/', " or ");
        let points = count(self.after.points(), "point");
        match self.after.free() {
            _ if hand.is_bust() => format!("busts {line} on {total}"),
            free if self.is_lost() => {
                format!("dooms {line}, which is then on {total} with {} to fill", count(free as u8, "spot"))
            }
            0 if hand.is_blackjack() => format!("makes a blackjack in {line}, for {points}"),
            0 => format!("finishes {line} on {total}, for {points}"),
            1 if self.waits_for_blackjack() => {
                format!("starts a blackjack in {line}, which {}", self.describe_best_cards("complete"))
            }
            1 => format!(
                "leaves {line} on {total}, where {} {}",
                self.describe_best_cards("make"),
                self.best_next_total()
            ),
            free => format!("leaves {line} on {total}, with {free} spots to fill"),
        }
    }

    /// Says what a bad move does to the hand. The text names a lost chance of a blackjack, if there is one. If the hand
    /// has one free spot, the text says how many cards would bust it, and if it is finished, how many would do better.
    pub(super) fn describe_as_warning(&self) -> String {
        if self.ends_blackjack_chance() {
            return format!("ends {}'s chance of a blackjack", self.line());
        }
        let safe_cards: u32 = self.safe_next_totals().map(|(_, cards)| cards).sum();
        let busting_cards = self.unseen.total() - safe_cards;
        if self.after.free() == 1 && !self.is_lost() && busting_cards > 0 {
            let total = self.after.hand().total();
            let unseen = self.unseen.total();
            let bust = verb_for_count("bust", busting_cards);
            format!("leaves {} on {total}, where {busting_cards} of the {unseen} unseen cards {bust} it", self.line())
        } else if self.after.free() == 0 && !self.is_lost() {
            format!("{}, but {}", self.describe(), self.describe_better_cards())
        } else if self.after.free() > 1 && !self.is_lost() && self.is_short_of_room() {
            format!("{}, so average cards would bust it", self.describe())
        } else {
            self.describe()
        }
    }

    /// For each value of unseen card that would not bust the hand: the hand's new total, and the number of such cards.
    fn safe_next_totals(&self) -> impl Iterator<Item = (u8, u32)> {
        let next_totals = (1..).map(|value| self.after.hand().running_total().with(value));
        next_totals
            .zip(self.unseen.counts())
            .filter(|&(total, cards)| cards > 0 && !total.is_bust())
            .map(|(total, cards)| (Total::value(total), u32::from(cards)))
    }

    /// The highest total up to 21 that one more unseen card can give the hand, or 0 if every card busts it.
    fn best_next_total(&self) -> u8 {
        self.safe_next_totals().map(|(total, _)| total).max().unwrap_or(0)
    }

    /// Says how many unseen cards would give the hand its best total, as in `4 of the 47 unseen cards make`.
    fn describe_best_cards(&self, verb: &str) -> String {
        let best_total = self.best_next_total();
        let cards: u32 =
            self.safe_next_totals().filter(|&(total, _)| total == best_total).map(|(_, cards)| cards).sum();
        format!("{cards} of the {} unseen cards {}", self.unseen.total(), verb_for_count(verb, cards))
    }
}

/// The form of `verb` that fits a subject of this many cards: `makes` for one card, and otherwise `make`.
fn verb_for_count(verb: &str, cards: u32) -> String {
    if cards == 1 { format!("{verb}s") } else { verb.to_owned() }
}
