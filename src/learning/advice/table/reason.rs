//! The two sentences that explain a table move: what to do, and then why.

use super::judgement::{Idea, Judgement};
use super::move_name;
use crate::learning::advice::Pattern;
use crate::learning::rules::Rule;
use crate::table::by_heart::{self, ByHeartNumbers, SOFT_TOTAL_TO_HOLD, TableRule};
use crate::table::{Bet, Bot, Move, Position, Seat};
use crate::wording::{capitalized, count};

/// With at most this many cards left in the deck, they are named as the cause of unusual odds.
const MAX_CARDS_TO_MENTION: u32 = 25;

/// Two chances of winning look different if they are this many percent apart.
const NOTABLE_PERCENT: u8 = 5;
/// With a bet of at most this, such a difference is worth less than a chip.
const MAX_TINY_BET: i64 = 10;
/// From this total on, a player needs no special reason to hold.
const GOOD_TOTAL: u8 = 17;

impl Judgement {
    /// Two sentences: what to do in this position, and why. For a good move they are about that move. For a worse
    /// move, they say what to do instead.
    pub fn reason(&self) -> String {
        let Self { position, advised_wins, taught_wins, .. } = self;
        let rule = TableRule::for_position(position);
        let number = Rule::of_table(rule);
        let advised = move_name(self.advised());
        let taught = move_name(self.taught());
        let by_rule = |remark: String, why: &str| format!("{} ({number}){remark}. {why}", instruction(position, rule));
        let exception = |idea: &str, why: &str| format!("{idea}: {advised}, as an exception to {number}. {why}");
        let cards_left = position.unseen().total();
        let is_about_cards = (1..=MAX_CARDS_TO_MENTION).contains(&cards_left);
        let here = if is_about_cards { format!("With the {} left", count(cards_left, "card")) } else { "Here".into() };
        let has_stake = position.player_to_move().bet() > Some(Bet::clamped(MAX_TINY_BET));

        match self.idea {
            Idea::Rule if advised == taught => by_rule(String::new(), &why_rule_holds(self, rule)),
            Idea::Rule if self.pattern().is_some() => {
                by_rule(format!(", which is nearly as good as the best move, {advised}"), &why_rule_holds(self, rule))
            }
            Idea::Rule if has_stake && advised_wins.saturating_add(NOTABLE_PERCENT) <= *taught_wins => by_rule(
                format!(", although here {advised} does about as well"),
                "That exception wins this round less often, but leaves net wins that pay as much in later rounds.",
            ),
            Idea::Rule if !has_stake && position.player_to_move().bet().is_some() => by_rule(
                format!(", although here {advised} does about as well"),
                "Your bet is so small that this exception is harmless.",
            ),
            Idea::Rule => by_rule(
                format!(", although here {advised} does about as well"),
                "The two differ by less than a chip, so this is a harmless exception.",
            ),
            Idea::RuleIsCloser => {
                by_rule(format!(", or here {advised}, which is better still"), &why_rule_holds(self, rule))
            }
            Idea::GameEnds => format!(
                "Play to win at the end of a game: {advised}. Too few rounds are left to gain by losing on purpose, so this \
                 is an exception to {number}."
            ),
            Idea::GoodOdds => exception(
                "Bet more when the odds are good",
                &format!("{here}, you win {advised_wins}% of the time with that bet."),
            ),
            Idea::BadOdds => exception(
                "Bet less when the odds are poor",
                &format!("{here}, you win only {taught_wins}% of the time if you {taught}."),
            ),
            Idea::Hide => exception(
                "Stay below the bots' bets",
                &format!("If you {taught}, you are the highest bidder too often, and the dealer then hunts you."),
            ),
            Idea::Hunted => {
                let role = if position.top_winner().is_some() { "top winner" } else { "highest bidder" };
                let why = format!(
                    "You are the {role}, and the dealer only has to match your total, so holding wins just {taught_wins}% \
                     of the time."
                );
                exception("Hit to about 17 while the dealer hunts you", &why)
            }
            Idea::BetterChance => {
                let idea = if is_about_cards { "Look at the cards left" } else { "Take the better chance" };
                let [better, worse] =
                    if self.advised() == Move::Hit { ["hitting", "holding"] } else { ["holding", "hitting"] };
                exception(
                    idea,
                    &format!("{here}, {better} wins {advised_wins}% of the time, and {worse} {taught_wins}%."),
                )
            }
            Idea::StayBehind if position.top_winner() == Some(position.seat()) => exception(
                "Make sure that you lose while you are top winner",
                "That loses more often, and the dealer hunts you until your net wins come down.",
            ),
            Idea::StayBehind => exception(
                "Lose a small bet on purpose to keep your net wins low",
                "A win brings you nearer to being top winner, which costs more later than this round pays.",
            ),
            Idea::TakeTheLead => exception(
                "Play to win, even if that leaves you top winner",
                &format!(
                    "That wins {advised_wins}% of the time, and as top winner you can later lose rounds for one chip \
                     each, which helps the bots to overtake you."
                ),
            ),
            Idea::BustForBots if has_stake => exception(
                "Risk a bust when the dealer hunts you and you would probably lose anyway",
                "If you go bust, the dealer holds at once, so the bots tend to win and it soon hunts them.",
            ),
            Idea::BustForBots => exception(
                "Lose a small bet on purpose to bring a bot to the top",
                "If the dealer hunts you and you go bust, it holds at once, so the bots tend to win and it soon hunts them.",
            ),
            Idea::HelpBots => exception(
                "Help the bots to win while little is at stake",
                "They then win more often, and while a bot is top winner, you can bet 100 with good odds.",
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
        (TableRule::LoseOnPurpose, _) => "While you are top winner, keep hitting to lose your one chip".into(),
        (TableRule::BetModestly, _) => format!("While nobody is top winner, {}", move_name(taught)),
        (TableRule::HoldEarly, Move::Hit) => format!("Hit until you have a {limit}"),
        (TableRule::HoldEarly, _) => format!("Hold once you have a {limit}"),
        (TableRule::CountCards, Move::Hit) => "Hit when under a third of the last cards would bust you".into(),
        (TableRule::CountCards, _) => "Hold when a third or more of the last cards would bust you".into(),
    }
}

/// A sentence on why `rule` is right in the position that was judged.
fn why_rule_holds(judgement: &Judgement, rule: TableRule) -> String {
    let position = &judgement.position;
    let busting = by_heart::busting_cards(position);
    let cards_left = position.unseen().total();
    let hand = position.player_to_move().hand();
    match (rule, by_heart::choice(position)) {
        (TableRule::BetMaximum, _) => {
            let target = position.top_winner().map(capitalized).unwrap_or_default();
            format!("The dealer hunts {target} whatever you bet, so a high bet cannot make it hunt you.")
        }
        (TableRule::LoseOnPurpose, Move::Bet(_)) => "The dealer hunts you, so you are likely to lose this bet.".into(),
        (TableRule::LoseOnPurpose, _) => {
            "A loss costs one chip, and helps to turn the dealer from you to a bot.".into()
        }
        (TableRule::BetModestly, _) if position.player(Seat::Bot2).strategy().is_some_and(Bot::is_played_by_coach) => {
            "The dealer hunts the highest bidder, and these bots gladly leave that place to a high bet.".into()
        }
        (TableRule::BetModestly, taught) if judgement.pattern() == Some(Pattern::LowBid) => {
            format!(
                "A bot usually bets more than {taught} and is hunted in your place, so a smaller bet wastes good odds."
            )
        }
        (TableRule::BetModestly, taught) => {
            format!("The dealer hunts the highest bidder, and a bot usually bets more than {taught}.")
        }
        (TableRule::HoldEarly, Move::Hit) if hand.is_soft() || hand.total() <= 11 => {
            "No card can bust this hand, so a hit is safe.".into()
        }
        (TableRule::HoldEarly, Move::Hit) => {
            format!("Beside these bots a total of {} usually loses, so it is worth the risk of a bust.", hand.total())
        }
        (TableRule::HoldEarly, _) if hand.is_soft() => {
            "Another card is more likely to lower this total than to raise it.".into()
        }
        (TableRule::HoldEarly, _) if hand.total() >= GOOD_TOTAL => {
            format!("A total of {} is too good to risk, as a bust always loses.", hand.total())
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
