//! Practice and progress.

use std::collections::{HashMap, VecDeque};
use std::convert::Infallible;

use blackjack::cards::{Card, DealNumber, Dice};
use blackjack::history::storage::{Filter, Findings};
use blackjack::history::{Decision, Engine, GameKey, GameKind, GameStore, HelpKind, Session, Storage, StorageError};
use blackjack::learning::advice::solitaire::Advice;
use blackjack::learning::advice::{Grade, Pattern};
use blackjack::learning::practice::solitaire::SolitaireQuestion;
use blackjack::learning::practice::{Exercise, ExerciseSource, PracticePosition, Question, Rerun, Topic};
use blackjack::learning::practice_loop::{self, LearnerInput, PracticeEnd, PracticeFrontEnd, WarningTime};
use blackjack::learning::progress::UnreviewedGame;
use blackjack::learning::review::{Review, ReviewStep, Reviewer, TaskRunner};
use blackjack::learning::rules::Rule;
use blackjack::learning::{next_exercise, progress};
use blackjack::solitaire::{Game, Position, Spot};
use blackjack::table::{self, Bot};
use blackjack::wording::GameName::{self, Solitaire, Table};
use blackjack::{coach, roster};
use jiff::SignedDuration;
use rayon::prelude::*;

use crate::history::host::*;

const ALL_OF_SOLITAIRE: Topic = Topic::Game(Solitaire);

/// Reviews the whole game in `session`. A game of solitaire is one part, which leaves out the expert's game.
fn review_game(session: &Session) -> Review {
    let is_solitaire = session.record().kind == GameKind::Solitaire;
    run_reviewer(if is_solitaire { Reviewer::of_part(session, 0) } else { Reviewer::new(session) })
}

fn run_reviewer(mut reviewer: Box<Reviewer>) -> Review {
    loop {
        match reviewer.step(TaskRunner::ONE_AT_A_TIME) {
            ReviewStep::Unfinished(next) => reviewer = next,
            ReviewStep::Done(review) => return review,
        }
    }
}

/// Reviews and saves every game that has no review yet. Returns what each game's mistakes cost, the latest game first.
fn review_all(store: &mut GameStore) -> Vec<f64> {
    let mut costs = Vec::new();
    for name in GameName::ALL {
        for UnreviewedGame { id, .. } in progress::unreviewed_games(store, name, usize::MAX).unwrap() {
            let game = store.whole_game(GameKey::Id(id)).unwrap().clone();
            let review = review_game(game.session());
            // One test makes saving fail on purpose.
            let _ = progress::save_review(store, GameKey::Id(id), game.summary(), &review);
            costs.push(match review {
                Review::Solitaire(review) => review.mistakes,
                Review::Table(review) => review.lost_in_bets + review.lost_in_play,
            });
        }
    }
    costs
}

/// The next solitaire exercise from the person's own games and drills, as a new run of the program would find it.
fn next_own_exercise(host: &Host) -> Option<Exercise<Position>> {
    next_exercise::from_own_games(&mut host.store(), ALL_OF_SOLITAIRE)
}

/// The value of the card on each spot of the grid, with 0 for an empty spot.
fn grid_values(position: &Position) -> Vec<u8> {
    Spot::grid().map(|spot| position.board().card(spot).map_or(0, Card::value)).collect()
}

/// The coach's value of each legal move, best first.
fn move_values(position: Position) -> Vec<f64> {
    Advice::of(position).analysis().moves().iter().map(|rated| rated.value()).collect()
}

#[test]
fn each_own_mistake_is_served_once_by_latest_game_and_then_by_cost() {
    let host = Host::new();
    let mut store = host.store();
    assert_eq!(next_exercise::from_own_games::<Position>(&mut store, ALL_OF_SOLITAIRE), None);
    finish_solitaire(&mut store, 1);
    finish_solitaire(&mut store, 2);
    let unfinished = begin(&mut store, GameKind::Solitaire, 3);
    play(&mut store, &unfinished, "1 2 3 4");
    review_all(&mut store);
    let games = host.stored();
    let mut served = Vec::new();
    while let Some(exercise) = next_own_exercise(&host) {
        let ExerciseSource::Game(id, number) = exercise.source else { panic!("{exercise:?}") };
        let advice = Advice::of(exercise.position);
        // These games fill the spots in order, so a move's number is also its spot.
        let played = Spot::new(number as u8).unwrap();
        assert_eq!(advice.pattern(played), Some(exercise.pattern));
        assert_eq!(exercise.position.moves().next(), Some(played));
        assert_eq!(
            next_exercise::from_own_games::<Position>(&mut host.store(), Topic::Pattern(exercise.pattern)),
            Some(exercise)
        );
        served.push((id, advice.cost(played)));
        progress::save_answer(&mut host.store(), &exercise, true);
    }
    assert!(served.len() > 4);
    assert!(served.is_sorted_by(|a, b| a > b));
    assert!(served.iter().all(|&(_, cost)| cost >= 0.75));
    assert_eq!(served[0].0, 2);
    assert_eq!(served[served.len() - 1].0, 1);
    assert_eq!(host.stored(), games, "no game is touched");
}

/// Checks that no exercise is due now, and moves the clock on until one is. Returns the whole hours that this took, and
/// the exercise. Gives up after 2,000 hours.
fn wait_until_due(host: &Host) -> Option<(u32, Exercise<Position>)> {
    assert_eq!(next_own_exercise(host), None);
    for hours in 0..2000 {
        host.clock.advance(SignedDuration::from_mins(if hours == 0 { 3 } else { 60 }));
        if let Some(exercise) = next_own_exercise(host) {
            return Some((hours, exercise));
        }
    }
    None
}

#[test]
fn a_missed_position_comes_back_looking_different_at_growing_intervals() {
    let host = Host::new();
    let first = Position::generate(ALL_OF_SOLITAIRE, &mut Dice::from_seed(1));
    progress::save_answer(&mut host.store(), &first, true);
    assert_eq!(wait_until_due(&host), None, "a new position that is solved at once is not saved");
    progress::save_answer(&mut host.store(), &first, false);
    let mut waits = Vec::new();
    while let Some((hours, again)) = wait_until_due(&host) {
        assert_eq!(again.source, ExerciseSource::Again);
        assert_eq!(again.pattern, first.pattern);
        assert_eq!(move_values(again.position), move_values(first.position));
        assert_ne!(again.position, first.position);
        waits.push(hours);
        // The third answer is wrong, and each answer is sent twice.
        let is_right = waits.len() != 3;
        progress::save_answer(&mut host.store(), &again, is_right);
        progress::save_answer(&mut host.store(), &again, is_right);
    }
    assert_eq!(waits, [0, 18, 66, 0, 18, 66, 234, 714]);
}

#[test]
fn a_position_comes_back_mirrored() {
    let host = Host::new();
    let mut dice = Dice::from_seed(2);
    let first = std::iter::repeat_with(|| Position::generate(ALL_OF_SOLITAIRE, &mut dice))
        .find(|exercise| exercise.position.moves().count() < 8)
        .unwrap();
    progress::save_answer(&mut host.store(), &first, false);
    host.clock.advance(SignedDuration::from_mins(3));
    let grids: Vec<_> = (0..20).map(|_| grid_values(&next_own_exercise(&host).unwrap().position)).collect();
    assert!(grids.iter().filter(|&grid| *grid != grid_values(&first.position)).count() >= 17);
}

/// The mean final score when `spot` is played in `position`, and the `fast` player finishes the game on many shuffles.
fn mean_score_after(position: &Position, spot: Spot) -> f64 {
    const PLAYOUTS: u32 = 600;
    let mut total = 0.0;
    for shuffle in 0..PLAYOUTS {
        let mut game = Game::from_position(position, shuffle.into());
        game.apply(spot).unwrap();
        total += f64::from(game.play_out(&mut *roster::solitaire_strategy("fast").unwrap()).unwrap());
    }
    total / f64::from(PLAYOUTS)
}

#[test]
fn a_generated_positions_trap_loses_points_when_both_moves_are_played_out() {
    let lessons = Rule::of_game(Solitaire).into_iter().map(|rule| Topic::Lesson(rule, 1));
    let mut dice = Dice::from_seed(3);
    for topic in Pattern::of_game(Solitaire).map(Topic::Pattern).chain(lessons) {
        let Exercise { position, pattern, .. } = Position::generate(topic, &mut dice);
        if let Topic::Pattern(wanted) = topic {
            assert_eq!(pattern, wanted);
        }
        let advice = Advice::of(position);
        let is_trap = |&spot: &Spot| advice.grade(spot) >= Grade::Mistake && advice.pattern(spot) == Some(pattern);
        let trap = position.moves().find(is_trap).unwrap();
        let solution = position.question(topic).right_move();
        let loss = mean_score_after(&position, solution) - mean_score_after(&position, trap);
        assert!(loss > 0.3, "{topic:?} loses {loss} in {position:?}");
    }
}

/// Solves new exercises on every topic of a game with the `taught` move. Checks that the move is right, that the coach
/// finds it good, and that its reason cites a rule and speaks of no exception.
fn assert_practice_agrees_with<P: PracticePosition + std::fmt::Debug>(taught: impl Fn(&P) -> P::Move + Sync) {
    let lessons = Rule::of_game(P::GAME).into_iter().map(|rule| Topic::Lesson(rule, 1));
    let topics: Vec<_> = Pattern::of_game(P::GAME).map(Topic::Pattern).chain(lessons).collect();
    topics.into_par_iter().for_each(|topic| {
        let mut dice = Dice::from_seed(4);
        for _ in 0..3 {
            let position = P::generate(topic, &mut dice).position;
            let question = position.question(topic);
            let answer = taught(&position);
            let [verdict, reason] = question.response(answer);
            assert!(question.is_right(answer), "{verdict} {position:?}");
            assert!(question.grade(answer).is_good(), "{verdict} {position:?}");
            assert!(reason.contains("(rule "), "{reason}");
            assert!(!reason.contains("exception"), "{reason}");
        }
    });
}

#[test]
fn practice_never_contradicts_the_taught_solitaire_strategy() {
    assert_practice_agrees_with(|position: &Position| {
        roster::solitaire_strategy("by-heart").unwrap().choose(position, &mut Dice::from_seed(0))
    });
}

#[test]
fn practice_never_contradicts_the_taught_table_strategy() {
    assert_practice_agrees_with(|position: &table::Position| {
        position.consult(&mut *roster::TablePlayer::ByHeart.strategy(), &mut Dice::from_seed(0))
    });
}

#[test]
fn a_player_who_follows_the_rules_has_no_bad_habit_and_no_mistake_to_practise() {
    let host = Host::new();
    let mut store = host.store();
    let mut dice = Dice::from_seed(0);
    for (deal, kind) in (0..).zip([GameKind::Solitaire, GameKind::Solitaire, GameKind::Table(Bot::LowRisk)]) {
        let mut game = begin(&mut store, kind, deal);
        while !game.summary.outcome.finished {
            let word = match &game.engine {
                Engine::Solitaire(engine) => roster::solitaire_strategy("by-heart")
                    .unwrap()
                    .choose(&engine.position().unwrap(), &mut dice)
                    .to_string(),
                Engine::Table(engine) => match engine.consult(&mut *roster::TablePlayer::ByHeart.strategy()) {
                    Some(choice) => choice.to_string(),
                    None => if engine.round() < 25 { "next" } else { "end" }.into(),
                },
            };
            game = play(&mut store, &game, &word);
        }
    }
    assert!(review_all(&mut store).iter().sum::<f64>() > 3.0, "the coach still finds exceptions");
    for game in GameName::ALL {
        let skill = progress::skill(&mut store, game).unwrap().unwrap();
        assert_eq!(skill.habits, []);
        assert!(skill.next_step().starts_with("You keep the rules well"));
    }
    assert_eq!(next_own_exercise(&host), None);
    assert_eq!(next_exercise::from_own_games::<table::Position>(&mut store, Topic::Game(Table)), None);
}

#[test]
fn a_drill_where_the_coach_departs_from_the_rules_accepts_the_taught_move_and_says_so() {
    // A bot is top winner, but only tens are left, so the dealer ties every hand.
    let position = table::Position::from_drill_key("LR_-4.2.0_0.0.0.0.0.0.0.0.0.12", &mut Dice::from_seed(0)).unwrap();
    let question = position.question(Topic::Game(Table));
    let [verdict, reason] = question.response("100".parse().unwrap());
    assert!(question.is_right("100".parse().unwrap()));
    assert!(!question.invites(Pattern::TimidBet), "so no page links to the lesson that says the opposite");
    assert!(verdict.starts_with("Right by the rules that you know, though bet 100 costs "), "{verdict}");
    assert!(reason.contains("bet 1, as an exception to rule 1."), "{reason}");
}

/// The sentence on progress after games whose mistakes cost these points, oldest first.
fn trend_after(costs: &[i64]) -> String {
    let mut host = Host::new();
    for (game, &cost) in (1..).zip(costs) {
        finish_solitaire(&mut host.store(), game as u32);
        host.clock.advance(SignedDuration::from_hours(1));
        let mut writer = host.write().unwrap();
        writer.put_findings(&Findings { game, coach: 2, lost: 100 * cost, mistakes: String::new() }).unwrap();
        writer.commit().unwrap();
    }
    progress::skill(&mut host.store(), Solitaire).unwrap().unwrap().trend()
}

#[test]
fn progress_is_called_improvement_only_when_it_is_more_than_chance() {
    assert_eq!(trend_after(&[9, 8, 7, 6, 5]), "Finish 1 more game without help to see whether you are improving.");
    assert_eq!(
        trend_after(&[9, 11, 10, 4, 5, 3]),
        "You are improving: you lost 4.0 points a game in your last 3 games, and 10.0 in the 3 before."
    );
    assert!(trend_after(&[4, 5, 3, 9, 11, 10]).starts_with("You are playing worse than before: "));
    assert!(trend_after(&[2, 14, 8, 1, 12, 5]).starts_with("There is no clear change yet: "));
}

#[test]
fn a_saved_table_review_opens_from_its_judgements_and_a_damaged_one_is_judged_again() {
    let host = Host::new();
    let mut store = host.store();
    finish_table(&mut store, 1, "100", 5);
    review_all(&mut store);
    let game = store.whole_game(GameKey::Id(1)).unwrap().clone();
    let review_with =
        |words| serde_json::json!(run_reviewer(Reviewer::new(game.session()).with_saved_judgements(words)));
    let fresh = review_with(Vec::new());
    let mut saved = progress::saved_judgements(&mut host.store(), GameKey::Id(1), game.summary());
    assert_eq!(saved.len(), game.session().decisions().count());
    assert_eq!(review_with(saved.clone()), fresh);

    saved[1] = "damaged".into();
    assert_eq!(review_with(saved.clone()), fresh);
    saved[0] = "7:1230000:rule:0:0".into();
    assert_eq!(review_with(saved)["moves"][0]["cost"], 123.0, "the coach is not asked again");
}

/// What a scripted learner does when asked for an answer.
enum ScriptedTry {
    Right,
    Wrong,
    Hint,
}

/// A front end that follows a script, quits at the script's end, and writes down what the practice loop tells it.
struct ScriptedLearner {
    script: VecDeque<ScriptedTry>,
    log: Vec<String>,
}

impl PracticeFrontEnd<Position> for ScriptedLearner {
    type Error = Infallible;
    const WARNING_TIME: WarningTime = WarningTime::AfterExercise;

    fn show_exercise(&mut self, topic: Topic, _: &Exercise<Position>) -> Result<(), Infallible> {
        let Topic::Lesson(_, number) = topic else { panic!("{topic:?}") };
        self.log.push(format!("exercise-{number}"));
        Ok(())
    }

    fn read_input(&mut self, _: Topic, position: &Position) -> Result<LearnerInput<Spot>, Infallible> {
        let analysis = coach::solitaire::analyze(position);
        Ok(match self.script.pop_front() {
            Some(ScriptedTry::Right) => LearnerInput::Answer(analysis.best().spot()),
            Some(ScriptedTry::Wrong) => LearnerInput::Answer(analysis.moves().last().unwrap().spot()),
            Some(ScriptedTry::Hint) => LearnerInput::Hint(None),
            None => LearnerInput::Quit,
        })
    }

    fn show_hint(&mut self, _: Topic, _: &SolitaireQuestion, _: Option<Spot>) -> Result<(), Infallible> {
        self.log.push("hint".into());
        Ok(())
    }

    fn show_verdict(
        &mut self,
        _: Topic,
        _: &Position,
        question: &SolitaireQuestion,
        answer: Spot,
    ) -> Result<(), Infallible> {
        self.log.push(if question.is_right(answer) { "right" } else { "wrong" }.into());
        Ok(())
    }

    fn wants_another(&mut self) -> Result<bool, Infallible> {
        self.log.push("another?".into());
        Ok(true)
    }

    fn warn_not_saved(&mut self, _: &StorageError) {
        self.log.push("warning".into());
    }
}

#[test]
fn the_practice_loop_counts_only_first_tries_warns_once_and_ends_with_the_lesson() {
    use ScriptedTry::{Hint, Right, Wrong};
    let host = Host::new();
    let mut store = host.store();
    host.fail(Failing::Writes);
    let mut learner = ScriptedLearner { script: [Wrong, Right, Hint, Right, Right].into(), log: Vec::new() };
    let Ok(result) = practice_loop::run(&mut store, Topic::Lesson(Rule::of_game(Solitaire)[0], 1), &mut learner);
    assert_eq!(
        learner.log.join(" "),
        "exercise-1 wrong right warning another? exercise-2 hint right another? exercise-3 right"
    );
    assert_eq!(result.end, PracticeEnd::Solved);
    assert_eq!(result.tried, 3);
    assert_eq!(result.right_at_first_try, 1);
}

#[test]
fn skill_is_what_the_reviews_of_games_without_help_add_up_to() {
    let host = Host::new();
    let mut store = host.store();
    for deal in 0..5 {
        let game = begin(&mut store, GameKind::Solitaire, deal);
        let game = if deal == 0 { store.mark_helped(game.key, 0, HelpKind::Once).unwrap() } else { game };
        play_on(&mut store, game, 0);
        host.clock.advance(SignedDuration::from_hours(24));
    }
    assert!(progress::skill(&mut store, Solitaire).unwrap().is_none());
    assert_eq!(
        progress::unreviewed_games(&mut store, Solitaire, 2).unwrap(),
        [5, 4].map(|id| UnreviewedGame { id, judged: 0 })
    );
    let costs = review_all(&mut store);

    let skill = progress::skill(&mut host.store(), Solitaire).unwrap().unwrap();
    assert_eq!(skill.losses.len(), 4);
    assert!(skill.losses.iter().rev().zip(&costs).all(|(saved, cost)| (saved - cost).abs() < 0.006));
    let periods: Vec<_> = skill.periods.iter().map(|period| format!("{} {}", period.games, period.until)).collect();
    assert_eq!(periods, ["1 2026-12-26", "3 2026-12-29"]);
    let mean = costs[..4].iter().sum::<f64>() / 4.0;
    let text = skill.describe();
    assert!(text.contains(&format!("{mean:.1} points a game in your last 4 games")), "{text}");
    assert_eq!(skill.habits.len(), 3);
    assert!(skill.habits.is_sorted_by(|(_, a), (_, b)| a >= b));
    assert!((mean / 2.0..mean).contains(&skill.habits.iter().map(|(_, cost)| cost).sum()));
    assert_eq!(progress::unreviewed_games(&mut host.store(), Solitaire, usize::MAX).unwrap(), []);
}

#[test]
fn findings_of_another_coach_version_are_ignored_and_current_findings_are_pinned() {
    let mut host = Host::new();
    finish_solitaire(&mut host.store(), 1);
    let mut writer = host.write().unwrap();
    writer.put_findings(&Findings { game: 1, coach: 0, lost: 1, mistakes: String::new() }).unwrap();
    writer.commit().unwrap();
    assert_eq!(review_all(&mut host.store()).len(), 1);
    // If these change, raise `COACH_VERSION`, so that saved findings are worked out again.
    let (_, findings) = host.read().unwrap().findings(2, &Filter::default()).unwrap().remove(0);
    let patterns: Vec<_> = findings.mistakes.split(' ').map(|word| word.split('/').nth(1).unwrap()).collect();
    assert_eq!(findings.lost / 10, 358);
    assert_eq!(
        patterns.join(" "),
        "small-card outer-spot low-hand no-room no-room low-hand doomed-hand needs-ace low-hand low-hand low-hand"
    );
}

#[test]
fn a_table_games_findings_are_pinned_too() {
    let mut host = Host::new();
    let mut store = host.store();
    let game = begin(&mut store, GameKind::Table(Bot::HighRisk), 1);
    let game = play_on(&mut store, game, 8);
    play(&mut store, &game, "end");
    review_all(&mut store);
    // If these change, raise `COACH_VERSION`.
    let (_, findings) = host.read().unwrap().findings(2, &Filter::default()).unwrap().remove(0);
    let patterns: Vec<_> = findings.mistakes.split(' ').filter_map(|word| word.split('/').nth(1)).collect();
    assert_eq!(findings.lost / 100, 73);
    assert_eq!(patterns.join(" "), "hunted-bet hunted-bet hunted-bet low-bid low-bid low-bid");
}

#[test]
fn a_long_game_reviewed_a_part_in_each_run_gets_the_findings_of_a_whole_review() {
    let [mut in_parts, mut at_once] = [(); 2].map(|()| {
        let host = Host::new();
        let mut store = host.store();
        let game = begin(&mut store, GameKind::Table(Bot::HighRisk), 1);
        let game = play_on(&mut store, game, 40);
        play(&mut store, &game, "end");
        host
    });
    review_all(&mut at_once.store());
    let mut judged_at_each_start = Vec::new();
    while let Some(&UnreviewedGame { id, judged }) =
        progress::unreviewed_games(&mut in_parts.store(), Table, 9).unwrap().first()
    {
        let mut store = in_parts.store();
        assert!(progress::skill(&mut store, Table).unwrap().is_none(), "a part of a game is no measure of skill");
        let game = store.whole_game(GameKey::Id(id)).unwrap().clone();
        let part = run_reviewer(Reviewer::of_part(game.session(), judged));
        // Two programs may save the same part.
        for _ in 0..2 {
            progress::save_review(&mut store, GameKey::Id(id), game.summary(), &part).unwrap();
        }
        judged_at_each_start.push(judged);
    }
    assert_eq!(judged_at_each_start, [0, 32, 64]);

    let [parts, whole] = [&mut in_parts, &mut at_once]
        .map(|host| host.read().unwrap().findings(2, &Filter::default()).unwrap().remove(0).1);
    assert!((parts.lost - whole.lost).abs() <= 2, "each part is rounded to hundredths: {parts:?} {whole:?}");
    let exercises =
        |text: &str| Vec::from_iter(text.split(' ').filter(|word| word.ends_with("practice")).map(str::to_owned));
    assert_eq!(exercises(&parts.mistakes), exercises(&whole.mistakes));
    assert!(!exercises(&whole.mistakes).is_empty());
}

#[test]
fn practice_and_progress_go_on_while_nothing_can_be_written() {
    let host = Host::new();
    let mut store = host.store();
    finish_solitaire(&mut store, 1);
    host.fail(Failing::Writes);
    review_all(&mut store);
    assert!(progress::skill(&mut store, Solitaire).unwrap().is_some());
    assert!(progress::unreviewed_games(&mut store, Solitaire, 9).unwrap().is_empty());
    let first = next_exercise::from_own_games::<Position>(&mut store, ALL_OF_SOLITAIRE).unwrap();
    progress::save_answer(&mut store, &first, false);
    let second = next_exercise::from_own_games::<Position>(&mut store, ALL_OF_SOLITAIRE).unwrap();
    assert!(store.storage_error().is_some());
    assert_ne!(second, first);
    host.fail(Failing::Nothing);
    store.retry();
    assert_eq!(store.storage_error(), None);
    assert_eq!(host.clone().read().unwrap().drills().unwrap().len(), 1);
    assert!(progress::skill(&mut host.store(), Solitaire).unwrap().is_some());
}

#[test]
fn trying_again_keeps_the_card_in_hand_and_deals_each_unseen_card_equally_often() {
    let mut game = Game::from(DealNumber::from(1));
    for spot in Spot::grid().take(6) {
        game.apply(spot).unwrap();
    }
    let start = game.position().unwrap();
    let mut counts = HashMap::new();
    for shuffle in 0..4500 {
        let mut rerun = Rerun::new(start, shuffle.into());
        assert_eq!(rerun.position(), Some(start));
        for spot in Spot::grid().skip(6) {
            rerun = rerun.play(spot).unwrap();
        }
        assert!(rerun.board().is_full());
        assert!(rerun.play(Spot::new(17).unwrap()).is_err());
        *counts.entry(rerun.board().card(Spot::new(16).unwrap())).or_insert(0) += 1;
    }
    assert_eq!(counts.len(), 45, "{counts:?}");
    assert!(counts.values().all(|count| (60..140).contains(count)), "{counts:?}");
}

/// Plays a table game of this many `rounds` to its end, always making the same `bet` and holding at once.
fn finish_table(store: &mut GameStore, deal: u32, bet: &str, rounds: i64) {
    let mut game = begin(store, GameKind::Table(Bot::HighRisk), deal);
    while !game.summary.outcome.finished {
        let Engine::Table(engine) = &game.engine else { unreachable!() };
        let word = match engine.waiting() {
            table::Waiting::Bet(_) if game.summary.outcome.rounds == rounds => "end",
            table::Waiting::Bet(_) => bet,
            table::Waiting::Action(_) => "hold",
            table::Waiting::NextRound => "next",
        };
        game = play(store, &game, word);
    }
}

#[test]
fn table_skill_is_chips_a_round_with_every_mistake_in_a_habit() {
    let host = Host::new();
    let mut store = host.store();
    for (deal, rounds) in [(1, 30), (2, 0), (3, 2)] {
        finish_table(&mut store, deal, "100", rounds);
    }
    let [short, long] = review_all(&mut store)[..] else { panic!("a game of no rounds is not saved") };
    let skill = progress::skill(&mut host.store(), Table).unwrap().unwrap();
    assert!((skill.losses[0] - long / 30.0).abs() < 0.01);
    assert!((skill.losses[1] - short / 2.0).abs() < 0.01);
    assert_eq!(skill.losses.len(), 2);
    let lost = (long + short) / 32.0;
    assert!(skill.describe().starts_with(&format!("Mistakes cost you {lost:.1} chips a round in your last 2 games")));
    let in_habits: f64 = skill.habits.iter().map(|(_, cost)| cost).sum();
    assert!(0.7 * lost < in_habits, "{in_habits} of {lost}");
    assert!(in_habits < lost + 0.01, "{in_habits} of {lost}");
    assert!(skill.habits.iter().any(|&(pattern, _)| pattern == Pattern::HighBid), "{:?}", skill.habits);
    assert!(progress::skill(&mut host.store(), Solitaire).unwrap().is_none());
}

#[test]
fn table_mistakes_are_served_once_and_a_missed_one_comes_back() {
    let host = Host::new();
    let mut store = host.store();
    finish_table(&mut store, 1, "100", 30);
    review_all(&mut store);
    let decisions: Vec<_> = store.whole_game(GameKey::Id(1)).unwrap().session().decisions().collect();
    let next = || next_exercise::from_own_games::<table::Position>(&mut host.store(), Topic::Game(Table));
    let mut served = Vec::new();
    while let Some(exercise) = next() {
        let ExerciseSource::Game(1, number) = exercise.source else { panic!("{exercise:?}") };
        let Decision::Table(position, played) = decisions[number - 1] else { unreachable!() };
        let analysis = coach::table::analyze(&position);
        assert!(analysis.best().value() - analysis.rating_of(played).unwrap().value() > 2.5);
        assert_eq!(position.drill_key(), exercise.position.drill_key());
        progress::save_answer(&mut host.store(), &exercise, !served.is_empty());
        served.push(exercise);
    }
    assert!((3..=16).contains(&served.len()), "{served:?}");
    host.clock.advance(SignedDuration::from_mins(3));
    assert_eq!(next(), Some(Exercise { source: ExerciseSource::Again, ..served[0] }));
    assert_eq!(next_own_exercise(&host), None);
}
