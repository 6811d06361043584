//! Reads the coach's sentences back, and checks each claim against the position and the analysis.

use rayon::prelude::*;
use regex_lite::Captures;

use super::*;
use crate::cards::{DealNumber, Dice, Hand, parse_cards};
use crate::coach::table::{Outlook, RatedMove, analyze, analyze_until};
use crate::learning::advice::claims::{Reader, shows};
use crate::roster;
use crate::table::{Bet, Bot, Game, Player};

struct Claim<'a> {
    position: &'a Position,
    analysis: &'a Analysis,
    /// What the best move is being compared with, and its value.
    other: (Outlook, f64, Move),
    parts: Captures<'a>,
}

impl Claim<'_> {
    fn says(&self, part: &str, figure: f64) -> bool {
        shows(&self.parts[part], figure)
    }

    fn best(&self) -> (Outlook, f64, Move) {
        let best = self.analysis.best();
        (best.outlook(), best.value(), best.choice())
    }

    fn net_wins(&self, seat: Seat) -> i64 {
        self.position.player(seat).net_wins()
    }

    fn now(&self, (outlook, _, choice): (Outlook, f64, Move)) -> f64 {
        let bet = if let Move::Bet(bet) = choice { bet } else { self.position.player(Seat::Player1).bet().unwrap() };
        f64::from(bet.chips()) * (outlook.win() - (1.0 - outlook.win()))
    }

    /// What the best move gains on the other, in this round and in later ones.
    fn gains(&self) -> [f64; 2] {
        let now = self.now(self.best()) - self.now(self.other);
        [now, self.best().1 - self.other.1 - now]
    }

    fn says_gain(&self, gain: f64) -> bool {
        self.says("n", gain.abs()) && (&self.parts["way"] == "more") == (gain > 0.0)
    }

    /// Whether `to` and `from` are this chance after the best move and after the other, and it moves as `sign` does.
    fn says_change(&self, sign: f64, chance: impl Fn(Outlook) -> f64) -> bool {
        let [to, from] = [self.best().0, self.other.0].map(chance);
        self.says("to", 100.0 * to) && self.says("from", 100.0 * from) && sign * (to - from) > 0.01
    }

    fn win(&self, choice: Move) -> f64 {
        100.0 * self.analysis.rating_of(choice).unwrap().win().unwrap()
    }

    fn seat(&self) -> Seat {
        Seat::ALL.into_iter().find(|seat| seat.to_string() == self.parts["who"]).unwrap_or(Seat::Player1)
    }
}

type Check = fn(&Claim<'_>) -> bool;

const CLAIMS: &[(&str, Check)] = &[
    (r"Best: (?<move>hit|hold|bet \d+)", |c| c.parts["move"] == name(c.best().2)),
    (r"Chance of winning(?<exact> \(exact\))?: (about )?<hit>% by hitting, (about )?<hold>% by holding", |c| {
        c.says("hit", c.win(Move::Hit))
            && c.says("hold", c.win(Move::Hold))
            && c.parts.name("exact").is_some() == c.analysis.is_exact()
    }),
    (r"If you then play to win, your chance is (about )?<n>%", |c| c.says("n", 100.0 * c.analysis.best_chance())),
    (r"The dealer hunts (?<who>\w+), as top winner", |c| {
        c.net_wins(c.seat()) >= 2 && Seat::ALL.iter().all(|&seat| c.net_wins(seat) <= c.net_wins(c.seat()))
    }),
    (r"The dealer should hunt (?<who>\w+), as highest bidder", |c| {
        c.position.top_winner().is_none() && c.analysis.target_chances()[c.seat().index()] > 0.99
    }),
    (r"Chance of being hunted, as highest bidder:", |c| c.position.top_winner().is_none()),
    (r"[:,] (?<who>you|Bot1|Bot2) <n>%", |c| c.says("n", 100.0 * c.analysis.target_chances()[c.seat().index()])),
    (r"These bots see your hand first, and may outbid you", |c| {
        c.position.top_winner().is_none() && c.position.player(Seat::Bot1).strategy() == Some(Bot::Expert)
    }),
    (r"Lose on purpose", |c| c.best().0.win() < c.analysis.best_chance() / 2.0 + 0.001),
    (r"hold now", |c| c.best().2 == Move::Hold),
    (r"keep hitting until you bust", |c| c.best().2 != Move::Hold && c.best().0.holds < 0.02),
    (r"bust, or hold on a poor hand", |c| c.best().2 != Move::Hold && c.best().0.holds_good_hand < 0.02),
    (r"That gives up <now> chips now and gains <later> later", |c| {
        c.says("now", -c.gains()[0]) && c.says("later", c.gains()[1]) && c.gains()[1] + c.gains()[0] > -0.01
    }),
    (r"(?<move>Hitting|Holding|Betting \d+) earns", |c| {
        c.parts["move"].to_lowercase().replace("tting", "t").replace("ing", "") == name(c.best().2)
    }),
    (r"<n>( chips)? (?<way>more|less) this round than (hitting|holding|betting \d+)", |c| c.says_gain(c.gains()[0])),
    (r"<n>( chips)? (?<way>more|less) (later|in later rounds than (hitting|holding|betting \d+))", |c| {
        c.says_gain(c.gains()[1])
    }),
    (r"(Hitting|Holding|Betting \d+) and (hitting|holding|betting \d+) are worth the same", |c| {
        c.best().1 - c.other.1 < 0.05
    }),
    (r"The odds are against you, so risk as little as you can", |c| {
        c.best().2 == Move::Bet(Bet::MIN) && c.best().0.win() < 0.5
    }),
    (r"The odds are with you, so bet all that you can", |c| {
        c.best().2 == Move::Bet(Bet::MAX) && c.best().0.win() > 0.5
    }),
    (r"It earns <n> chips this round", |c| c.says("n", c.now(c.best()))),
    (r"It gets you hunted <to>% of the time, not <from>%", |c| {
        c.position.top_winner().is_none() && c.says_change(-1.0, |outlook| outlook.hunted())
    }),
    (r"your chance of being hunted next round as top winner is <to>%, not <from>%", |c| {
        c.net_wins(Seat::Player1) >= 1
            && c.says_change(-1.0, |outlook| outlook.top_winner_next(c.position, |seat| seat == Seat::Player1))
    }),
    (r"a bot's chance of being hunted next round as top winner is <to>%, not <from>%", |c| {
        c.net_wins(Seat::Bot1).max(c.net_wins(Seat::Bot2)) >= 1
            && c.says_change(1.0, |outlook| outlook.top_winner_next(c.position, |seat| seat != Seat::Player1))
    }),
    (r"the dealer hunts you until your net wins come down", |c| {
        c.position.top_winner() == Some(Seat::Player1) && c.best().0.win() < c.other.0.win()
    }),
    (r"with fewer net wins, you can win more often before the dealer hunts you", |c| {
        c.best().0.win() < c.other.0.win()
            && c.analysis.cost_of_winning() > 0.0
            && c.position.top_winner() != Some(Seat::Player1)
    }),
    (r"the bots' chance of winning is <to>%, not <from>%, and their net wins draw the dealer", |c| {
        c.says_change(1.0, |outlook| outlook.rivals_win())
    }),
];

/// The first seat's positions in a game where the expert makes most of its moves.
fn positions(deal: u32, bots: Bot, rounds: u64) -> Vec<Position> {
    let mut game = Game::new(&DealNumber::from(deal).into(), [None, Some(bots), Some(bots)]);
    let (mut dice, mut positions) = (Dice::from_seed(deal.into()), Vec::new());
    while game.round() <= rounds {
        let Some(position) = game.position() else {
            game.next_round().unwrap();
            continue;
        };
        let is_mine = position.seat() == Seat::Player1;
        let player = if !is_mine {
            bots
        } else if dice.fraction() < 0.25 {
            Bot::Random
        } else {
            Bot::Expert
        };
        positions.extend(is_mine.then_some(position));
        game.apply(game.consult(&mut *roster::table_strategy(player)).unwrap()).unwrap();
    }
    positions
}

/// What `text` compares the best move with.
fn compared_in(text: &str, analysis: &Analysis) -> (Outlook, f64, Move) {
    let names_it = |rated: &&RatedMove| {
        let doing = name(rated.choice()).replace("bet", "betting").replace("hit", "hitting").replace("hold", "holding");
        text.replace([',', ':', '.'], " ").contains(&format!(" {doing} ")) && rated.choice() != analysis.best().choice()
    };
    let (outlook, value) = analysis.playing_to_win();
    let named = analysis.moves().iter().find(names_it);
    named.map_or((outlook, value, analysis.best().choice()), |rated| (rated.outlook(), rated.value(), rated.choice()))
}

#[test]
fn every_claim_of_every_sentence_is_true() {
    let reader = Reader::new(CLAIMS.iter().map(|claim| claim.0), "and but");
    let games =
        [Bot::Random, Bot::LowRisk, Bot::HighRisk].into_iter().flat_map(|bots| (0..12).map(move |deal| (deal, bots)));
    let all: Vec<_> = games.flat_map(|(deal, bots)| positions(deal, bots, 30)).collect();
    let all = [all, positions(0, Bot::Expert, 15)].concat();
    assert!(all.len() > 2000);
    all.par_iter().for_each(|position| {
        let analysis = analyze_until(position, &REVIEW_SHARES, |_| true);
        let others =
            analysis.moves().iter().skip(1).step_by(33).map(|rated| reason_for(position, &analysis, rated.choice()));
        for text in hint(position, &analysis).lines().into_iter().chain(others) {
            let other = compared_in(&text, &analysis);
            let check = |kind: usize, parts| CLAIMS[kind].1(&Claim { position, analysis: &analysis, other, parts });
            reader.check(&text, check).unwrap_or_else(|fault| panic!("{fault}\n{text}\n{position:?}"));
        }
    });
    assert_eq!(reader.never_met(), [""; 0]);
}

/// The test above shows that the sentences match the outlook. This one, that the outlook matches the game.
#[test]
fn the_chances_behind_a_reason_are_those_of_rounds_played_on_the_engine() {
    const ROUNDS: u32 = 10_000;
    let all = [Bot::Random, Bot::LowRisk, Bot::HighRisk].map(|bots| positions(1, bots, 16)).concat();
    let with_hands: Vec<_> = all.into_iter().filter(|position| position.mover().bet().is_some()).step_by(3).collect();
    assert!(with_hands.len() > 15);
    with_hands.par_iter().for_each(|position| {
        let mut counts = [0.0; 5];
        for number in 0..ROUNDS {
            let mut game = Game::from_position(position, number.into());
            game.apply_without_events(Move::Hold).unwrap();
            roster::play_bots(&mut game, position.player(Seat::Bot1).strategy().unwrap());
            let [mine, first, second] = Seat::ALL.map(|seat| f64::from(game.standing(seat).last_round() > 0));
            let was_hunted = game.target() == Some(Seat::Player1);
            game.next_round().unwrap();
            let next = [game.target() == Some(Seat::Player1), game.target() > Some(Seat::Player1)].map(f64::from);
            let seen = [mine, (first + second) / 2.0, was_hunted.into(), next[0], next[1]];
            counts.iter_mut().zip(seen).for_each(|(count, seen)| *count += seen);
        }
        let outlook = analyze(position).rating_of(Move::Hold).unwrap().outlook();
        let next = |is_me: bool| outlook.top_winner_next(position, |seat| (seat == Seat::Player1) == is_me);
        let said = [outlook.win(), outlook.rivals_win(), outlook.hunted(), next(true), next(false)];
        let is_close = said.iter().zip(counts).all(|(said, count)| (said - count / f64::from(ROUNDS)).abs() < 0.02);
        assert!(is_close, "{said:?} against {counts:?} in {position:?}");
    });
}

fn hint_for(net_wins: [i64; 3], bet: u8, cards: &str, unseen: Option<[u16; 10]>) -> String {
    let me = Player::new(None, net_wins[0], Bet::new(bet), Hand::new(&parse_cards(cards).unwrap()).unwrap());
    let bot = |net_wins| Player::new(Some(Bot::HighRisk), net_wins, None, Hand::default());
    let position = Position::new(Seat::Player1, [me, bot(net_wins[1]), bot(net_wins[2])], unseen).unwrap();
    hint(&position, &analyze(&position)).lines().join(" ")
}

#[test]
fn a_thrown_round_gets_its_whole_plan_and_its_real_aim() {
    for (cards, plan) in
        [("KH QH", "keep hitting until you bust"), ("5H 6H", "hold now"), ("", "bust, or hold on a poor hand")]
    {
        let hint = hint_for([2, 0, 0], u8::from(!cards.is_empty()), cards, None);
        assert!(hint.contains(&format!("Lose on purpose: {plan}.")) && hint.contains("hunted next round"), "{hint}");
    }
    let far_behind = hint_for([-3, 1, 1], 1, "KH 5H", None);
    assert!(!far_behind.contains("your chance of being hunted"), "{far_behind}");
}

#[test]
fn a_tie_is_called_a_tie() {
    let hint = hint_for([0; 3], 100, "2H 2C", Some([10_000, 0, 0, 0, 0, 0, 0, 0, 0, 0]));
    assert!(hint.contains("0.0% by hitting, 0.0% by holding") && hint.ends_with("are worth the same."), "{hint}");
}

#[test]
#[ignore = "slow"]
fn stopping_early_seldom_changes_a_grade_and_keeps_costs_close() {
    let rounds = |bots: Bot| if bots.has_habit() { 20 } else { 8 };
    let all: Vec<_> = Bot::ALL.iter().flat_map(|&bots| positions(3, bots, rounds(bots))).collect();
    let compare = |(index, position): (usize, &Position)| {
        let (moves, full) = (position.moves(), analyze(position));
        let played = moves[index * 37 % moves.len()];
        let early = analysis_to_grade(position, played);
        assert!((early.cost(played) - full.cost(played)).abs() < 6.0, "{played} in {position:?}");
        let hinted = analysis_to_hint(position).best().choice();
        assert!(Grade::of_chips(full.cost(hinted)).is_good(), "{position:?}");
        (Grade::of_chips(early.cost(played)) != Grade::of_chips(full.cost(played)), early == full)
    };
    let (changed, went_on): (Vec<_>, Vec<_>) = all.par_iter().enumerate().map(compare).unzip();
    let share = |flags: Vec<bool>| flags.iter().filter(|&&flag| flag).count() as f64 / all.len() as f64;
    let (changed, went_on) = (share(changed), share(went_on));
    assert!(changed < 0.025 && 0.0 < went_on && went_on < 0.25, "{changed} changed, {went_on} went on");
}
