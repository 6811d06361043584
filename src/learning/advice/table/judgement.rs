//! What the coach thinks of one table move: its cost, the best move, and the idea that explains the difference.
//!
//! A judgement is small enough to save with a review, and its sentences need no analysis.

use crate::coach::table::{Analysis, RatedMove};
use crate::learning::advice::{Grade, Pattern};
use crate::table::by_heart::{self, TableRule};
use crate::table::{Bet, Move, Position};

/// A change in a chance counts only if it is at least this large.
const MIN_NOTABLE_CHANGE: f64 = 0.03;
/// A player with at least this chance of being the dealer's target is told that the dealer hunts them.
const MIN_CHANCE_OF_HUNTED: f64 = 0.9;
/// A plan that wins less often than this counts as losing on purpose.
const MAX_CHANCE_WHEN_LOSING: f64 = 0.3;
/// With at most this many rounds left, the end of the game can be the reason for a move.
const MAX_ROUNDS_NEAR_END: u64 = 10;
/// A cost is saved as a whole number of these parts of a chip. The coach's values are no finer than that.
const COST_SCALE: f64 = 10_000.0;

/// The idea that explains which move to make. All but the first two are exceptions to the rules of the lessons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
pub(super) enum Idea {
    /// The move of the rules is good.
    Rule,
    /// The bet of the rules is not good, but it is far better than the bet that was played.
    RuleIsCloser,
    /// The game ends too soon for losing on purpose to pay.
    GameEnds,
    /// The odds of this round call for a higher bet.
    GoodOdds,
    /// The odds of this round call for a lower bet.
    BadOdds,
    /// A lower bet is less often the highest.
    Hide,
    /// The dealer hunts the player, who therefore needs a high total.
    Hunted,
    /// The other action wins this round more often.
    BetterChance,
    /// A win would cost more in later rounds than it pays now.
    StayBehind,
    /// A win is worth more later, because a top winner can lose rounds cheaply in a way that helps the bots.
    TakeTheLead,
    /// The player goes bust as the dealer's target, so that the dealer holds at once and the bots win.
    BustForBots,
    /// The move makes the bots win more often in another way, which draws the dealer to them.
    HelpBots,
}

/// The coach's judgement of the move `played` in `position`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Judgement {
    pub position: Position,
    pub played: Move,
    /// The coach's move, or the played move if that cost nothing at all.
    pub best: Move,
    /// How many chips less the played move is worth than the best move.
    pub cost: f64,
    pub(super) idea: Idea,
    /// How many rounds in 100 are won after the advised move.
    pub(super) advised_wins: u8,
    /// How many rounds in 100 are won after the move of the rules.
    pub(super) taught_wins: u8,
}

impl Judgement {
    /// Judges `played`, which must be legal, by the coach's `analysis` of `position`.
    pub fn of(position: &Position, analysis: &Analysis, played: Move) -> Self {
        let cost = (analysis.cost(played) * COST_SCALE).round() / COST_SCALE;
        let best = if cost == 0.0 { played } else { analysis.best().choice() };
        let ends_soon = is_too_late_to_lose(position, analysis);
        let rate = |choice| analysis.rating_of(choice).expect("the move is legal");
        let advised = rate(if Grade::of_chips(cost).is_good() && !ends_soon { played } else { best });
        let taught = rate(by_heart::choice(position));
        let taught_cost = analysis.cost(taught.choice());
        let idea = if ends_soon {
            Idea::GameEnds
        } else if Grade::of_chips(taught_cost).is_good() {
            Idea::Rule
        } else if taught_cost < cost / 2.0 {
            Idea::RuleIsCloser
        } else {
            find_exception(position, analysis, advised, taught)
        };
        let percent = |rated: RatedMove| (100.0 * rated.win().unwrap_or(rated.outlook().win_chance())).round() as u8;
        Self {
            position: *position,
            played,
            best,
            cost,
            idea,
            advised_wins: percent(advised),
            taught_wins: percent(taught),
        }
    }

    pub fn grade(&self) -> Grade {
        Grade::of_chips(self.cost)
    }

    /// The move that the rules of the lessons make.
    pub fn taught(&self) -> Move {
        by_heart::choice(&self.position)
    }

    /// The move that the reason speaks for: the played move if it is good, and otherwise the best move. With one chip
    /// at stake at the end of a game every move is good, so the best is advised.
    pub(super) fn advised(&self) -> Move {
        if self.grade().is_good() && self.idea != Idea::GameEnds { self.played } else { self.best }
    }

    /// The way in which the played move breaks a rule. Returns `None` for a good move, and where no rule explains why
    /// the best move is better.
    pub fn pattern(&self) -> Option<Pattern> {
        if self.grade().is_good() || !matches!(self.idea, Idea::Rule | Idea::RuleIsCloser) {
            return None;
        }
        Some(match (TableRule::for_position(&self.position), self.played, self.taught()) {
            (TableRule::BetMaximum, ..) => Pattern::TimidBet,
            (TableRule::LoseOnPurpose, Move::Bet(_), _) => Pattern::HuntedBet,
            (TableRule::LoseOnPurpose, ..) => Pattern::CostlyWin,
            (TableRule::BetModestly, Move::Bet(played), Move::Bet(taught)) if played > taught => Pattern::HighBid,
            (TableRule::BetModestly, ..) => Pattern::LowBid,
            (TableRule::HoldEarly, Move::Hit, _) => Pattern::LateHold,
            (TableRule::HoldEarly, ..) => Pattern::EarlyHold,
            (TableRule::CountCards, ..) => Pattern::Miscount,
        })
    }

    /// Whether the move is a mistake or a blunder where the move of the rules is good. That makes a fair exercise.
    pub(in crate::learning) fn is_plain_mistake(&self) -> bool {
        self.grade() >= Grade::Mistake && self.idea == Idea::Rule
    }

    /// The judgement as one word for saving, such as `hold:14250:rule:48:48`. The word leaves out the position and the
    /// played move, which the saved game has.
    pub(in crate::learning) fn to_word(self) -> String {
        let cost = (self.cost * COST_SCALE).round() as u32;
        format!("{}:{cost}:{}:{}:{}", self.best, self.idea, self.advised_wins, self.taught_wins)
    }

    /// Reads what [`Self::to_word`] wrote about `played` in `position`. Returns `None` if the word is damaged.
    pub(in crate::learning) fn from_word(position: &Position, played: Move, word: &str) -> Option<Self> {
        let mut parts = word.split(':');
        Some(Self {
            position: *position,
            played,
            best: parts.next()?.parse().ok()?,
            cost: f64::from(parts.next()?.parse::<u32>().ok()?) / COST_SCALE,
            idea: parts.next()?.parse().ok()?,
            advised_wins: parts.next()?.parse().ok()?,
            taught_wins: parts.next()?.parse().ok()?,
        })
    }
}

/// Whether the rules would lose this hand on purpose, but the coach plays to win it because the game will soon end.
fn is_too_late_to_lose(position: &Position, analysis: &Analysis) -> bool {
    let best = analysis.best();
    let plays_to_win = analysis.best_chance() - best.outlook().win_chance() < MIN_NOTABLE_CHANGE;
    position.rounds_left().is_some_and(|rounds| rounds.get() <= MAX_ROUNDS_NEAR_END)
        && best.win().is_some()
        && TableRule::for_position(position) == TableRule::LoseOnPurpose
        && plays_to_win
        && analysis.cost_of_winning() < 2.0 * f64::from(Bet::MIN.chips())
}

/// The main reason why the `advised` move is better than the move that the rules have `taught`.
fn find_exception(position: &Position, analysis: &Analysis, advised: RatedMove, taught: RatedMove) -> Idea {
    let chips_now = |rated: RatedMove| match rated.choice() {
        Move::Bet(bet) => rated.outlook().expected_chips(bet),
        Move::Hit | Move::Hold => rated.outlook().expected_chips(position.player_to_move().bet().unwrap_or(Bet::MIN)),
    };
    let gain_now = chips_now(advised) - chips_now(taught);
    let gain_later = advised.value() - taught.value() - gain_now;
    let is_hunted = advised.outlook().chance_of_being_target() >= MIN_CHANCE_OF_HUNTED;
    // This round's odds are easier to learn from, so later rounds are the reason only if they give most of the gain.
    // A player who was taught to lose on purpose already knows that this round could be won.
    let is_taught_to_lose = TableRule::for_position(position) == TableRule::LoseOnPurpose;
    if gain_later > if is_taught_to_lose { 0.0 } else { 2.0 * gain_now } {
        // The later gain has two sources: the player's own result, and the bots' results.
        let wins_given_up = taught.outlook().win_chance() - advised.outlook().win_chance();
        let is_mostly_own_result = wins_given_up * analysis.cost_of_winning() >= gain_later / 2.0;
        let is_bot_hunted = position.top_winner().is_some_and(|seat| seat != position.seat());
        if is_mostly_own_result && wins_given_up > 0.0 {
            return Idea::StayBehind;
        }
        if is_mostly_own_result && !is_bot_hunted {
            return Idea::TakeTheLead;
        }
        if advised.outlook().mean_rival_win_chance() > taught.outlook().mean_rival_win_chance() {
            let plans_to_lose =
                advised.choice() != Move::Hold && advised.outlook().win_chance() < MAX_CHANCE_WHEN_LOSING;
            let may_be_hunted = advised.outlook().chance_of_being_target() > 0.5;
            return if plans_to_lose && may_be_hunted { Idea::BustForBots } else { Idea::HelpBots };
        }
        if wins_given_up > 0.0 && gain_now < 0.0 {
            return Idea::StayBehind;
        }
    }
    match (advised.choice(), taught.choice()) {
        (Move::Bet(bet), Move::Bet(taught_bet)) if bet > taught_bet => Idea::GoodOdds,
        (Move::Bet(_), _) if advised.outlook().win_chance() > 0.5 => Idea::Hide,
        (Move::Bet(_), _) => Idea::BadOdds,
        (Move::Hit, _) if is_hunted => Idea::Hunted,
        _ => Idea::BetterChance,
    }
}
