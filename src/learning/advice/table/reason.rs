//! Explains why one table move is better than another: by what each earns now, by what it does to later rounds, and by
//! whom the dealer then hunts.

use super::whole_percent;
use crate::coach::table::{Analysis, Outlook, RatedMove};
use crate::table::{Bet, Move, Position};
use crate::wording::capitalized;

/// Chips are shown with one decimal place, so a smaller amount than this would be shown as 0.0.
const MIN_VISIBLE_CHIPS: f64 = 0.05;
/// If the best bet earns at least this many chips less in this round than another bet, later rounds must explain it.
const MIN_NOTABLE_SACRIFICE: f64 = 1.0;
/// A change in a chance is mentioned only if it is at least this large.
pub(super) const MIN_NOTABLE_CHANGE: f64 = 0.03;
/// A plan counts as losing on purpose if it keeps less than this share of the best chance of winning.
const MAX_WIN_SHARE_WHEN_LOSING: f64 = 0.5;
/// A plan with a smaller chance of holding is described as never holding. So small a chance is mostly sampling noise.
const MIN_REAL_HOLD_CHANCE: f32 = 0.02;

/// One way to play the round, with its value split into two parts.
#[derive(Clone, Copy)]
struct RoundPlan {
    outlook: Outlook,
    /// The chips that the plan is expected to win in this round.
    chips_now: f64,
    /// What the plan is expected to be worth in later rounds.
    chips_later: f64,
}

impl RoundPlan {
    /// The plan that starts with `choice`, has this `outlook`, and is worth `value` chips in all.
    fn new(position: &Position, choice: Move, outlook: Outlook, value: f64) -> Self {
        let bet = match choice {
            Move::Bet(bet) => bet,
            Move::Hit | Move::Hold => position.player_to_move().bet().unwrap_or(Bet::MIN),
        };
        let chips_now = outlook.expected_chips(bet);
        Self { outlook, chips_now, chips_later: value - chips_now }
    }

    /// The plan that makes the `rated` move, and then plays on as the coach would.
    fn of_move(position: &Position, rated: RatedMove) -> Self {
        Self::new(position, rated.choice(), rated.outlook(), rated.value())
    }
}

/// Says why the coach's best move is the best.
pub(super) fn explain_best(position: &Position, analysis: &Analysis) -> String {
    if let Some(explanation) = explain_losing_on_purpose(position, analysis) {
        return explanation;
    }
    match analysis.best().choice() {
        Move::Bet(bet) => explain_best_bet(position, analysis, bet),
        Move::Hit | Move::Hold => compare_best_with(position, analysis, analysis.moves()[1]),
    }
}

/// If the best plan is to lose this round on purpose, says how to lose it and what that gains later.
fn explain_losing_on_purpose(position: &Position, analysis: &Analysis) -> Option<String> {
    let best = analysis.best();
    let plan = RoundPlan::of_move(position, best);
    let (outlook, value) = analysis.playing_to_win();
    let plan_to_win = RoundPlan::new(position, best.choice(), outlook, value);
    let loss_now = plan_to_win.chips_now - plan.chips_now;
    let gain_later = plan.chips_later - plan_to_win.chips_later;

    let loses_on_purpose = plan.outlook.win_chance() < MAX_WIN_SHARE_WHEN_LOSING * plan_to_win.outlook.win_chance()
        && plan_to_win.outlook.win_chance() - plan.outlook.win_chance() >= MIN_NOTABLE_CHANGE
        && gain_later >= MIN_VISIBLE_CHIPS;
    if !loses_on_purpose {
        return None;
    }
    let how = match best.choice() {
        Move::Hold => ": hold now",
        _ if plan.outlook.hold_chance < MIN_REAL_HOLD_CHANCE => ": keep hitting until you bust",
        _ if plan.outlook.good_hold_chance < MIN_REAL_HOLD_CHANCE => ": bust, or hold on a poor hand",
        _ => "",
    };
    let why = explain_later_gain(position, analysis, plan, plan_to_win);
    Some(format!("Lose on purpose{how}. That gives up {loss_now:.1} chips now and gains {gain_later:.1} later{why}."))
}

/// Says how many chips the best move earns compared with `other`, in this round and in later rounds, and why.
pub(super) fn compare_best_with(position: &Position, analysis: &Analysis, other: RatedMove) -> String {
    let best_plan = RoundPlan::of_move(position, analysis.best());
    let other_plan = RoundPlan::of_move(position, other);
    let best_name = capitalized(move_as_noun(analysis.best().choice()));
    let other_name = move_as_noun(other.choice());
    let gain_now = best_plan.chips_now - other_plan.chips_now;
    let gain_later = best_plan.chips_later - other_plan.chips_later;
    if gain_now + gain_later < MIN_VISIBLE_CHIPS {
        return format!("{best_name} and {other_name} are worth the same.");
    }

    let comparison = if gain_later.abs() < MIN_VISIBLE_CHIPS {
        format!("{} this round than {other_name}", more_or_less(gain_now, " chips"))
    } else if gain_now.abs() < MIN_VISIBLE_CHIPS {
        format!("{} in later rounds than {other_name}", more_or_less(gain_later, " chips"))
    } else {
        let link = if (gain_now > 0.0) == (gain_later > 0.0) { "and" } else { "but" };
        let now = more_or_less(gain_now, " chips");
        let later = more_or_less(gain_later, "");
        format!("{now} this round than {other_name}, {link} {later} later")
    };
    let why = if gain_later > gain_now {
        explain_later_gain(position, analysis, best_plan, other_plan)
    } else {
        explain_gain_now(best_plan, other_plan)
    };
    format!("{best_name} earns {comparison}{why}.")
}

/// Writes a gain or a loss as in `2.5 chips more` or `0.4 less`. `unit` is put directly after the number.
fn more_or_less(gain: f64, unit: &str) -> String {
    let direction = if gain > 0.0 { "more" } else { "less" };
    format!("{:.1}{unit} {direction}", gain.abs())
}

/// Says why `best_bet` is best: by the odds of winning, or by comparing it with a bet that looks tempting.
fn explain_best_bet(position: &Position, analysis: &Analysis, best_bet: Bet) -> String {
    let plan = RoundPlan::of_move(position, analysis.best());
    let chips_now = |rated: &RatedMove| RoundPlan::of_move(position, *rated).chips_now;
    let earns_most_now =
        analysis.moves().iter().max_by(|a, b| chips_now(a).total_cmp(&chips_now(b))).expect("there are bets");
    if chips_now(earns_most_now) - plan.chips_now >= MIN_NOTABLE_SACRIFICE {
        return compare_best_with(position, analysis, *earns_most_now);
    }
    let compare_with_bet =
        |bet| compare_best_with(position, analysis, analysis.rating_of(Move::Bet(bet)).expect("any bet may be made"));
    match best_bet {
        Bet::MIN if plan.outlook.win_chance() < 0.5 => "The odds are against you, so risk as little as you can.".into(),
        Bet::MAX if plan.outlook.win_chance() > 0.5 => {
            format!("The odds are with you, so bet all that you can. It earns {:.1} chips this round.", plan.chips_now)
        }
        Bet::MAX => compare_with_bet(Bet::MIN),
        _ => compare_with_bet(Bet::MAX),
    }
}

/// A move as the subject or object of a sentence, such as `hitting` or `betting 30`.
fn move_as_noun(choice: Move) -> String {
    match choice {
        Move::Bet(bet) => format!("betting {bet}"),
        Move::Hit => "hitting".into(),
        Move::Hold => "holding".into(),
    }
}

/// If the dealer hunts the player clearly less often after `plan` than after `other`, returns words that say so, to add
/// before a sentence's full stop. Otherwise returns an empty string.
fn explain_gain_now(plan: RoundPlan, other: RoundPlan) -> String {
    let hunted = ChanceChange::between(plan, other, |outlook| outlook.chance_of_being_target());
    if !hunted.is_notable_fall() {
        return String::new();
    }
    format!(". It gets you hunted {} of the time, not {}", whole_percent(hunted.to), whole_percent(hunted.from))
}

/// Says why `plan` is better than `other` for later rounds, in words to add before a sentence's full stop. Returns an
/// empty string if there is no clear reason.
fn explain_later_gain(position: &Position, analysis: &Analysis, plan: RoundPlan, other: RoundPlan) -> String {
    let is_player = |seat| seat == position.seat();
    let player_hunted_next =
        ChanceChange::between(plan, other, |outlook| outlook.next_top_winner_chance(position, is_player));
    let bot_hunted_next =
        ChanceChange::between(plan, other, |outlook| outlook.next_top_winner_chance(position, |seat| !is_player(seat)));
    let bots_win = ChanceChange::between(plan, other, |outlook| outlook.mean_rival_win_chance());

    // The later gain has two sources: the player wins less often, and the move changes the bots' results.
    let win_chance_given_up = other.outlook.win_chance() - plan.outlook.win_chance();
    let gain_later = plan.chips_later - other.chips_later;
    let gains_mostly_by_losing =
        win_chance_given_up > 0.0 && win_chance_given_up * analysis.cost_of_winning() >= gain_later / 2.0;

    if gains_mostly_by_losing && player_hunted_next.is_notable_fall() {
        format!(": your chance of being hunted next round as top winner is {}", player_hunted_next.describe())
    } else if bot_hunted_next.is_notable_rise() {
        format!(": a bot's chance of being hunted next round as top winner is {}", bot_hunted_next.describe())
    } else if gains_mostly_by_losing && position.top_winner() == Some(position.seat()) {
        ": the dealer hunts you until your net wins come down".into()
    } else if gains_mostly_by_losing {
        ": with fewer net wins, you can win more often before the dealer hunts you".into()
    } else if bots_win.is_notable_rise() {
        format!(": the bots' chance of winning is {}, and their net wins draw the dealer", bots_win.describe())
    } else {
        String::new()
    }
}

/// How the chance of an event changes when the player follows one plan instead of another.
#[derive(Clone, Copy)]
struct ChanceChange {
    from: f64,
    to: f64,
}

impl ChanceChange {
    /// How `chance` changes when the player follows `plan` instead of `other`.
    fn between(plan: RoundPlan, other: RoundPlan, chance: impl Fn(Outlook) -> f64) -> Self {
        Self { from: chance(other.outlook), to: chance(plan.outlook) }
    }

    /// Whether the chance rises by enough to be worth mentioning.
    fn is_notable_rise(self) -> bool {
        self.to - self.from >= MIN_NOTABLE_CHANGE
    }

    /// Whether the chance falls by enough to be worth mentioning.
    fn is_notable_fall(self) -> bool {
        self.from - self.to >= MIN_NOTABLE_CHANGE
    }

    /// Writes the new chance and then the old chance, as in `12%, not 40%`.
    fn describe(self) -> String {
        format!("{}, not {}", whole_percent(self.to), whole_percent(self.from))
    }
}
