//! Table advice. None of it may read like a line of the course protocol.

use crate::coach::table::Analysis;
use crate::table::{Bet, Bot, Move, Position, Seat};

use super::Grade;
use crate::play::wording::count;

/// As in `bet 30`, `hit` and `hold`.
pub fn name(choice: Move) -> String {
    match choice {
        Move::Bet(bet) => format!("bet {bet}"),
        action => action.to_string(),
    }
}

pub fn percent(chance: f64) -> String {
    format!("{:.1}%", 100.0 * chance)
}

/// The chips by which `choice` falls short of the best move.
pub fn cost(analysis: &Analysis, choice: Move) -> f64 {
    analysis.rating_of(choice).map_or(0.0, |rated| analysis.best().value() - rated.value())
}

/// What the coach says after a move.
pub(super) fn comment(analysis: &Analysis, choice: Move) -> String {
    let cost = cost(analysis, choice);
    match Grade::of_chips(cost) {
        Grade::Best => format!("Coach: {} was best.", name(choice)),
        grade => {
            let why = if is_for_later(analysis) { ", for the sake of later rounds" } else { "" };
            format!(
                "Coach: {} cost {cost:.1} chips ({grade}); {} was best{why}.",
                name(choice),
                name(analysis.best().choice())
            )
        }
    }
}

/// The coach's view of a position.
#[derive(Clone, Debug)]
pub struct Hint {
    best: Move,
    odds: String,
    target: String,
    reason: String,
}

impl Hint {
    /// The best move with the odds, the target, and the reason.
    pub fn lines(&self) -> [String; 3] {
        [format!("Best: {}. {}", name(self.best), self.odds), self.target.clone(), self.reason.clone()]
    }

    /// What to add to the verdict on a move, which names the best. If the move was another but as good,
    /// the reason for the best would contradict that verdict.
    pub fn after_verdict(&self, played: Move, grade: Grade) -> String {
        let Self { best, odds, target, reason } = self;
        match best {
            _ if *best == played || grade != Grade::Best => format!("{odds} {target} {reason}"),
            // A bet's odds and target are those of the best bet.
            Move::Bet(_) => String::new(),
            _ => format!("{odds} {target}"),
        }
    }
}

pub fn hint(position: &Position, analysis: &Analysis) -> Hint {
    let best = analysis.best().choice();
    let win = |choice| percent(analysis.rating_of(choice).and_then(|rated| rated.win()).unwrap_or_default());
    let odds = match best {
        Move::Bet(_) => {
            format!("If you then play to win, your chance is {}.", percent(analysis.best_chance()))
        }
        _ => {
            let exact = if analysis.is_exact() { " (exact)" } else { "" };
            format!("Chance of winning{exact}: {} by hitting, {} by holding.", win(Move::Hit), win(Move::Hold))
        }
    };
    Hint { best, odds, target: target(position, analysis), reason: reason(position, analysis) }
}

/// Why `choice` is the best move, or how far it falls short of that.
pub fn reason_for(position: &Position, analysis: &Analysis, choice: Move) -> String {
    let (best, why) = (analysis.best().choice(), reason(position, analysis));
    if choice == best { why } else { format!("It is {:.1} chips behind {}. {why}", cost(analysis, choice), name(best)) }
}

fn target(position: &Position, analysis: &Analysis) -> String {
    let who = |seat: Seat| if seat == position.seat() { "you".into() } else { seat.to_string() };
    let mut chances: Vec<_> = Seat::ALL.into_iter().zip(analysis.target_chances()).filter(|c| c.1 >= 0.005).collect();
    chances.sort_by(|a, b| b.1.total_cmp(&a.1));
    match (position.top_winner(), &chances[..]) {
        (Some(seat), _) => format!("The dealer hunts {}, as top winner.", who(seat)),
        (None, _)
            if position.player(position.seat()).bet().is_none()
                && position.player(Seat::Bot2).strategy() == Some(Bot::Expert) =>
        {
            "The dealer will hunt the highest bidder. Experts bet after seeing your hand, so these odds are rough."
                .into()
        }
        (None, &[(seat, _)]) => format!("The dealer should hunt {}, as highest bidder.", who(seat)),
        _ => {
            let odds: Vec<_> =
                chances.iter().map(|&(seat, chance)| format!("{} {:.0}%", who(seat), 100.0 * chance)).collect();
            format!("Chance of being hunted, as highest bidder: {}.", odds.join(", "))
        }
    }
}

/// Whether the best action is not the one that wins this round more often.
fn is_for_later(analysis: &Analysis) -> bool {
    analysis.best().win().is_some_and(|win| win < analysis.best_chance())
}

fn reason(position: &Position, analysis: &Analysis) -> String {
    let (best, me) = (analysis.best().choice(), position.seat());
    let bet = if let Move::Bet(bet) = best { bet } else { position.player(me).bet().unwrap_or(Bet::MIN) };
    if analysis.cost_of_winning() > 2.0 * f64::from(bet.chips()) {
        let gain = match position.top_winner() {
            Some(seat) if seat == me => "brings you nearer to escaping the dealer",
            _ => "keeps you from becoming the top winner",
        };
        let price = count(bet.chips(), "chip");
        return format!("Play to lose on purpose, for the sake of later rounds: it costs {price} and {gain}.");
    }
    let favoured = analysis.best_chance() > 0.5;
    match best {
        Move::Bet(Bet::MIN) if !favoured => "The odds are against you, so risk as little as you can.",
        Move::Bet(Bet::MAX) if favoured => "The odds are with you, so bet all that you can.",
        Move::Bet(bet) if favoured && bet > Bet::MIN => {
            "The odds are with you, but a higher bet would draw the dealer."
        }
        Move::Bet(_) => "Later rounds are the reason: this bet steers the net wins, and so the dealer, your way.",
        _ if is_for_later(analysis) => "That wins this round less often, but leaves better net wins for later rounds.",
        Move::Hit => "Hitting gives you the better chance.",
        Move::Hold => "Holding gives you the better chance.",
    }
    .into()
}
