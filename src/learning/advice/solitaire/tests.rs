//! Reads the coach's sentences back, and checks each claim against the board and the forecasts.

use regex_lite::{Captures, Regex};

use super::effect::HandEffect;
use super::*;
use crate::cards::{Card, Deal, DealNumber, Dice, Hand, parse_cards};
use crate::coach::solitaire::{Fast, quick_analysis};
use crate::lab;
use crate::learning::advice::claims::{ClaimReader, is_rounding_of};
use crate::solitaire::{Game, Line, LineScore};
use crate::wording::{line_total, rank_name, rank_with_article};

/// One claim in a sentence of the coach, with everything that is needed to check it.
struct SolitaireClaim<'a> {
    advice: &'a Advice,
    /// The move that the whole reason is for.
    played: Spot,
    /// The move that the claim's sentence is about: the played move or the best move.
    spot: Spot,
    /// The parts of the claim that its template captured.
    parts: Captures<'a>,
}

impl SolitaireClaim<'_> {
    /// The row or column that the claim names.
    fn line(&self) -> Line {
        Line::ALL.into_iter().find(|line| line.to_string().eq_ignore_ascii_case(&self.parts["line"])).unwrap()
    }

    /// Whether the captured `part` of the claim is `number`, apart from rounding.
    fn says(&self, part: &str, number: impl Into<f64>) -> bool {
        is_rounding_of(&self.parts[part], number.into())
    }

    /// The named hand before the move.
    fn before(&self) -> LineScore {
        self.advice.position.board().line(self.line())
    }

    /// The named hand after the move. Panics unless the card goes into that hand.
    fn after(&self) -> LineScore {
        assert!(self.spot.lines().unwrap().contains(&self.line()));
        self.advice.position.after(self.spot).unwrap().line(self.line())
    }

    /// Whether the claim gives the total that the named hand has after the move.
    fn has_right_total(&self) -> bool {
        self.parts["total"] == line_total(&self.after())
    }

    /// The cards that are not on the board after the move, from the lowest value up.
    fn unseen(&self) -> Vec<Card> {
        let board = self.advice.position.after(self.spot).unwrap();
        Card::all()
            .filter(|&card| Spot::grid().chain(Spot::discards()).all(|spot| board.card(spot) != Some(card)))
            .collect()
    }

    /// Whether `hand` goes bust even when it is filled with the lowest unseen cards.
    fn is_lost(&self, hand: LineScore) -> bool {
        with_cards(&hand, &self.unseen()[..hand.free()]).is_bust()
    }

    /// Whether `hand` is an outer column that is a blackjack, or that unseen cards can make into one.
    fn can_make_blackjack(&self, hand: LineScore) -> bool {
        let unseen = self.unseen();
        let mut pairs = unseen.iter().flat_map(|&first| unseen.iter().map(move |&second| [first, second]));
        hand.line().len() == 2 && pairs.any(|pair| with_cards(&hand, &pair[..hand.free()]).is_blackjack())
    }

    /// How many unseen cards would finish the named hand in a way that `is_wanted` accepts. Panics unless the hand has
    /// one free spot, and the claim gives the right number of unseen cards.
    fn count_finishing_cards(&self, is_wanted: impl Fn(Hand) -> bool) -> u32 {
        assert_eq!(self.after().free(), 1);
        assert!(self.says("unseen", self.unseen().len() as u32));
        self.unseen().into_iter().filter(|&card| is_wanted(with_cards(&self.after(), &[card]))).count() as u32
    }

    /// The points that the named hand can expect after playing on `spot`.
    fn forecast(&self, spot: Spot) -> f64 {
        self.advice.hand_forecasts(spot)[self.line().index()]
    }

    /// The points that the named hand could expect if the card were put aside for free.
    fn baseline(&self) -> f64 {
        self.advice.baseline().hands[self.line().index()]
    }

    /// Whether the claim rightly says that the named hand expects fewer points after the played move than
    /// after the best.
    fn has_right_fall(&self) -> bool {
        let best = self.forecast(self.advice.best());
        let played = self.forecast(self.played);
        self.says("from", best) && self.says("to", played) && self.parts["from"] != self.parts["to"] && best > played
    }

    /// Whether no hand loses more by the played move than the named hand does.
    fn loses_most(&self) -> bool {
        let best = self.advice.hand_forecasts(self.advice.best());
        let played = self.advice.hand_forecasts(self.played);
        let named_loss = self.forecast(self.advice.best()) - self.forecast(self.played);
        (0..9).all(|line| best[line] - played[line] <= named_loss)
    }

    /// The points that a discard is worth in the claim's position.
    fn discard_worth(&self) -> f64 {
        self.advice.harm(self.advice.position.board().free_discard().unwrap())
    }

    /// The best move that is not a discard.
    fn best_on_grid(&self) -> Spot {
        self.advice.analysis.moves().iter().map(|rated| rated.spot()).find(|spot| !spot.is_discard()).unwrap()
    }
}

/// The cards of `hand` together with `more` cards.
fn with_cards(hand: &LineScore, more: &[Card]) -> Hand {
    Hand::new(&[hand.hand().cards(), more].concat()).unwrap()
}

/// Returns whether a claim is true.
type Check = fn(&SolitaireClaim<'_>) -> bool;

/// The template of each kind of claim, with its check.
const CLAIMS: &[(&str, Check)] = &[
    (r"(?i)spot \d+", |claim| claim.advice.position.after(claim.spot).is_ok()),
    (r"^(An? \w+) on", |claim| claim.parts[1].eq_ignore_ascii_case(&rank_with_article(claim.advice.position.card()))),
    (r"this (\w+)", |claim| claim.parts[1] == *rank_name(claim.advice.position.card())),
    (r"<line>[^:]*: (without it, )?<from> points become <to>", |claim| claim.has_right_fall()),
    (r"uses <line>, which is lost anyway, as a dump", |claim| {
        claim.is_lost(claim.before()) && claim.is_lost(claim.after())
    }),
    (r"<line> is lost anyway, so it can take this", |claim| {
        claim.is_lost(claim.before()) && claim.advice.best().lines().unwrap().contains(&claim.line())
    }),
    (r"ends <line>'s chance of a blackjack", |claim| {
        claim.can_make_blackjack(claim.before()) && !claim.can_make_blackjack(claim.after())
    }),
    (r"busts <line> on <n>", |claim| claim.after().hand().is_bust() && claim.says("n", claim.after().hand().total())),
    (r"dooms <line>, which is on <total> with <n> spots? still to fill", |claim| {
        claim.has_right_total()
            && claim.says("n", claim.after().free() as u8)
            && claim.is_lost(claim.after())
            && !claim.is_lost(claim.before())
    }),
    (r"gives up <line>, which was worth <n> points and (is bust|must now bust)", |claim| {
        claim.says("n", claim.baseline())
            && claim.is_lost(claim.after())
            && claim.parts[0].ends_with("is bust") == claim.after().hand().is_bust()
    }),
    (r"makes a blackjack in <line>( for 10 points)?", |claim| claim.after().points() == 10),
    (r"finishes <line> on <total>( for <n> points?)?", |claim| {
        claim.has_right_total()
            && claim.after().free() == 0
            && (claim.parts.name("n").is_none() || claim.says("n", claim.after().points()))
    }),
    (r"starts a blackjack in <line>, which <n> of the <unseen> unseen cards completes?", |claim| {
        claim.says("n", claim.count_finishing_cards(|hand| hand.is_blackjack())) && !claim.says("n", 0)
    }),
    (
        r"leaves <line> on <total>, where <n> of the <unseen> unseen cards makes? <goal>( and none more)?(,? and <busts> busts? it)?",
        |claim| {
            let goal: u8 = claim.parts["goal"].parse().unwrap();
            claim.has_right_total()
                && claim.says("n", claim.count_finishing_cards(|hand| hand.total() == goal))
                && claim.count_finishing_cards(|hand| !hand.is_bust() && hand.total() > goal) == 0
                && (claim.parts.name("busts").is_none()
                    || claim.says("busts", claim.count_finishing_cards(|hand| hand.is_bust())))
        },
    ),
    (r"leaves <line> on <total> with <n> spots to fill", |claim| {
        claim.has_right_total() && claim.says("n", claim.after().free() as u8)
    }),
    (r"leaves <line> on <total>, to make <goal> from <n> more cards", |claim| {
        claim.has_right_total()
            && claim.says("goal", 21 - claim.after().hand().total())
            && claim.says("n", claim.after().free() as u8)
    }),
    (r"keeps <line> at <n> points", |claim| {
        claim.says("n", claim.forecast(claim.spot)) && (claim.forecast(claim.spot) - claim.baseline()).abs() < 0.1
    }),
    (r"(lifts|lowers) <line> from <from> points to <to>", |claim| {
        claim.says("from", claim.baseline())
            && claim.says("to", claim.forecast(claim.spot))
            && claim.parts[0].starts_with("lifts") == (claim.forecast(claim.spot) > claim.baseline())
    }),
    (r"<line> from [\d.]+ points to [\d.]+ \(<goal> to go in <n> cards\)", |claim| {
        claim.says("goal", 21 - claim.after().hand().total()) && claim.says("n", claim.after().free() as u8)
    }),
    (r"<line> from [\d.]+ points to [\d.]+ \(its ace can count 1 or 11\)", |claim| claim.after().hand().is_soft()),
    (r"and spare a live hand", |claim| {
        let hands =
            claim.played.lines().unwrap().map(|line| claim.advice.position.after(claim.played).unwrap().line(line));
        hands.iter().any(|hand| hand.points() > 0 || !claim.is_lost(claim.advice.position.board().line(hand.line())))
    }),
    (r"<line> (needs|has more use for) this", |claim| claim.advice.best().lines().unwrap().contains(&claim.line())),
    (r"A discard is worth <n> points here", |claim| {
        claim.says("n", claim.discard_worth()) && claim.discard_worth() >= 0.0
    }),
    (r"would cost (only )?<n> on its best spot", |claim| claim.says("n", claim.advice.harm(claim.best_on_grid()))),
    (r"would do no harm on its best spot", |claim| claim.advice.harm(claim.best_on_grid()) < 0.05),
    (r"In all that costs <from>, and a discard only <to>", |claim| {
        claim.advice.best().is_discard()
            && claim.says("from", claim.advice.harm(claim.played))
            && claim.says("to", claim.discard_worth())
    }),
    (r"The hand that pays most for (spot \d+|the discard) is <line>", |claim| claim.loses_most()),
    (r"The cost is spread thin: no hand loses more than <line>, with <n>", |claim| {
        let fall = claim.forecast(claim.advice.best()) - claim.forecast(claim.played);
        claim.loses_most() && claim.says("n", fall) && fall < claim.advice.cost(claim.played) / 2.0
    }),
];

/// Advice on every position of some games, in which `random_share` of the moves are random. All but the last positions
/// of a game get only the quick analysis, to keep the tests fast.
fn sample_advice(games: u32, random_share: f64) -> Vec<Advice> {
    let mut dice = Dice::from_seed(1);
    let mut all = Vec::new();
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
    let reader = ClaimReader::new(CLAIMS.iter().map(|&(template, _)| template), &["on", "it", "and", "also"]);
    let spot_regex = Regex::new(r"(?i)spot (\d+)").unwrap();
    for advice in sample_advice(40, 0.3) {
        for played in advice.position.moves() {
            let reason = advice.reason(played);
            for sentence in reason.split(". ") {
                let spot = spot_regex.captures(sentence).map_or(played, |parts| parts[1].parse().unwrap());
                assert!(spot == played || (spot == advice.best() && sentence.starts_with("On spot")), "{reason}");
                let is_true = |index: usize, parts| {
                    let (_, check) = CLAIMS[index];
                    check(&SolitaireClaim { advice: &advice, played, spot, parts })
                };
                if let Err(error) = reader.check(sentence, is_true) {
                    panic!("{error}\n{reason}\n{:?}", advice.position);
                }
            }
            assert_lost_hands_are_mentioned(&advice, played, &reason);
            if let Some(objection) = advice.objection(played) {
                let names_another_spot =
                    spot_regex.captures_iter(&objection).any(|parts| parts[1] != played.to_string());
                assert!(!names_another_spot, "{reason}");
            }
        }
    }
    assert_eq!(reader.unused_templates(), [""; 0]);
}

/// Checks that `reason` names each hand that `played` dooms. For a bad move, it must also name each hand that the best
/// move gives up.
fn assert_lost_hands_are_mentioned(advice: &Advice, played: Spot, reason: &str) {
    let board_after = advice.position.after(played).unwrap();
    for line in played.lines().into_iter().flatten() {
        if !advice.position.board().is_doomed(line) && board_after.is_doomed(line) {
            assert!(["dooms", "gives up"].iter().any(|verb| reason.contains(&format!("{verb} {line}"))), "{reason}");
        }
    }
    if !advice.grade(played).is_good() {
        for lost in HandEffect::of_move(&advice.position, advice.best()).into_iter().filter(HandEffect::loses_hand) {
            assert!(reason.contains(&format!("gives up {}", lost.line())), "the best move's loss is told: {reason}");
        }
    }
}

#[test]
fn forecasts_add_up_and_stay_within_what_a_hand_can_score() {
    for advice in sample_advice(25, 0.5) {
        for spot in advice.position.moves() {
            let forecasts = advice.hand_forecasts(spot);
            let board = advice.position.after(spot).unwrap();
            assert!(
                (forecasts.iter().sum::<f64>() - advice.value(spot)).abs() < 1e-6,
                "{spot} in {:?}",
                advice.position
            );
            for (line, points) in Line::ALL.into_iter().zip(forecasts) {
                let hand = board.line(line);
                if hand.free() == 0 || board.is_doomed(line) || hand.hand().is_bust() {
                    assert_eq!(points, f64::from(hand.points()));
                }
                let max_points = if line.len() == 2 { 10.0 } else { 7.0 };
                assert!((0.0..=max_points).contains(&points), "{points}");
            }
        }
    }
}

/// For each unfinished hand after playing on `spot`, how far its forecast is from its mean points in many playouts.
fn forecast_errors(advice: &Advice, spot: Spot) -> Vec<f64> {
    const PLAYOUTS: u32 = 1000;
    let mut sums = [0.0; 9];
    for shuffle in 0..PLAYOUTS {
        let mut game = Game::from_position(&advice.position, shuffle.into());
        game.apply(spot).unwrap();
        game.play_out(&mut Fast).unwrap();
        for line in Line::ALL {
            sums[line.index()] += f64::from(game.board().line(line).points());
        }
    }
    // A finished hand has no error, and would make the mean error look smaller than it is.
    let board = advice.position.after(spot).unwrap();
    let unfinished = Line::ALL.into_iter().filter(|&line| board.line(line).free() > 0);
    unfinished
        .map(|line| (advice.hand_forecasts(spot)[line.index()] - sums[line.index()] / f64::from(PLAYOUTS)).abs())
        .collect()
}

#[test]
fn forecasts_of_the_best_move_and_the_worst_agree_with_playouts() {
    let sample: Vec<_> = sample_advice(8, 0.3).into_iter().step_by(11).collect();
    let worst = |advice: &Advice| advice.analysis.moves().last().unwrap().spot();
    for choose in [Advice::best, worst] {
        let errors: Vec<f64> = sample.iter().flat_map(|advice| forecast_errors(advice, choose(advice))).collect();
        assert!(errors.iter().sum::<f64>() / (errors.len() as f64) < 0.25, "{errors:?}");
    }
}

#[test]
fn nine_in_ten_mistakes_of_weak_players_have_a_pattern() {
    let players: [fn(&Position, &mut Dice) -> Spot; 2] =
        [lab::greedy_move, |position, dice| lab::noisy_move(position, 3.0, dice)];
    let sample = sample_advice(60, 0.1);
    let mut dice = Dice::from_seed(2);
    for player in players {
        let mut patterns = Vec::new();
        for advice in &sample {
            let spot = player(&advice.position, &mut dice);
            if advice.grade(spot) >= Grade::Mistake {
                patterns.push(advice.pattern(spot));
            }
        }
        assert!(patterns.len() > 50, "{patterns:?}");
        assert!(10 * patterns.iter().flatten().count() >= 9 * patterns.len(), "{patterns:?}");
    }
}

/// Deals `cards` in order, plays the first ones on the spots with these numbers, and returns advice on the next card.
fn advice_after(cards: &str, spot_numbers: &[u8]) -> Advice {
    let mut game = Game::new(&Deal::stacked(0.into(), parse_cards(cards).unwrap()).unwrap()).unwrap();
    for &number in spot_numbers {
        game.apply(Spot::new(number).unwrap()).unwrap();
    }
    Advice::of(game.position().unwrap())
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
        assert_eq!(advice_after(cards, earlier).pattern(Spot::new(played).unwrap()), Some(pattern), "{cards}");
    }
}

#[test]
fn a_hand_is_not_said_to_need_the_card_if_the_played_move_helps_an_equal_hand() {
    let objection = advice_after("KH AS 3D 7H", &[1, 6, 17]).objection(Spot::new(3).unwrap()).unwrap();
    assert!(objection.to_lowercase().contains("row "), "{objection}");
    assert!(!Regex::new(r"Column \d (needs|has more use for)").unwrap().is_match(&objection), "{objection}");
}
