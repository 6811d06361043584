//! Reads the coach's sentences back, and checks each claim against the board and the forecasts.

use regex_lite::{Captures, Regex};

use super::*;
use crate::cards::{Card, Deal, DealNumber, Dice, Hand, parse_cards};
use crate::coach::solitaire::quick_analysis;
use crate::lab;
use crate::learning::advice::claims::{Reader, shows};
use crate::solitaire::{Board, Game, Line, LineScore};
use crate::wording::{a_card, line_total, rank_name};

/// A sentence's claim, with the move that the reason is for and the spot that the sentence is about.
struct Claim<'a> {
    advice: &'a Advice,
    played: Spot,
    spot: Spot,
    parts: Captures<'a>,
}

impl Claim<'_> {
    fn line(&self) -> Line {
        Line::ALL.into_iter().find(|line| line.to_string().eq_ignore_ascii_case(&self.parts["line"])).unwrap()
    }

    fn says(&self, part: &str, figure: impl Into<f64>) -> bool {
        shows(&self.parts[part], figure.into())
    }

    fn before(&self) -> LineScore {
        self.advice.position.board().line(self.line())
    }

    /// The hand must be one that the card goes into.
    fn after(&self) -> LineScore {
        assert!(self.spot.lines().unwrap().contains(&self.line()));
        self.advice.position.after(self.spot).unwrap().line(self.line())
    }

    fn names_total(&self) -> bool {
        self.parts["total"] == line_total(&self.after())
    }

    fn unseen(&self) -> Vec<Card> {
        let board: Board = self.advice.position.after(self.spot).unwrap();
        Card::all()
            .filter(|&card| Spot::grid().chain(Spot::discards()).all(|spot| board.card(spot) != Some(card)))
            .collect()
    }

    fn with(hand: &LineScore, more: &[Card]) -> Hand {
        Hand::new(&[hand.hand().cards(), more].concat()).unwrap()
    }

    /// The unseen cards are in rising order.
    fn is_lost(&self, hand: LineScore) -> bool {
        Self::with(&hand, &self.unseen()[..hand.free()]).is_bust()
    }

    fn can_make_blackjack(&self, hand: LineScore) -> bool {
        let unseen = self.unseen();
        let mut pairs = unseen.iter().flat_map(|&first| unseen.iter().map(move |&second| [first, second]));
        hand.line().len() == 2 && pairs.any(|pair| Self::with(&hand, &pair[..hand.free()]).is_blackjack())
    }

    /// How many unseen cards would finish the hand as `wanted`.
    fn outs(&self, wanted: impl Fn(Hand) -> bool) -> u32 {
        assert!(self.after().free() == 1 && self.says("unseen", self.unseen().len() as u32));
        self.unseen().into_iter().filter(|&card| wanted(Self::with(&self.after(), &[card]))).count() as u32
    }

    fn forecast(&self, spot: Spot) -> f64 {
        self.advice.hands(spot)[self.line().index()]
    }

    fn baseline(&self) -> f64 {
        self.advice.baseline().hands[self.line().index()]
    }

    fn falls(&self) -> bool {
        let (best, played) = (self.forecast(self.advice.best()), self.forecast(self.played));
        self.says("from", best) && self.says("to", played) && self.parts["from"] != self.parts["to"] && best > played
    }

    fn loses_most(&self) -> bool {
        let [best, played] = [self.advice.best(), self.played].map(|spot| self.advice.hands(spot));
        (0..9).all(|line| best[line] - played[line] <= self.forecast(self.advice.best()) - self.forecast(self.played))
    }

    fn discard_worth(&self) -> f64 {
        self.advice.harm(self.advice.position.board().free_discard().unwrap())
    }

    fn best_on_grid(&self) -> Spot {
        self.advice.analysis.moves().iter().map(|rated| rated.spot()).find(|spot| !spot.is_discard()).unwrap()
    }
}

type Check = fn(&Claim<'_>) -> bool;

/// Each kind of claim.
const CLAIMS: &[(&str, Check)] = &[
    (r"(?i)spot \d+", |c| c.advice.position.after(c.spot).is_ok()),
    (r"^(An? \w+) on", |c| c.parts[1].eq_ignore_ascii_case(&a_card(c.advice.position.card()))),
    (r"this (\w+)", |c| c.parts[1] == *rank_name(c.advice.position.card())),
    (r"<line>[^:]*: (without it, )?<from> points become <to>", |c| c.falls()),
    (r"uses <line>, which is lost anyway, as a dump", |c| c.is_lost(c.before()) && c.is_lost(c.after())),
    (r"<line> is lost anyway, so it can take this", |c| {
        c.is_lost(c.before()) && c.advice.best().lines().unwrap().contains(&c.line())
    }),
    (r"ends <line>'s chance of a blackjack", |c| c.can_make_blackjack(c.before()) && !c.can_make_blackjack(c.after())),
    (r"busts <line> on <n>", |c| c.after().hand().is_bust() && c.says("n", c.after().hand().total())),
    (r"dooms <line>, which is on <total> with <n> spots? still to fill", |c| {
        c.names_total() && c.says("n", c.after().free() as u8) && c.is_lost(c.after()) && !c.is_lost(c.before())
    }),
    (r"gives up <line>, which was worth <n> points and (is bust|must now bust)", |c| {
        c.says("n", c.baseline())
            && c.is_lost(c.after())
            && c.parts[0].ends_with("is bust") == c.after().hand().is_bust()
    }),
    (r"makes a blackjack in <line>( for 10 points)?", |c| c.after().points() == 10),
    (r"finishes <line> on <total>( for <n> points?)?", |c| {
        c.names_total() && c.after().free() == 0 && (c.parts.name("n").is_none() || c.says("n", c.after().points()))
    }),
    (r"starts a blackjack in <line>, which <n> of the <unseen> unseen cards completes?", |c| {
        c.says("n", c.outs(|hand| hand.is_blackjack())) && !c.says("n", 0)
    }),
    (
        r"leaves <line> on <total>, where <n> of the <unseen> unseen cards makes? <goal>( and none more)?(,? and <busts> busts? it)?",
        |c| {
            let goal: u8 = c.parts["goal"].parse().unwrap();
            c.names_total()
                && c.says("n", c.outs(|hand| hand.total() == goal))
                && c.outs(|hand| !hand.is_bust() && hand.total() > goal) == 0
                && (c.parts.name("busts").is_none() || c.says("busts", c.outs(|hand| hand.is_bust())))
        },
    ),
    (r"leaves <line> on <total> with <n> spots to fill", |c| c.names_total() && c.says("n", c.after().free() as u8)),
    (r"leaves <line> on <total>, to make <goal> from <n> more cards", |c| {
        c.names_total() && c.says("goal", 21 - c.after().hand().total()) && c.says("n", c.after().free() as u8)
    }),
    (r"keeps <line> at <n> points", |c| {
        c.says("n", c.forecast(c.spot)) && (c.forecast(c.spot) - c.baseline()).abs() < 0.1
    }),
    (r"(lifts|lowers) <line> from <from> points to <to>", |c| {
        c.says("from", c.baseline())
            && c.says("to", c.forecast(c.spot))
            && c.parts[0].starts_with("lifts") == (c.forecast(c.spot) > c.baseline())
    }),
    (r"<line> from [\d.]+ points to [\d.]+ \(<goal> to go in <n> cards\)", |c| {
        c.says("goal", 21 - c.after().hand().total()) && c.says("n", c.after().free() as u8)
    }),
    (r"<line> from [\d.]+ points to [\d.]+ \(its ace can count 1 or 11\)", |c| c.after().hand().is_soft()),
    (r"and spare a live hand", |c| {
        let hands = c.played.lines().unwrap().map(|line| c.advice.position.after(c.played).unwrap().line(line));
        hands.iter().any(|hand| hand.points() > 0 || !c.is_lost(c.advice.position.board().line(hand.line())))
    }),
    (r"<line> (needs|has more use for) this", |c| c.advice.best().lines().unwrap().contains(&c.line())),
    (r"A discard is worth <n> points here", |c| c.says("n", c.discard_worth()) && c.discard_worth() >= 0.0),
    (r"would cost (only )?<n> on its best spot", |c| c.says("n", c.advice.harm(c.best_on_grid()))),
    (r"would do no harm on its best spot", |c| c.advice.harm(c.best_on_grid()) < 0.05),
    (r"In all that costs <from>, and a discard only <to>", |c| {
        c.advice.best().is_discard() && c.says("from", c.advice.harm(c.played)) && c.says("to", c.discard_worth())
    }),
    (r"The hand that pays most for (spot \d+|the discard) is <line>", |c| c.loses_most()),
    (r"The cost is spread thin: no hand loses more than <line>, with <n>", |c| {
        let fall = c.forecast(c.advice.best()) - c.forecast(c.played);
        c.loses_most() && c.says("n", fall) && fall < c.advice.cost(c.played) / 2.0
    }),
];

/// Positions of games with this share of random moves. The network alone judges them, to keep the tests quick.
fn positions(games: u32, random_share: f64) -> Vec<Advice> {
    let (mut dice, mut all) = (Dice::from_seed(1), Vec::new());
    for deal in 0..games {
        let mut game = Game::from(DealNumber::from(deal));
        while let Some(position) = game.position() {
            let noise = if dice.fraction() < random_share { 100.0 } else { 0.0 };
            game.apply(lab::noisy_move(&position, noise, &mut dice)).unwrap();
            let is_late = position.moves().count() < 5;
            all.push(if is_late {
                Advice::of(position)
            } else {
                Advice::from_analysis(position, quick_analysis(&position))
            });
        }
    }
    all
}

#[test]
fn every_claim_of_every_reason_is_true() {
    let reader = Reader::new(CLAIMS.iter().map(|claim| claim.0), "on it and also");
    let names_spot = Regex::new(r"(?i)spot (\d+)").unwrap();
    for advice in positions(40, 0.3) {
        for played in advice.position.moves() {
            let reason = advice.reason(played);
            for sentence in reason.split(". ") {
                let spot = names_spot.captures(sentence).map_or(played, |parts| parts[1].parse().unwrap());
                assert!(spot == played || (spot == advice.best() && sentence.starts_with("On spot")), "{reason}");
                let check = |kind: usize, parts| CLAIMS[kind].1(&Claim { advice: &advice, played, spot, parts });
                reader
                    .check(sentence, check)
                    .unwrap_or_else(|fault| panic!("{fault}\n{reason}\n{:?}", advice.position));
            }
            let dooms = |line| {
                !advice.position.board().is_doomed(line) && advice.position.after(played).unwrap().is_doomed(line)
            };
            for line in played.lines().into_iter().flatten().filter(|&line| dooms(line)) {
                assert!(
                    ["dooms", "gives up"].iter().any(|verb| reason.contains(&format!("{verb} {line}"))),
                    "{reason}"
                );
            }
            if !advice.grade(played).is_good() {
                for lost in
                    effect::Effect::of(&advice.position, advice.best()).iter().filter(|effect| effect.loses_hand())
                {
                    assert!(
                        reason.contains(&format!("gives up {}", lost.line())),
                        "the best move's loss is told: {reason}"
                    );
                }
            }
            let gives_away =
                |objection: String| names_spot.captures_iter(&objection).any(|parts| parts[1] != played.to_string());
            assert!(!advice.objection(played).is_some_and(gives_away), "{reason}");
        }
    }
    assert_eq!(reader.never_met(), [""; 0]);
}

#[test]
fn forecasts_add_up_and_keep_to_what_a_hand_can_score() {
    for advice in positions(25, 0.5) {
        for spot in advice.position.moves() {
            let (hands, board) = (advice.hands(spot), advice.position.after(spot).unwrap());
            assert!((hands.iter().sum::<f64>() - advice.value(spot)).abs() < 1e-6, "{spot} in {:?}", advice.position);
            for (line, points) in Line::ALL.into_iter().zip(hands) {
                let is_settled =
                    board.line(line).free() == 0 || board.is_doomed(line) || board.line(line).hand().is_bust();
                assert!(!is_settled || points == f64::from(board.line(line).points()));
                assert!((0.0..=if line.len() == 2 { 10.0 } else { 7.0 }).contains(&points), "{points}");
            }
        }
    }
}

#[test]
fn forecasts_of_the_best_move_and_the_worst_agree_with_playouts() {
    const PLAYOUTS: u32 = 1000;
    let errors_after = |advice: &Advice, spot| {
        let mut sums = [0.0; 9];
        for shuffle in 0..PLAYOUTS {
            let mut game = Game::from_position(&advice.position, shuffle.into());
            game.apply(spot).unwrap();
            game.play_out(&mut crate::coach::solitaire::Fast).unwrap();
            Line::ALL.iter().for_each(|&line| sums[line.index()] += f64::from(game.board().line(line).points()));
        }
        // A finished hand needs no forecast, and would flatter the mean.
        let open = Line::ALL.into_iter().filter(|&line| advice.position.after(spot).unwrap().line(line).free() > 0);
        open.map(|line| (advice.hands(spot)[line.index()] - sums[line.index()] / f64::from(PLAYOUTS)).abs())
            .collect::<Vec<_>>()
    };
    let sample: Vec<_> = positions(8, 0.3).into_iter().step_by(11).collect();
    let worst = |advice: &Advice| advice.analysis.moves().last().unwrap().spot();
    for choose in [Advice::best, worst] {
        let errors: Vec<f64> = sample.iter().flat_map(|advice| errors_after(advice, choose(advice))).collect();
        assert!(errors.iter().sum::<f64>() / (errors.len() as f64) < 0.25, "{errors:?}");
    }
}

#[test]
fn nine_in_ten_mistakes_of_weak_players_have_a_name() {
    let players: [fn(&Position, &mut Dice) -> Spot; 2] = [lab::greedy_move, |at, dice| lab::noisy_move(at, 3.0, dice)];
    let (all, mut dice) = (positions(60, 0.1), Dice::from_seed(2));
    for player in players {
        let moves = all.iter().map(|advice| (advice, player(&advice.position, &mut dice)));
        let mistakes = moves.filter(|(advice, spot)| advice.grade(*spot) >= Grade::Mistake);
        let patterns: Vec<_> = mistakes.map(|(advice, spot)| advice.pattern(spot)).collect();
        assert!(patterns.len() > 50 && 10 * patterns.iter().flatten().count() >= 9 * patterns.len(), "{patterns:?}");
    }
}

#[test]
fn plain_cases_get_their_pattern() {
    for (cards, earlier, played, pattern) in [
        ("2C", &[][..], 1, Pattern::OuterSpot),
        ("5C", &[], 17, Pattern::WastedDiscard),
        ("9H 7D 5C", &[11, 12], 9, Pattern::NeededCard),
        ("9H 7D KC", &[11, 12], 13, Pattern::DoomedHand),
        ("AH 2D 3S", &[11, 12], 13, Pattern::LowHand),
        ("9H 2C 8D", &[2, 3], 7, Pattern::NoRoom),
        ("KC QH 9C 3D 6C 2H KD", &[1, 5, 2, 8, 12, 15], 17, Pattern::UnusedDump),
        ("10S 2D QS KC 4H 5S 10H", &[6, 7, 5, 14, 3, 12], 13, Pattern::MissedDiscard),
    ] {
        let mut game = Game::new(&Deal::stacked(0.into(), parse_cards(cards).unwrap()).unwrap()).unwrap();
        earlier.iter().for_each(|&number| game.apply(Spot::new(number).unwrap()).unwrap());
        assert_eq!(Advice::of(game.position().unwrap()).pattern(Spot::new(played).unwrap()), Some(pattern), "{cards}");
    }
}

#[test]
fn a_hand_that_has_a_twin_is_not_said_to_need_the_card() {
    let mut game = Game::new(&Deal::stacked(0.into(), parse_cards("KH AS 3D 7H").unwrap()).unwrap()).unwrap();
    [1, 6, 17].into_iter().for_each(|number| game.apply(Spot::new(number).unwrap()).unwrap());
    let objection = Advice::of(game.position().unwrap()).objection(Spot::new(3).unwrap()).unwrap();
    let names_a_column = regex_lite::Regex::new(r"Column \d (needs|has more use for)").unwrap().is_match(&objection);
    assert!(objection.to_lowercase().contains("row ") && !names_a_column, "{objection}");
}
