//! The lessons and the summary of their rules, as lines of text for a terminal.

use blackjack::learning::lessons::{self, Example, Lesson};
use blackjack::learning::progress;
use blackjack::learning::rules::{self, Rule};
use blackjack::table::Seat;
use blackjack::wording::{GameName, capitalized};

use super::look::{Look, STRONG};
use super::{board, table_screen};

/// The lines that list the lessons of `game`, with the command that starts the next. `done` has the completed rules.
pub fn contents(look: Look, game: GameName, done: &[Rule]) -> Vec<String> {
    let mut lines = vec![look.paint(STRONG, capitalized(game)), lessons::introduction(game)];
    for lesson in Lesson::of_game(game) {
        lines.push(format!("{lesson:>4}  {}{}", lesson.title(), progress::mark(lesson, done)));
    }
    let (label, command) = match progress::next_rule(game, done) {
        Some(_) if done.is_empty() => ("Start with", format!("blackjack learn {game}")),
        Some(_) => ("Go on with", format!("blackjack learn {game}")),
        None => ("All done. Practise with", format!("blackjack practice {game}")),
    };
    lines.push(format!("{label}: {}", look.paint(STRONG, command)));
    lines
}

/// The command that teaches from `rule` on.
pub fn command_for(rule: Rule) -> String {
    format!("blackjack learn {} --rule {}", rule.game(), rule.number())
}

/// The lines of the summary of `game`: how to use the rules, the rules, and the words that they use.
pub fn summary(game: GameName) -> Vec<String> {
    let mut lines = vec![rules::how_to_use(game).into(), String::new()];
    lines.extend(Rule::of_game(game).into_iter().map(|rule| format!("{}. {}.", rule.number(), rule.instruction())));
    lines.extend([String::new(), rules::definitions(game).into()]);
    lines
}

/// The lines that teach one rule: its sentence, its example, why it works, and what it is worth. The first rule of a
/// lesson also has the lesson's introduction.
pub fn rule_lines(look: Look, rule: Rule) -> Vec<String> {
    let lesson = Lesson::for_rule(rule);
    let explanation = lessons::explain(rule);
    let mut lines = vec![look.paint(STRONG, lesson.heading())];
    if lesson.rules().first() == Some(&rule) {
        lines.push(lesson.introduction().into());
    }
    lines.extend([String::new(), look.paint(STRONG, rule.heading()), String::new()]);
    match explanation.example {
        Example::Solitaire { position, tempting, right } => {
            lines.extend(board::marked_board(position.board(), tempting, right));
            lines.push(format!("{} They are marked [tempting] and <right>.", explanation.example.caption()));
        }
        Example::Table { position, .. } => {
            lines.push(format!("Beside low-risk bots. {}", table_screen::net_wins_sentence(&position)));
            lines.extend(table_screen::unseen_cards_lines(position.unseen()));
            if look.can_draw {
                lines.extend(table_screen::drawn_hand(look, position.player(Seat::Player1).hand()));
            }
            lines.extend(table_screen::user_hand_sentence(&position));
            lines.push(explanation.example.caption());
        }
    }
    lines.extend([String::new(), format!("{} {}", explanation.why, explanation.worth)]);
    lines
}
