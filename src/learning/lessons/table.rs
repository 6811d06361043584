//! The table game's lessons, and the summary of the four rules that they teach.

use super::LessonText;
use crate::learning::advice::Pattern;
use crate::learning::advice::table::move_name;
use crate::table::by_heart::{self, ByHeartNumbers, ByHeartRule, SOFT_TOTAL_TO_HOLD};
use crate::table::{Bet, Bot, Position};

/// The chips a round that a player wins beside low-risk bots by following the summary.
pub(super) const AVERAGE_WIN: f64 = 3.8;
/// The chips a round that a player loses beside low-risk bots by playing as those bots do.
pub(super) const LOW_RISK_AVERAGE_LOSS: f64 = 3.7;

pub(super) struct TableLesson {
    pub text: LessonText,
    /// The rule of the strategy that the lesson teaches.
    pub rule: ByHeartRule,
    pub example: &'static str,
}

pub(super) const LESSONS: [TableLesson; 4] = [
    TableLesson {
        text: LessonText {
            title: "Bet high while a bot is hunted",
            idea: "The dealer tries to beat only one player, its target, and the other two gain by that. Your net wins \
                   are rounds won less rounds lost. Once anyone has 2, the player with most is the top winner, and \
                   is the target whatever anyone bets. While that is a bot, the odds are usually with you. When \
                   only a few cards are left they may not be, but this strategy does no counting.",
            bad_habit: "Betting only 20 while a bot is top winner",
            bad_habit_cost: 2.1,
            patterns: &[Pattern::TimidBet, Pattern::Miscount],
        },
        rule: ByHeartRule::BetMaximum,
        example: "you have 0 net wins, Bot1 has 2 and Bot2 has -2. Bot1 is top winner, so bet 100.",
    },
    TableLesson {
        text: LessonText {
            title: "Lose on purpose while you are hunted",
            idea: "From a full deck the target wins at best 38% of rounds, so bet 1. Then lose that chip, which works \
                   twice. Your net wins come down, out of the dealer's sight. And against a bust target the dealer \
                   holds at once, so the bots tend to win, and one of them becomes top winner.",
            bad_habit: "Playing that chip to win",
            bad_habit_cost: 1.0,
            patterns: &[Pattern::HuntedBet, Pattern::CostlyWin],
        },
        rule: ByHeartRule::LoseOnPurpose,
        example: "you are top winner with 2 net wins. You bet 1, and are dealt 17. Hit.",
    },
    TableLesson {
        text: LessonText {
            title: "Bid just below the bots",
            idea: "Until someone has 2 net wins, the dealer hunts the highest bidder. The bots bet after you, each \
                   within its own range. Bet low in that range: enough to gain by the good odds, and so little that \
                   one of them nearly always outbids you.",
            bad_habit: "Betting 100 while nobody is top winner",
            bad_habit_cost: 25.8,
            patterns: &[Pattern::HighBid, Pattern::LowBid],
        },
        rule: ByHeartRule::BetModestly,
        example: "low-risk bots bet 10 to 50. Bet 20, and one of them outbids you 93 times in 100.",
    },
    TableLesson {
        text: LessonText {
            title: "Hold from 13",
            idea: "A bust hand loses even when the dealer goes bust too. And the dealer is usually chasing a bot's total, \
                   so it often goes bust or stops low. A poor hand that still stands wins many of those rounds. No \
                   card can bust a hand below 12, or a soft one, in which an ace counts 11, so those can aim higher.",
            bad_habit: "Hitting up to 17, as in a casino,",
            bad_habit_cost: 5.1,
            patterns: &[Pattern::LateHold, Pattern::EarlyHold],
        },
        rule: ByHeartRule::HoldEarly,
        example: "Bot2 is hunted, and you have a ten and a 4. Hold.",
    },
];

/// The summary of the table strategy: one sentence for each of its four rules.
pub fn summary() -> Vec<String> {
    LESSONS.iter().map(|lesson| describe_rule(lesson.rule)).collect()
}

/// The sentence of the summary that states `rule`, with the numbers that the strategy plays by.
pub(super) fn describe_rule(rule: ByHeartRule) -> String {
    let random = ByHeartNumbers::for_bots(Some(Bot::Random));
    let low_risk = ByHeartNumbers::for_bots(Some(Bot::LowRisk));
    let high_risk = ByHeartNumbers::for_bots(Some(Bot::HighRisk));
    match rule {
        ByHeartRule::BetMaximum => format!("When a bot is top winner, bet {}.", Bet::MAX),
        ByHeartRule::LoseOnPurpose => format!("When you are top winner, bet {}, and keep hitting.", Bet::MIN),
        ByHeartRule::BetModestly => format!(
            "When nobody is top winner, bet {} beside low-risk or expert bots, {} beside random ones and {} beside high-risk ones.",
            low_risk.modest_bet, random.modest_bet, high_risk.modest_bet
        ),
        ByHeartRule::HoldEarly => format!(
            "Unless you are top winner, hold from a hard {} ({} beside random bots), and from a soft {SOFT_TOTAL_TO_HOLD}.",
            low_risk.hard_total_to_hold, random.hard_total_to_hold
        ),
    }
}

/// Two sentences: the first names the summary's move in `position`, and the second states the rule behind that move.
pub fn opinion(position: &Position) -> [String; 2] {
    [
        format!("The card says: {}.", move_name(by_heart::choice(position))),
        describe_rule(ByHeartRule::for_position(position)),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::Simulation;
    use crate::coach::table::analyze;
    use crate::table::Move;
    use crate::table::by_heart::{FunctionStrategy, choice};

    /// Three standard errors of a mean over the games played, plus the rounding of a lesson's number.
    const TOLERANCE: f64 = 0.2;

    /// The chips a round that a player wins beside low-risk bots by making the moves of `choose`.
    fn chips_a_round(choose: fn(&Position) -> Move) -> f64 {
        let simulation =
            Simulation::table(Bot::LowRisk, 100).player("learner", move || Box::new(FunctionStrategy(choose)));
        simulation.games(20_000).run().unwrap().players()[0].result().mean()
    }

    /// Hits while the hand is below `hard_total`, or below `soft_total` if the hand is soft. Otherwise holds.
    fn hit_below(position: &Position, hard_total: u8, soft_total: u8) -> Move {
        let hand = position.player_to_move().hand();
        let total_to_hold = if hand.is_soft() { soft_total } else { hard_total };
        if hand.total() < total_to_hold { Move::Hit } else { Move::Hold }
    }

    /// For each lesson, a player who has the lesson's bad habit and otherwise follows the summary.
    const PLAYERS_WITH_BAD_HABITS: [fn(&Position) -> Move; 4] = [
        |position| {
            if ByHeartRule::for_position(position) == ByHeartRule::BetMaximum {
                Move::Bet(Bet::clamped(20))
            } else {
                choice(position)
            }
        },
        |position| {
            if position.player_to_move().bet().is_some() { hit_below(position, 13, 18) } else { choice(position) }
        },
        |position| {
            if ByHeartRule::for_position(position) == ByHeartRule::BetModestly {
                Move::Bet(Bet::MAX)
            } else {
                choice(position)
            }
        },
        |position| {
            if ByHeartRule::for_position(position) == ByHeartRule::HoldEarly {
                hit_below(position, 17, 17)
            } else {
                choice(position)
            }
        },
    ];

    #[test]
    #[ignore = "slow: plays 12 million rounds to measure the lessons' numbers"]
    fn the_lessons_numbers_match_simulated_games() {
        let average = chips_a_round(choice);
        assert!((AVERAGE_WIN - average).abs() < TOLERANCE, "{average}");

        let low_risk = Simulation::table(Bot::LowRisk, 100).built_in("low-risk").unwrap().games(20_000);
        let low_risk_loss = -low_risk.run().unwrap().players()[0].result().mean();
        assert!((LOW_RISK_AVERAGE_LOSS - low_risk_loss).abs() < TOLERANCE, "{low_risk_loss}");

        for (lesson, player) in LESSONS.iter().zip(PLAYERS_WITH_BAD_HABITS) {
            let cost = average - chips_a_round(player);
            assert!((lesson.text.bad_habit_cost - cost).abs() < TOLERANCE, "{}: {cost}", lesson.text.title);
        }
    }

    #[test]
    fn the_summary_and_the_coach_both_agree_with_each_example() {
        let examples = [
            ("LR_0.2.-2_4.4.4.4.4.4.4.4.4.16", "bet 100"),
            ("LR_2.0.0_4.4.4.4.4.4.3.4.4.15_1.KH.7H", "hit"),
            ("LR_0.0.0_4.4.4.4.4.4.4.4.4.16", "bet 20"),
            ("LR_0.0.2_4.4.4.3.4.4.4.4.4.15_100.10H.4C", "hold"),
        ];
        for (lesson, (code, advised)) in LESSONS.iter().zip(examples) {
            let position = Position::from_code(code).unwrap();
            assert!(lesson.example.to_lowercase().contains(advised), "{}", lesson.example);
            assert_eq!(move_name(choice(&position)), advised);
            assert!(analyze(&position).cost(choice(&position)) < 1.0, "{code}");
        }
        let hunted = analyze(&Position::from_code("LR_2.0.0_4.4.4.4.4.4.4.4.4.16").unwrap());
        assert!(LESSONS[1].text.idea.contains(&format!("at best {:.0}%", 100.0 * hunted.best_chance())));
        let outbid_chance = 1.0 - (11.0f64 / 41.0).powi(2);
        assert!(LESSONS[2].example.contains(&format!("{:.0} times in 100", 100.0 * outbid_chance)));
    }
}
