//! The table's lessons, and the card of rules that they teach.

use super::Text;
use crate::learning::advice::Pattern;
use crate::learning::advice::table::name;
use crate::table::by_heart::{self, Figures, Rule, SOFT_TOTAL_TO_HOLD};
use crate::table::{Bet, Bot, Position};

/// What the card wins a round beside low-risk bots, and what playing as they do loses.
pub(super) const AVERAGE: f64 = 3.8;
pub(super) const LOW_RISK_LOSES: f64 = 3.7;

pub(super) struct TableLesson {
    pub text: Text,
    pub rule: Rule,
    pub example: &'static str,
}

pub(super) const LESSONS: [TableLesson; 4] = [
    TableLesson {
        text: Text {
            title: "Bet high while a bot is hunted",
            idea: "The dealer tries to beat only one player, its target, and the other two gain by that. Your net wins \
                   are rounds won less rounds lost. Once anyone has 2, the player with most is the top winner, and \
                   is the target whatever anyone bets. While that is a bot, the odds are usually with you. When \
                   only a few cards are left they may not be, but this strategy does no counting.",
            ignoring: ("Betting only 20 while a bot is top winner", 2.1),
            patterns: &[Pattern::TimidBet, Pattern::Miscount],
        },
        rule: Rule::BetAll,
        example: "you have 0 net wins, Bot1 has 2 and Bot2 has -2. Bot1 is top winner, so bet 100.",
    },
    TableLesson {
        text: Text {
            title: "Lose on purpose while you are hunted",
            idea: "From a full deck the target wins at best 38% of rounds, so bet 1. Then lose that chip, which works \
                   twice. Your net wins come down, out of the dealer's sight. And against a bust target the dealer \
                   holds at once, so the bots tend to win, and one of them becomes top winner.",
            ignoring: ("Playing that chip to win", 1.0),
            patterns: &[Pattern::HuntedBet, Pattern::CostlyWin],
        },
        rule: Rule::LoseOnPurpose,
        example: "you are top winner with 2 net wins. You bet 1, and are dealt 17. Hit.",
    },
    TableLesson {
        text: Text {
            title: "Bid just below the bots",
            idea: "Until someone has 2 net wins, the dealer hunts the highest bidder. The bots bet after you, each \
                   within its own range. Bet low in that range: enough to gain by the good odds, and so little that \
                   one of them nearly always outbids you.",
            ignoring: ("Betting 100 while nobody is top winner", 25.8),
            patterns: &[Pattern::HighBid, Pattern::LowBid],
        },
        rule: Rule::BidQuietly,
        example: "low-risk bots bet 10 to 50. Bet 20, and one of them outbids you 93 times in 100.",
    },
    TableLesson {
        text: Text {
            title: "Hold from 13",
            idea: "A bust hand loses even when the dealer goes bust too. And the dealer is usually chasing a bot's total, \
                   so it often goes bust or stops low. A poor hand that still stands wins many of those rounds. No \
                   card can bust a hand below 12, or a soft one, in which an ace counts 11, so those can aim higher.",
            ignoring: ("Hitting up to 17, as in a casino,", 5.1),
            patterns: &[Pattern::LateHold, Pattern::EarlyHold],
        },
        rule: Rule::HoldEarly,
        example: "Bot2 is hunted, and you have a ten and a 4. Hold.",
    },
];

/// The whole card.
pub fn card() -> Vec<String> {
    LESSONS.iter().map(|lesson| in_words(lesson.rule)).collect()
}

pub(super) fn in_words(rule: Rule) -> String {
    let [random, low_risk, high_risk] = [Bot::Random, Bot::LowRisk, Bot::HighRisk].map(Some).map(Figures::beside);
    match rule {
        Rule::BetAll => format!("When a bot is top winner, bet {}.", Bet::MAX),
        Rule::LoseOnPurpose => format!("When you are top winner, bet {}, and keep hitting.", Bet::MIN),
        Rule::BidQuietly => format!(
            "When nobody is top winner, bet {} beside low-risk or expert bots, {} beside random ones and {} beside high-risk ones.",
            low_risk.quiet_bet, random.quiet_bet, high_risk.quiet_bet
        ),
        Rule::HoldEarly => format!(
            "Unless you are top winner, hold from a hard {} ({} beside random bots), and from a soft {SOFT_TOTAL_TO_HOLD}.",
            low_risk.hard_total_to_hold, random.hard_total_to_hold
        ),
    }
}

/// The card's move, and the rule that it follows.
pub fn opinion(position: &Position) -> [String; 2] {
    [format!("The card says: {}.", name(by_heart::choice(position))), in_words(Rule::at(position))]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::Simulation;
    use crate::table::Move;
    use crate::table::by_heart::{Following, choice};

    /// Three standard errors of a mean over the games played, and the rounding of a figure.
    const TOLERANCE: f64 = 0.2;

    fn chips_a_round(choose: fn(&Position) -> Move) -> f64 {
        let simulation = Simulation::table(Bot::LowRisk, 100).player("learner", move || Box::new(Following(choose)));
        simulation.games(20_000).run().unwrap().players()[0].result().mean()
    }

    fn hit_below(position: &Position, hard: u8, soft: u8) -> Move {
        let hand = position.mover().hand();
        if hand.total() < if hand.is_soft() { soft } else { hard } { Move::Hit } else { Move::Hold }
    }

    /// What each lesson says of ignoring it, as a player.
    const IGNORING: [fn(&Position) -> Move; 4] = [
        |at| if Rule::at(at) == Rule::BetAll { Move::Bet(Bet::clamped(20)) } else { choice(at) },
        |at| if at.mover().bet().is_some() { hit_below(at, 13, 18) } else { choice(at) },
        |at| if Rule::at(at) == Rule::BidQuietly { Move::Bet(Bet::MAX) } else { choice(at) },
        |at| if Rule::at(at) == Rule::HoldEarly { hit_below(at, 17, 17) } else { choice(at) },
    ];

    #[test]
    fn the_lessons_figures_are_what_play_gives() {
        let low_risk = Simulation::table(Bot::LowRisk, 100).built_in("low-risk").unwrap().games(20_000);
        let (average, low_risk) = (chips_a_round(choice), low_risk.run().unwrap().players()[0].result().mean());
        let costs = IGNORING.map(|ignoring| average - chips_a_round(ignoring));
        let said = LESSONS.iter().map(|lesson| lesson.text.ignoring.1);
        let mut figures = said.zip(costs).chain([(AVERAGE, average), (LOW_RISK_LOSES, -low_risk)]);
        assert!(figures.all(|(said, found)| (said - found).abs() < TOLERANCE), "{average} {low_risk} {costs:?}");
    }

    #[test]
    fn the_card_and_the_coach_both_make_each_examples_move() {
        let examples = [
            ("LR_0.2.-2_4.4.4.4.4.4.4.4.4.16", "bet 100"),
            ("LR_2.0.0_4.4.4.4.4.4.3.4.4.15_1.KH.7H", "hit"),
            ("LR_0.0.0_4.4.4.4.4.4.4.4.4.16", "bet 20"),
            ("LR_0.0.2_4.4.4.3.4.4.4.4.4.15_100.10H.4C", "hold"),
        ];
        for (lesson, (code, advised)) in LESSONS.iter().zip(examples) {
            let position = Position::from_code(code).unwrap();
            assert!(lesson.example.to_lowercase().contains(advised) && name(choice(&position)) == advised);
            assert!(crate::coach::table::analyze(&position).cost(choice(&position)) < 1.0, "{code}");
        }
        let hunted = crate::coach::table::analyze(&Position::from_code("LR_2.0.0_4.4.4.4.4.4.4.4.4.16").unwrap());
        assert!(LESSONS[1].text.idea.contains(&format!("at best {:.0}%", 100.0 * hunted.best_chance())));
        let outbid = 1.0 - (11.0f64 / 41.0).powi(2);
        assert!(LESSONS[2].example.contains(&format!("{:.0} times in 100", 100.0 * outbid)));
    }
}
