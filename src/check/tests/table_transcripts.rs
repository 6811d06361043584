//! Table transcripts written round by round, for the cases that a mock's random games may never show.

use super::*;
use crate::table::Bot;

/// One round of a transcript.
#[derive(Clone, Copy)]
struct ScriptedRound {
    bets: [u8; 3],
    /// Each actor's totals in order, as in `12 19`. A first total of 21 is a blackjack.
    totals: [&'static str; 4],
    /// `W` or `L` for each seat.
    results: &'static str,
}

const fn round(bets: [u8; 3], totals: [&'static str; 4], results: &'static str) -> ScriptedRound {
    ScriptedRound { bets, totals, results }
}

const NAMES: [&str; 4] = ["Player1", "Bot1", "Bot2", "Dealer"];

// In these three rounds Player1 is hunted and bust, so the dealer holds on 12.
const BOT1_WINS: ScriptedRound = round([100, 10, 10], ["12 22", "18", "12 22", "12"], "LWL");
const BOTH_BOTS_WIN: ScriptedRound = round([100, 10, 10], ["12 22", "18", "18", "12"], "LWW");
const ALL_BUST: ScriptedRound = round([100, 10, 10], ["12 22", "12 22", "12 22", "12"], "LLL");

/// What a table program prints for these rounds, in the course's protocol.
fn transcript_text(rounds: &[ScriptedRound]) -> String {
    let mut lines = Vec::new();
    for (number, round) in (1..).zip(rounds) {
        for (actor, name) in NAMES.into_iter().enumerate() {
            lines.push(format!("Round {number}: {name} is playing"));
            if let Some(bet) = round.bets.get(actor) {
                lines.push(format!("{name} bet {bet}"));
            }
            for (hits, total) in round.totals[actor].split(' ').enumerate() {
                if hits > 0 {
                    lines.push(format!("Round {number}: {name} #{hits} HIT"));
                }
                lines.push(format!("Round {number}: {name}'s score is: {total}"));
            }
            if round.totals[actor].rsplit(' ').next().unwrap().parse::<u8>().unwrap() < 21 {
                lines.push(format!("Round {number}: {name} #9 HOLD"));
            }
        }
        for ((name, bet), result) in NAMES.into_iter().zip(round.bets).zip(round.results.chars()) {
            lines.push(format!("Round {number}: {name} {} {bet} chips", if result == 'W' { "won" } else { "lost" }));
        }
        lines.push("Do you want to play again?".into());
    }
    lines.join("\n") + "\n"
}

/// Checks a table transcript. The scripted rounds repeat their bets, so the fault for that is left out.
fn check_with_bots(text: &str, bots: Option<Bot>) -> CheckReport {
    let mut report = check_transcript(text, &CheckOptions { bots, ..options(GameName::Table) });
    report.faults.retain(|fault| !fault.message.contains("different bet"));
    report
}

/// Checks a table transcript in which the bots are low-risk.
fn check_text(text: &str) -> CheckReport {
    check_with_bots(text, Some(Bot::LowRisk))
}

/// The names of the cases that the last of `rounds` shows, and no earlier round does.
fn cases_shown_by_last_round(rounds: &[ScriptedRound]) -> Vec<String> {
    let earlier = if rounds.len() == 1 { &[ALL_BUST][..] } else { &rounds[..rounds.len() - 1] };
    let [before, after] = [earlier, rounds].map(|rounds| check_text(&transcript_text(rounds)));
    assert_has_no_fault(&after);
    before.unseen.into_iter().filter(|case| !after.unseen.contains(case)).collect()
}

/// Asserts that the last round of `showing` shows `case`, and that the last round of no game in `missing` does.
#[track_caller]
fn assert_only_shown_by(case: &str, showing: &[ScriptedRound], missing: &[&[ScriptedRound]]) {
    let shows = |rounds| cases_shown_by_last_round(rounds).iter().any(|shown| shown.contains(case));
    assert!(shows(showing), "{case} is not among {:?}", cases_shown_by_last_round(showing));
    assert_eq!(missing.iter().position(|rounds| shows(rounds)), None, "{case}");
}

#[test]
fn a_case_of_the_dealers_hand_counts_only_when_it_came_up() {
    let against = |target, dealer, results| [round([100, 10, 10], [target, "12 22", "12 22", dealer], results)];
    let below_17 = against("21", "16 18", "WLL");
    let on_17 = against("21", "17", "WLL");
    let on_18 = against("21", "18", "WLL");
    let chase = against("12 21", "17 22", "WLL");
    let no_chase = against("12 21", "16 21", "LLL");
    let level = against("17", "16 17", "LLL");
    let above = against("17", "16 18", "LLL");
    assert_only_shown_by("below 17 against a blackjack", &below_17, &[&on_17, &on_18, &level]);
    assert_only_shown_by("on 17 against a blackjack", &on_17, &[&below_17, &on_18, &level]);
    assert_only_shown_by("on 17 to 20 against a longer 21", &chase, &[&no_chase, &on_17]);
    assert_only_shown_by("level with the target", &level, &[&above, &no_chase]);
    assert_only_shown_by("both with blackjack", &against("21", "21", "LLL"), &[&no_chase]);
    assert_only_shown_by("blackjack against a longer 21", &against("21", "16 21", "WLL"), &[&no_chase]);
    assert_only_shown_by("longer 21 against a blackjack", &against("12 21", "21", "LLL"), &[&no_chase]);
    let unseen =
        |rounds: [ScriptedRound; 1]| check_text(&transcript_text(&rounds)).unseen.contains(&"a bust target".into());
    assert_eq!([against("12 22", "16", "LLL"), against("12 22", "17", "LLL"), level].map(unseen), [false, true, true]);
}

#[test]
fn a_choice_of_target_counts_only_when_another_would_have_looked_different() {
    let all_18 = |bets| round(bets, ["18", "18", "18", "18"], "LLL");
    let only_the_first_is_chased = |bets| round(bets, ["20", "18", "18", "18 20"], "LLL");
    assert_only_shown_by(
        "hunt of the highest",
        &[only_the_first_is_chased([100, 10, 10])],
        &[&[all_18([100, 10, 10])], &[round([100, 10, 10], ["20", "18", "18", "12 20"], "LLL")]],
    );
    assert_only_shown_by("Player1 tied", &[only_the_first_is_chased([10; 3])], &[&[all_18([10; 3])]]);
    let bot1_is_chased = |bets| round(bets, ["18", "20", "18", "18 20"], "LLL");
    assert_only_shown_by("the bots tied", &[bot1_is_chased([1, 10, 10])], &[&[bot1_is_chased([1, 11, 10])]]);

    let hunted = bot1_is_chased([100, 10, 10]);
    let alike = all_18([100, 10, 10]);
    assert_only_shown_by("switch to the top", &[BOT1_WINS, BOT1_WINS, hunted], &[&[BOT1_WINS, BOT1_WINS, alike]]);
    assert_only_shown_by("tie for top", &[BOTH_BOTS_WIN, BOTH_BOTS_WIN, hunted], &[&[BOT1_WINS, BOT1_WINS, hunted]]);
    let after_a_fall = |last| [BOT1_WINS, BOT1_WINS, alike, last];
    let back = after_a_fall(only_the_first_is_chased([100, 10, 10]));
    assert_only_shown_by("switch back", &back, &[&after_a_fall(alike)]);
}

#[test]
fn a_bots_limit_counts_only_on_the_totals_beside_it() {
    let bots_have = |totals| [round([100, 10, 10], ["20", totals, totals, "20"], "LLL")];
    assert_only_shown_by(
        "highest total that a low-risk",
        &bots_have("16 18"),
        &[&bots_have("15 17"), &bots_have("18")],
    );
    assert_only_shown_by("lowest total that a low-risk", &bots_have("17"), &[&bots_have("16 18")]);
    let bots_bet = |first, second| [round([100, first, second], ALL_BUST.totals, "LLL")];
    assert_only_shown_by("highest bet of a low-risk", &bots_bet(10, 50), &[&bots_bet(11, 50), &bots_bet(10, 49)]);
}

#[test]
fn a_line_that_is_missing_is_a_fault_of_the_rule_that_needs_it() {
    let text =
        transcript_text(&[ALL_BUST]) + "Player1 won 0 times and lost 1 times\nBot1 won 0 times and lost 1 times\n";
    let whole = text + "Bot2 won 0 times and lost 1 time\n";
    assert_has_no_fault(&check_text(&whole));
    let without = |line: &str| check_text(&whole.replace(line, ""));
    assert_breaks(&without("Round 1: Bot2 lost 10 chips"), "result", "`Round 1: Bot2 won 30 chips`");
    assert_breaks(&without("Bot1 bet 10"), "bet", "lacks a line like `Bot1 bet 30`");
    assert_breaks(&without("Round 1: Bot2's score is: 22"), "total", "`Round 1: Bot2's score is: 17`");
}

#[test]
fn the_person_is_not_asked_on_21() {
    let text = transcript_text(&[round([100, 10, 10], ["12 21", "18", "18", "12 21"], "LLL")]);
    assert_has_no_fault(&check_text(&text));
    assert_has_no_fault(&check_text(
        &text.replace("Player1's score is: 21", "Player1's score is: 21\nRound 1: Bot1 #1 HOLD"),
    ));
    let asked = text.replace("Player1's score is: 21", "Player1's score is: 21\nRound 1: Player1 #2 HOLD");
    assert_breaks(&check_text(&asked), "total", "Player1 had 21 or more, and was still asked");
}

#[test]
fn what_a_turn_says_of_another_actor_or_says_twice_is_passed_over() {
    let asides = "Bot1 bet 99\nPlayer1 bet 1\nRound 1: Player1 #2 HIT\nRound 1: Player1 #2 HOLD\n\
                  Round 1: Player1's score is: 5\nRound 1: Bot1's score is: 18\nBot1 always hit\nBot2 won 3 awards";
    let text = transcript_text(&[BOT1_WINS]).replace("Bot1's score is: 18", &format!("Bot1's score is: 18\n{asides}"));
    assert_has_no_fault(&check_text(&text));
}

#[test]
fn unnamed_bots_are_known_by_their_play_once_it_is_beyond_chance() {
    let notes = |bet, totals, rounds| {
        let each = round([100, bet, bet], ["20", totals, totals, "20"], "LLL");
        let report = check_with_bots(&transcript_text(&vec![each; rounds]), None);
        assert_has_no_fault(&report);
        report.notes.into_iter().filter(|note| note.contains("strategy")).collect::<String>()
    };
    // A low-risk bot's turn is 100 / 41 * 2 * 2 times as likely to go so as a random one's, and a million takes seven.
    assert!(notes(20, "16 18", 3).contains("taken to be low-risk"));
    assert_eq!(notes(20, "16 18", 4), "");
    assert!(notes(60, "18 20", 1).contains("taken to be high-risk"));
    assert!(notes(20, "12", 1).contains("taken to be random"));
    // A faulty low-risk bot is likelier here than so many hits by chance, but not enough to be blamed.
    assert!(notes(20, "12 13 14 15 17 18", 1).contains("taken to be random"));
}

#[test]
fn bots_that_were_typed_are_taken_as_typed() {
    let hits_17 = transcript_text(&[round([100, 20, 20], ["20", "17 18", "18", "20"], "LLL")]);
    let after = |opening: &str| check_transcript(&format!("{opening}{hits_17}"), &options(GameName::Table));
    assert_breaks(&after("Choose Bot strategy\n> LR\n"), "bot", "hit on 17");
    assert_has_no_fault(&after("LR\n"));
}

/// The text of a game of `times` rounds, in each of which both bots bet `bet` and hold on 18.
fn game_of_equal_rounds(bet: u8, times: usize) -> String {
    transcript_text(&vec![round([100, bet, bet], ["20", "18", "18", "20"], "LLL"); times])
}

#[test]
fn a_coin_is_called_unfair_only_beyond_chance_and_a_repeated_game_is_no_new_evidence() {
    let random = |text: &str| check_with_bots(text, Some(Bot::Random));
    // The bound for n tosses that all fall alike is 2 / e^(n / 2), which is below a millionth from 30 on.
    assert_has_no_fault(&random(&game_of_equal_rounds(20, 14)));
    assert_breaks(&random(&game_of_equal_rounds(20, 15)), "bot", "hit in 0 of 30 decisions");
    assert_has_no_fault(&random(&game_of_equal_rounds(20, 14).repeat(2)));
    assert_breaks(
        &random(&(game_of_equal_rounds(20, 14) + &game_of_equal_rounds(21, 14))),
        "bot",
        "hit in 0 of 56 decisions",
    );
    let hits_to_21 = transcript_text(&[round([100, 20, 20], ["20", "12 21", "12 21", "20"], "LWW")]);
    let hits_on = hits_to_21
        .replace("Bot1's score is: 21", "Bot1's score is: 21\nRound 1: Bot1 #2 HIT\nRound 1: Bot1's score is: 22");
    assert_has_no_fault(&random(&hits_to_21));
    assert_breaks(&random(&hits_on.replace("Bot1 won", "Bot1 lost")), "bot", "hit on 21");
}

#[test]
fn a_bet_that_never_comes_is_a_fault_only_beyond_chance() {
    // One of 41 bets is missed 560 times running less than once in a million.
    let rounds = (10..50).cycle().map(|bet| round([100, bet, bet], ["20", "18", "18", "20"], "LLL"));
    let check_rounds = |count| check_text(&transcript_text(&Vec::from_iter(rounds.clone().take(count))));
    assert_has_no_fault(&check_rounds(279));
    assert_breaks(&check_rounds(280), "bet", "In 560 bets, the low-risk bots never bet 50.");
}

#[test]
fn cards_count_as_shown_only_if_they_fit_the_turn() {
    let shown = |first: &str, second: &str| {
        let text = transcript_text(&[round([100, 10, 10], ["12 20", "18", "18", "20"], "LLL")]);
        let with_cards = |text: String, total, cards| {
            text.replace(
                &format!("Round 1: Player1's score is: {total}"),
                &format!("{cards}\nRound 1: Player1's score is: {total}"),
            )
        };
        check_text(&with_cards(with_cards(text, 12, first), 20, second))
    };
    let seen = |first, second| {
        let report = shown(first, second);
        assert_has_no_fault(&report);
        ["an ace as 11", "an ace as 1", "several aces"]
            .map(|case| !report.unseen.contains(&format!("cards with {case}")))
    };
    assert_eq!(seen("KH 2D", "KH 2D 8S"), [false, false, false]);
    assert_eq!(seen("AH AD", "AH AD 8S"), [true, false, true]);
    assert_breaks(&shown("KH 2D", "KH 2D 7S"), "total", "as 20, but that is 19");
    assert_breaks(&shown("KH\n2D", "You drew 7S"), "total", "as 20, but that is 19");
    let text = transcript_text(&[round([100, 10, 10], ["20", "18", "18", "20"], "LLL")]);
    let cards_after = text.replace("Player1's score is: 20\n", "Player1's score is: 20\nKH 9D\n");
    assert_breaks(&check_text(&cards_after), "total", "as 20, but that is 19");
    let only_own_cards = cards_after.replace("9D", "QD").replace("Dealer's score is: 20", "Dealer's score is: 23");
    assert!(describe_faults(&check_text(&only_own_cards)).contains("Dealer had 23 from two cards"));
    assert_has_no_fault(&shown("KH 2D", "KH 3D 9S"));
    assert_has_no_fault(&shown("KH 2D 9S", "KH 2D"));
}
