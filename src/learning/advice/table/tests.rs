//! Reads the coach's sentences back, and checks each claim against the position and the analysis.

use rayon::prelude::*;
use regex_lite::Captures;

use super::*;
use crate::cards::{DealNumber, Dice, Hand, parse_cards};
use crate::coach::table::{Outlook, RatedMove, analyze, analyze_until};
use crate::learning::advice::claims::{ClaimReader, is_rounding_of};
use crate::roster;
use crate::table::{Bet, Bot, Game, Player};

/// One of the two ways to play that a sentence compares.
#[derive(Clone, Copy)]
struct Alternative {
    choice: Move,
    outlook: Outlook,
    value: f64,
}

impl From<RatedMove> for Alternative {
    fn from(rated: RatedMove) -> Self {
        Self { choice: rated.choice(), outlook: rated.outlook(), value: rated.value() }
    }
}

/// One claim in a sentence of the coach, with everything that is needed to check it.
struct TableClaim<'a> {
    position: &'a Position,
    analysis: &'a Analysis,
    /// What the sentence compares the best move with.
    other: Alternative,
    /// The parts of the claim that its template captured.
    parts: Captures<'a>,
}

impl TableClaim<'_> {
    /// Whether the captured `part` of the claim is `number`, apart from rounding.
    fn says(&self, part: &str, number: f64) -> bool {
        is_rounding_of(&self.parts[part], number)
    }

    /// The coach's best move, with its outlook and its value.
    fn best(&self) -> Alternative {
        self.analysis.best().into()
    }

    fn net_wins(&self, seat: Seat) -> i64 {
        self.position.player(seat).net_wins()
    }

    /// The chips that `alternative` is expected to win in this round.
    fn chips_now(&self, alternative: Alternative) -> f64 {
        let bet = match alternative.choice {
            Move::Bet(bet) => bet,
            _ => self.position.player(Seat::Player1).bet().unwrap(),
        };
        let win_chance = alternative.outlook.win_chance();
        f64::from(bet.chips()) * (win_chance - (1.0 - win_chance))
    }

    /// How many chips more the best move earns in this round than the other move.
    fn gain_now(&self) -> f64 {
        self.chips_now(self.best()) - self.chips_now(self.other)
    }

    /// How many chips more the best move earns in later rounds than the other move.
    fn gain_later(&self) -> f64 {
        self.best().value - self.other.value - self.gain_now()
    }

    /// Whether the claim gives the size of `gain`, and rightly calls it "more" or "less".
    fn says_gain(&self, gain: f64) -> bool {
        self.says("n", gain.abs()) && (&self.parts["way"] == "more") == (gain > 0.0)
    }

    /// Whether the claim gives `chance` after the best move and after the other move, and the best move changes the
    /// chance in the direction of `sign`.
    fn says_change(&self, sign: f64, chance: impl Fn(Outlook) -> f64) -> bool {
        let to = chance(self.best().outlook);
        let from = chance(self.other.outlook);
        self.says("to", 100.0 * to) && self.says("from", 100.0 * from) && sign * (to - from) > 0.01
    }

    /// The chance of winning the round after `choice`, in percent.
    fn win_percent(&self, choice: Move) -> f64 {
        100.0 * self.analysis.rating_of(choice).unwrap().win().unwrap()
    }

    /// The seat that the claim names. "You" is the first seat.
    fn seat(&self) -> Seat {
        Seat::ALL.into_iter().find(|seat| seat.to_string() == self.parts["who"]).unwrap_or(Seat::Player1)
    }
}

/// Returns whether a claim is true.
type Check = fn(&TableClaim<'_>) -> bool;

/// The template of each kind of claim, with its check.
const CLAIMS: &[(&str, Check)] = &[
    (r"Best: (?<move>hit|hold|bet \d+)", |claim| claim.parts["move"] == move_name(claim.best().choice)),
    (r"Chance of winning(?<exact> \(exact\))?: (about )?<hit>% by hitting, (about )?<hold>% by holding", |claim| {
        claim.says("hit", claim.win_percent(Move::Hit))
            && claim.says("hold", claim.win_percent(Move::Hold))
            && claim.parts.name("exact").is_some() == claim.analysis.is_exact()
    }),
    (r"If you then play to win, your chance is (about )?<n>%", |claim| {
        claim.says("n", 100.0 * claim.analysis.best_chance())
    }),
    (r"The dealer hunts (?<who>\w+), as top winner", |claim| {
        claim.net_wins(claim.seat()) >= 2
            && Seat::ALL.iter().all(|&seat| claim.net_wins(seat) <= claim.net_wins(claim.seat()))
    }),
    (r"The dealer should hunt (?<who>\w+), as highest bidder", |claim| {
        claim.position.top_winner().is_none() && claim.analysis.target_chances()[claim.seat().index()] > 0.99
    }),
    (r"Chance of being hunted, as highest bidder:", |claim| claim.position.top_winner().is_none()),
    (r"[:,] (?<who>you|Bot1|Bot2) <n>%", |claim| {
        claim.says("n", 100.0 * claim.analysis.target_chances()[claim.seat().index()])
    }),
    (r"These bots see your hand first, and may outbid you", |claim| {
        claim.position.top_winner().is_none() && claim.position.player(Seat::Bot1).strategy() == Some(Bot::Expert)
    }),
    (r"Lose on purpose", |claim| claim.best().outlook.win_chance() < claim.analysis.best_chance() / 2.0 + 0.001),
    (r"hold now", |claim| claim.best().choice == Move::Hold),
    (r"keep hitting until you bust", |claim| {
        claim.best().choice != Move::Hold && claim.best().outlook.hold_chance < 0.02
    }),
    (r"bust, or hold on a poor hand", |claim| {
        claim.best().choice != Move::Hold && claim.best().outlook.good_hold_chance < 0.02
    }),
    (r"That gives up <now> chips now and gains <later> later", |claim| {
        claim.says("now", -claim.gain_now())
            && claim.says("later", claim.gain_later())
            && claim.gain_later() + claim.gain_now() > -0.01
    }),
    (r"(?<move>Hitting|Holding|Betting \d+) earns", |claim| {
        claim.parts["move"].to_lowercase().replace("tting", "t").replace("ing", "") == move_name(claim.best().choice)
    }),
    (r"<n>( chips)? (?<way>more|less) this round than (hitting|holding|betting \d+)", |claim| {
        claim.says_gain(claim.gain_now())
    }),
    (r"<n>( chips)? (?<way>more|less) (later|in later rounds than (hitting|holding|betting \d+))", |claim| {
        claim.says_gain(claim.gain_later())
    }),
    (r"(Hitting|Holding|Betting \d+) and (hitting|holding|betting \d+) are worth the same", |claim| {
        claim.best().value - claim.other.value < 0.05
    }),
    (r"The odds are against you, so risk as little as you can", |claim| {
        claim.best().choice == Move::Bet(Bet::MIN) && claim.best().outlook.win_chance() < 0.5
    }),
    (r"The odds are with you, so bet all that you can", |claim| {
        claim.best().choice == Move::Bet(Bet::MAX) && claim.best().outlook.win_chance() > 0.5
    }),
    (r"It earns <n> chips this round", |claim| claim.says("n", claim.chips_now(claim.best()))),
    (r"It gets you hunted <to>% of the time, not <from>%", |claim| {
        claim.position.top_winner().is_none() && claim.says_change(-1.0, |outlook| outlook.chance_of_being_target())
    }),
    (r"your chance of being hunted next round as top winner is <to>%, not <from>%", |claim| {
        claim.net_wins(Seat::Player1) >= 1
            && claim.says_change(-1.0, |outlook| {
                outlook.next_top_winner_chance(claim.position, |seat| seat == Seat::Player1)
            })
    }),
    (r"a bot's chance of being hunted next round as top winner is <to>%, not <from>%", |claim| {
        claim.net_wins(Seat::Bot1).max(claim.net_wins(Seat::Bot2)) >= 1
            && claim.says_change(1.0, |outlook| {
                outlook.next_top_winner_chance(claim.position, |seat| seat != Seat::Player1)
            })
    }),
    (r"the dealer hunts you until your net wins come down", |claim| {
        claim.position.top_winner() == Some(Seat::Player1)
            && claim.best().outlook.win_chance() < claim.other.outlook.win_chance()
    }),
    (r"with fewer net wins, you can win more often before the dealer hunts you", |claim| {
        claim.best().outlook.win_chance() < claim.other.outlook.win_chance()
            && claim.analysis.cost_of_winning() > 0.0
            && claim.position.top_winner() != Some(Seat::Player1)
    }),
    (r"the bots' chance of winning is <to>%, not <from>%, and their net wins draw the dealer", |claim| {
        claim.says_change(1.0, |outlook| outlook.mean_rival_win_chance())
    }),
];

/// The first seat's positions in a game where the expert makes most of that seat's moves, and the rest are random.
fn sample_positions(deal: u32, bots: Bot, rounds: u64) -> Vec<Position> {
    let mut game = Game::new(&DealNumber::from(deal).into(), [None, Some(bots), Some(bots)]);
    let mut dice = Dice::from_seed(deal.into());
    let mut positions = Vec::new();
    while game.round() <= rounds {
        let Some(position) = game.position() else {
            game.next_round().unwrap();
            continue;
        };
        let mut player = bots;
        if position.seat() == Seat::Player1 {
            positions.push(position);
            player = if dice.fraction() < 0.25 { Bot::Random } else { Bot::Expert };
        }
        game.apply(game.consult(&mut *roster::table_strategy(player)).unwrap()).unwrap();
    }
    positions
}

/// What `text` compares the best move with: another move that the text names, or else playing the best move to win.
fn alternative_in(text: &str, analysis: &Analysis) -> Alternative {
    let words = text.replace([',', ':', '.'], " ");
    for &rated in analysis.moves() {
        let noun =
            move_name(rated.choice()).replace("bet", "betting").replace("hit", "hitting").replace("hold", "holding");
        if words.contains(&format!(" {noun} ")) && rated.choice() != analysis.best().choice() {
            return rated.into();
        }
    }
    let (outlook, value) = analysis.playing_to_win();
    Alternative { choice: analysis.best().choice(), outlook, value }
}

#[test]
#[ignore = "slow: analyses over 2,000 positions"]
fn every_claim_of_every_sentence_is_true() {
    let reader = ClaimReader::new(CLAIMS.iter().map(|&(template, _)| template), &["and", "but"]);
    let mut positions = Vec::new();
    for bots in [Bot::Random, Bot::LowRisk, Bot::HighRisk] {
        for deal in 0..12 {
            positions.extend(sample_positions(deal, bots, 30));
        }
    }
    positions.extend(sample_positions(0, Bot::Expert, 15));
    assert!(positions.len() > 2000);
    positions.par_iter().for_each(|position| assert_claims_are_true(&reader, position));
    assert_eq!(reader.unused_templates(), [""; 0]);
}

/// Checks every claim in the hint for `position`, and in the reasons against a few of the other moves.
fn assert_claims_are_true(reader: &ClaimReader, position: &Position) {
    let analysis = analyze_until(position, &REVIEW_SHARES, |_| true);
    let other_moves = analysis.moves().iter().skip(1).step_by(33);
    let reasons = other_moves.map(|rated| reason_for(position, &analysis, rated.choice()));
    for text in hint(position, &analysis).lines().into_iter().chain(reasons) {
        let other = alternative_in(&text, &analysis);
        let is_true = |index: usize, parts| {
            let (_, check) = CLAIMS[index];
            check(&TableClaim { position, analysis: &analysis, other, parts })
        };
        if let Err(error) = reader.check(&text, is_true) {
            panic!("{error}\n{text}\n{position:?}");
        }
    }
}

/// The sentences are checked against the coach's outlook, so this test checks the outlook against the game.
#[test]
fn the_chances_behind_a_reason_are_those_of_rounds_played_on_the_engine() {
    let all = [Bot::Random, Bot::LowRisk, Bot::HighRisk].map(|bots| sample_positions(1, bots, 16)).concat();
    let with_hands: Vec<_> =
        all.into_iter().filter(|position| position.player_to_move().bet().is_some()).step_by(3).collect();
    assert!(with_hands.len() > 15);
    with_hands.par_iter().for_each(assert_outlook_of_holding_matches_play);
}

/// Holds in `position` in many rounds, and checks that five events happen as often as the coach's outlook says.
fn assert_outlook_of_holding_matches_play(position: &Position) {
    const ROUNDS: u32 = 10_000;
    let mut counts = [0.0; 5];
    for number in 0..ROUNDS {
        let mut game = Game::from_position(position, number.into());
        game.apply_without_events(Move::Hold).unwrap();
        roster::play_bots(&mut game, position.player(Seat::Bot1).strategy().unwrap());
        let [won, bot1_won, bot2_won] = Seat::ALL.map(|seat| f64::from(game.standing(seat).last_round() > 0));
        let was_hunted = f64::from(game.target() == Some(Seat::Player1));
        game.next_round().unwrap();
        let is_hunted_next = f64::from(game.target() == Some(Seat::Player1));
        let bot_is_hunted_next = f64::from(game.target() > Some(Seat::Player1));
        let events = [won, (bot1_won + bot2_won) / 2.0, was_hunted, is_hunted_next, bot_is_hunted_next];
        for (count, event) in counts.iter_mut().zip(events) {
            *count += event;
        }
    }
    let outlook = analyze(position).rating_of(Move::Hold).unwrap().outlook();
    let chances = [
        outlook.win_chance(),
        outlook.mean_rival_win_chance(),
        outlook.chance_of_being_target(),
        outlook.next_top_winner_chance(position, |seat| seat == Seat::Player1),
        outlook.next_top_winner_chance(position, |seat| seat != Seat::Player1),
    ];
    for (chance, count) in chances.iter().zip(counts) {
        assert!((chance - count / f64::from(ROUNDS)).abs() < 0.02, "{chances:?} against {counts:?} in {position:?}");
    }
}

/// The whole hint for the first seat, beside high-risk bots. A `bet` of 0 means that the player has not bet yet.
fn hint_for(net_wins: [i64; 3], bet: u8, cards: &str, unseen: Option<[u16; 10]>) -> String {
    let player = Player::new(None, net_wins[0], Bet::new(bet), Hand::new(&parse_cards(cards).unwrap()).unwrap());
    let bot = |net_wins| Player::new(Some(Bot::HighRisk), net_wins, None, Hand::default());
    let position = Position::new(Seat::Player1, [player, bot(net_wins[1]), bot(net_wins[2])], unseen).unwrap();
    hint(&position, &analyze(&position)).lines().join(" ")
}

#[test]
fn a_hint_to_lose_on_purpose_says_how_and_why() {
    for (cards, plan) in
        [("KH QH", "keep hitting until you bust"), ("5H 6H", "hold now"), ("", "bust, or hold on a poor hand")]
    {
        let hint = hint_for([2, 0, 0], u8::from(!cards.is_empty()), cards, None);
        assert!(hint.contains(&format!("Lose on purpose: {plan}.")), "{hint}");
        assert!(hint.contains("hunted next round"), "{hint}");
    }
    let far_behind = hint_for([-3, 1, 1], 1, "KH 5H", None);
    assert!(!far_behind.contains("your chance of being hunted"), "{far_behind}");
}

#[test]
fn a_tie_is_called_a_tie() {
    let hint = hint_for([0; 3], 100, "2H 2C", Some([10_000, 0, 0, 0, 0, 0, 0, 0, 0, 0]));
    assert!(hint.contains("0.0% by hitting, 0.0% by holding"), "{hint}");
    assert!(hint.ends_with("are worth the same."), "{hint}");
}

/// How the analysis that may stop early compares with the full analysis, for one move.
struct EarlyStop {
    changed_grade: bool,
    used_all_playouts: bool,
}

/// Compares the quick analyses of `position` with the full analysis. Panics if the cost of `played` is far off, or if
/// the hinted move is not good.
fn compare_with_full_analysis(position: &Position, played: Move) -> EarlyStop {
    let full = analyze(position);
    let early = analysis_to_grade(position, played);
    assert!((early.cost(played) - full.cost(played)).abs() < 6.0, "{played} in {position:?}");
    let hinted = analysis_to_hint(position).best().choice();
    assert!(Grade::of_chips(full.cost(hinted)).is_good(), "{position:?}");
    EarlyStop {
        changed_grade: Grade::of_chips(early.cost(played)) != Grade::of_chips(full.cost(played)),
        used_all_playouts: early == full,
    }
}

#[test]
#[ignore = "slow: runs the full analysis on every position of several games"]
fn stopping_early_seldom_changes_a_grade_and_keeps_costs_close() {
    let rounds = |bots: Bot| if bots.is_played_by_coach() { 8 } else { 20 };
    let positions: Vec<_> = Bot::ALL.iter().flat_map(|&bots| sample_positions(3, bots, rounds(bots))).collect();
    let compare = |(index, position): (usize, &Position)| {
        let moves = position.moves();
        compare_with_full_analysis(position, moves[index * 37 % moves.len()])
    };
    let results: Vec<_> = positions.par_iter().enumerate().map(compare).collect();
    let changed = results.iter().filter(|result| result.changed_grade).count() as f64 / results.len() as f64;
    let used_all = results.iter().filter(|result| result.used_all_playouts).count() as f64 / results.len() as f64;
    assert!(changed < 0.025, "{changed} changed");
    assert!(used_all > 0.0, "every analysis stopped early");
    assert!(used_all < 0.25, "{used_all} used all the playouts");
}
