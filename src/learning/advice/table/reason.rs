//! Why one table move is better than another: what each earns now, what it does to later rounds, and whom it gets hunted.

use super::whole_percent;
use crate::coach::table::{Analysis, Outlook, RatedMove};
use crate::table::{Bet, Move, Position};
use crate::wording::capitalized;

/// Less than this many chips is shown as none.
const UNNOTICED: f64 = 0.05;
/// A bet that earns this much less now than another is explained by later rounds.
const TELLING_SACRIFICE: f64 = 1.0;
/// A change in a chance is spoken of from this size.
pub(super) const TELLING_CHANGE: f64 = 0.03;
/// A plan that wins less than this share of what it could is one to lose.
const THROWN_BELOW: f64 = 0.5;
/// A plan that holds more rarely than this is told as never holding. The rest is mostly the noise of sampling.
const NEVER_HOLDS: f32 = 0.02;

/// One way to play the round, with its value in two parts.
#[derive(Clone, Copy)]
struct Way {
    outlook: Outlook,
    now: f64,
    later: f64,
}

impl Way {
    fn new(position: &Position, choice: Move, outlook: Outlook, value: f64) -> Self {
        let bet = if let Move::Bet(bet) = choice { Some(bet) } else { position.player(position.seat()).bet() };
        let now = outlook.chips(bet.unwrap_or(Bet::MIN));
        Self { outlook, now, later: value - now }
    }

    fn after(position: &Position, rated: RatedMove) -> Self {
        Self::new(position, rated.choice(), rated.outlook(), rated.value())
    }
}

/// Why the best move is the best.
pub(super) fn of_best(position: &Position, analysis: &Analysis) -> String {
    let (best, (outlook, value)) = (analysis.best(), analysis.playing_to_win());
    let (plan, to_win) = (Way::after(position, best), Way::new(position, best.choice(), outlook, value));
    let gives_up = to_win.outlook.win() - plan.outlook.win();
    if plan.outlook.win() < THROWN_BELOW * outlook.win()
        && gives_up >= TELLING_CHANGE
        && plan.later - to_win.later >= UNNOTICED
    {
        let how = match best.choice() {
            Move::Hold => ": hold now",
            _ if plan.outlook.holds < NEVER_HOLDS => ": keep hitting until you bust",
            _ if plan.outlook.holds_good_hand < NEVER_HOLDS => ": bust, or hold on a poor hand",
            _ => "",
        };
        let (loss, gain) = (to_win.now - plan.now, plan.later - to_win.later);
        let aim = aim(position, analysis, plan, to_win);
        return format!("Lose on purpose{how}. That gives up {loss:.1} chips now and gains {gain:.1} later{aim}.");
    }
    match best.choice() {
        Move::Bet(bet) => of_bet(position, analysis, bet),
        _ => against(position, analysis, analysis.moves()[1]),
    }
}

/// How the best move compares with `other`.
pub(super) fn against(position: &Position, analysis: &Analysis, other: RatedMove) -> String {
    let (best, rival) = (Way::after(position, analysis.best()), Way::after(position, other));
    let (best_name, other_name) = (doing(analysis.best().choice()), doing(other.choice()));
    let (now, later) = (best.now - rival.now, best.later - rival.later);
    let gain = |chips: f64, unit| format!("{:.1}{unit} {}", chips.abs(), if chips > 0.0 { "more" } else { "less" });
    let comparison = match (now.abs() < UNNOTICED, later.abs() < UNNOTICED) {
        _ if now + later < UNNOTICED => {
            return format!("{} and {other_name} are worth the same.", capitalized(best_name));
        }
        (_, true) => format!("{} this round than {other_name}", gain(now, " chips")),
        (true, false) => format!("{} in later rounds than {other_name}", gain(later, " chips")),
        (false, false) => {
            let link = if (now > 0.0) == (later > 0.0) { "and" } else { "but" };
            format!("{} this round than {other_name}, {link} {} later", gain(now, " chips"), gain(later, ""))
        }
    };
    let cause = if later > now { aim(position, analysis, best, rival) } else { drawing_the_dealer(best, rival) };
    format!("{} earns {comparison}{cause}.", capitalized(best_name))
}

fn of_bet(position: &Position, analysis: &Analysis, bet: Bet) -> String {
    let (plan, now) = (Way::after(position, analysis.best()), |rated: &&RatedMove| Way::after(position, **rated).now);
    let greediest = analysis.moves().iter().max_by(|a, b| now(a).total_cmp(&now(b))).expect("there are bets");
    let against_bet =
        |bet| against(position, analysis, analysis.rating_of(Move::Bet(bet)).expect("any bet may be made"));
    let earns = format!("It earns {:.1} chips this round", plan.now);
    match bet {
        _ if now(&greediest) - plan.now >= TELLING_SACRIFICE => against(position, analysis, *greediest),
        Bet::MIN if plan.outlook.win() < 0.5 => "The odds are against you, so risk as little as you can.".into(),
        Bet::MAX if plan.outlook.win() > 0.5 => format!("The odds are with you, so bet all that you can. {earns}."),
        Bet::MAX => against_bet(Bet::MIN),
        _ => against_bet(Bet::MAX),
    }
}

/// As in `hitting` and `betting 30`.
fn doing(choice: Move) -> String {
    match choice {
        Move::Bet(bet) => format!("betting {bet}"),
        Move::Hit => "hitting".into(),
        Move::Hold => "holding".into(),
    }
}

fn drawing_the_dealer(best: Way, other: Way) -> String {
    let [best, other] = [best, other].map(|way| way.outlook.hunted());
    if other - best < TELLING_CHANGE {
        return String::new();
    }
    format!(". It gets you hunted {} of the time, not {}", whole_percent(best), whole_percent(other))
}

/// What makes `plan` better than `other` for later rounds, as the end of a sentence; empty if nothing stands out.
fn aim(position: &Position, analysis: &Analysis, plan: Way, other: Way) -> String {
    let both = |chance: &dyn Fn(Outlook) -> f64| [chance(plan.outlook), chance(other.outlook)];
    let is_me = |seat| seat == position.seat();
    let [hunted, hunted_else] = both(&|outlook| outlook.top_winner_next(position, is_me));
    let [decoy, decoy_else] = both(&|outlook| outlook.top_winner_next(position, |seat| !is_me(seat)));
    let [rivals, rivals_else] = both(&|outlook| outlook.rivals_win());
    let thrown = other.outlook.win() - plan.outlook.win();
    // The rest of the gain comes from what the move does to the rivals' results.
    let is_mostly_own_loss = thrown > 0.0 && thrown * analysis.cost_of_winning() >= (plan.later - other.later) / 2.0;
    let change = |to, from| format!("{}, not {}", whole_percent(to), whole_percent(from));
    match is_mostly_own_loss {
        true if hunted_else - hunted >= TELLING_CHANGE => {
            format!(": your chance of being hunted next round as top winner is {}", change(hunted, hunted_else))
        }
        _ if decoy - decoy_else >= TELLING_CHANGE => {
            format!(": a bot's chance of being hunted next round as top winner is {}", change(decoy, decoy_else))
        }
        true if position.top_winner().is_some_and(is_me) => {
            ": the dealer hunts you until your net wins come down".into()
        }
        true => ": with fewer net wins, you can win more often before the dealer hunts you".into(),
        false if rivals - rivals_else >= TELLING_CHANGE => {
            format!(
                ": the bots' chance of winning is {}, and their net wins draw the dealer",
                change(rivals, rivals_else)
            )
        }
        false => String::new(),
    }
}
