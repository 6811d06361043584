//! The two sentences that explain a table move: what to do, and then why.

use super::judgement::{Idea, Judgement};
use super::move_name;
use crate::learning::rules::Rule;
use crate::table::by_heart::{self, ByHeartNumbers, SOFT_TOTAL_TO_HOLD, TableRule};
use crate::table::{Move, Position};
use crate::wording::{capitalized, count};

/// With at most this many cards left in the deck, they are named as the cause of unusual odds.
const MAX_CARDS_TO_MENTION: u32 = 25;

impl Judgement {
    /// Two sentences: what to do in this position, and why. For a good move they are about that move. For a worse
    /// move, they say what to do instead.
    pub fn reason(&self) -> String {
        let rule = TableRule::for_position(&self.position);
        let number = Rule::of_table(rule);
        let advised = move_name(self.advised());
        let instruction = format!("{} ({number})", instruction(&self.position, rule));
        let why = why_rule_holds(&self.position, rule);
        match self.idea {
            Idea::Rule
                if self.advised() == self.taught() || (self.pattern().is_some() && self.is_near_taught_bet()) =>
            {
                format!("{instruction}. {why}")
            }
            Idea::Rule => format!("{instruction}, or here {advised}, which is about as good. {why}"),
            Idea::RuleIsCloser => format!("{instruction}, or here {advised}, which is better still. {why}"),
            _ => {
                let (idea, why) = self.exception_and_why();
                format!("{idea}: {advised}, as an exception to {number}. {why}")
            }
        }
    }

    /// Whether the advised move is a bet within a few chips of the bet of the rules.
    fn is_near_taught_bet(&self) -> bool {
        const FEW_CHIPS: u8 = 5;
        matches!((self.advised(), self.taught()), (Move::Bet(a), Move::Bet(b)) if a.chips().abs_diff(b.chips()) <= FEW_CHIPS)
    }

    /// The general idea behind an exception to the rules, and a sentence on how that idea shows in this position.
    fn exception_and_why(&self) -> (&'static str, String) {
        let Self { advised_wins, taught_wins, .. } = self;
        let cards_left = self.position.unseen().total();
        let is_about_cards = (1..=MAX_CARDS_TO_MENTION).contains(&cards_left);
        let here = if is_about_cards { format!("With the {} left", count(cards_left, "card")) } else { "Here".into() };
        let taught = move_name(self.taught());
        match self.idea {
            Idea::Rule | Idea::RuleIsCloser | Idea::GameEnds => (
                "Play to win at the end of a game",
                "Too few rounds are left to gain anything by losing on purpose.".into(),
            ),
            Idea::GoodOdds => (
                "Bet more when the odds are good",
                format!("{here}, you win {advised_wins}% of the time with that bet."),
            ),
            Idea::BadOdds => (
                "Bet less when the odds are poor",
                format!("{here}, you win only {taught_wins}% of the time if you {taught}."),
            ),
            Idea::Hide => (
                "Stay below the bots' bets",
                format!("If you {taught}, you are the highest bidder too often, and the dealer then hunts you."),
            ),
            Idea::Hunted => (
                "Aim for a high total while the dealer hunts you",
                format!("The dealer only has to match your total, so holding wins just {taught_wins}% of the time."),
            ),
            Idea::BetterChance => {
                let idea = if is_about_cards { "Look at the cards left" } else { "Take the better chance" };
                let [better, worse] =
                    if self.advised() == Move::Hit { ["hitting", "holding"] } else { ["holding", "hitting"] };
                (idea, format!("{here}, {better} wins {advised_wins}% of the time, and {worse} {taught_wins}%."))
            }
            Idea::StayBehind if self.position.top_winner() == Some(self.position.seat()) => (
                "Make sure that you lose while you are top winner",
                "That loses more often, and the dealer hunts you until your net wins come down.".into(),
            ),
            Idea::StayBehind => (
                "Give up a round whose win would draw the dealer",
                "A win brings you nearer to being top winner, which costs more later than this round pays.".into(),
            ),
            Idea::TakeTheLead => (
                "Play to win when the bots are slow to draw the dealer",
                "As top winner you can lose later rounds for one chip each, which helps the bots to overtake you."
                    .into(),
            ),
            Idea::HelpBots => (
                "Help the bots to win",
                "They then win more often, and a bot that becomes top winner draws the dealer away from you.".into(),
            ),
        }
    }
}

/// What `rule` says to do in `position`, without the numbers for other bots.
fn instruction(position: &Position, rule: TableRule) -> String {
    let taught = by_heart::choice(position);
    let hand = position.player_to_move().hand();
    let limit = if hand.is_soft() {
        format!("soft {SOFT_TOTAL_TO_HOLD}")
    } else {
        format!("hard {}", ByHeartNumbers::for_position(position).hard_total_to_hold)
    };
    match (rule, taught) {
        (TableRule::BetMaximum, _) => format!("While a bot is top winner, {}", move_name(taught)),
        (TableRule::LoseOnPurpose, Move::Bet(_)) => format!("While you are top winner, {}", move_name(taught)),
        (TableRule::LoseOnPurpose, _) => "While you are top winner, keep hitting, to lose on purpose".into(),
        (TableRule::BetModestly, _) => format!("While nobody is top winner, {}", move_name(taught)),
        (TableRule::HoldEarly, Move::Hit) => format!("Hit until you have a {limit}"),
        (TableRule::HoldEarly, _) => format!("Hold once you have a {limit}"),
        (TableRule::CountCards, Move::Hit) => "Hit when under a third of the last cards would bust you".into(),
        (TableRule::CountCards, _) => "Hold when a third or more of the last cards would bust you".into(),
    }
}

/// A sentence on why `rule` is right in `position`.
fn why_rule_holds(position: &Position, rule: TableRule) -> String {
    let busting = by_heart::busting_cards(position);
    let cards_left = position.unseen().total();
    let hand = position.player_to_move().hand();
    match (rule, by_heart::choice(position)) {
        (TableRule::BetMaximum, _) => {
            let target = position.top_winner().map(capitalized).unwrap_or_default();
            format!("The dealer hunts {target} whatever you bet, so a high bet cannot draw it to you.")
        }
        (TableRule::LoseOnPurpose, Move::Bet(_)) => "The dealer hunts you, so you are likely to lose this bet.".into(),
        (TableRule::LoseOnPurpose, _) => {
            "A loss costs one chip, and helps to turn the dealer from you to a bot.".into()
        }
        (TableRule::BetModestly, _) => {
            "The dealer hunts the highest bidder, so a modest bet earns more than a high one or a tiny one.".into()
        }
        (TableRule::HoldEarly, Move::Hit) if hand.is_soft() || hand.total() <= 11 => {
            "No card can bust this hand, so a hit is safe.".into()
        }
        (TableRule::HoldEarly, Move::Hit) => {
            format!("A total of {} seldom wins, so it is worth the risk of a bust.", hand.total())
        }
        (TableRule::HoldEarly, _) if hand.is_soft() => {
            "Another card is more likely to lower this total than to raise it.".into()
        }
        (TableRule::HoldEarly, _) => {
            format!("A bust always loses, but {} still wins when the dealer busts or stops lower.", hand.total())
        }
        (TableRule::CountCards, _) => {
            let busting = if busting == 0 { "none".into() } else { busting.to_string() };
            format!("Of the {} left, {busting} would bust you.", count(cards_left, "card"))
        }
    }
}
