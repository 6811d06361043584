//! The `learn` command.

use std::str::FromStr;

use anyhow::Result;
use blackjack::history::GameStore;
use blackjack::learning::lessons::{Lesson, POSITIONS_PER_RULE, ParseLessonError};
use blackjack::learning::practice::Topic;
use blackjack::learning::practice_loop::PracticeEnd;
use blackjack::learning::progress;
use blackjack::learning::rules::Rule;
use blackjack::wording::{GameName, count};

use super::pause_after_repair;
use crate::host::{self, Purpose, Saver};
use crate::terminal::{self, Console};
use crate::usage::bad_usage;

/// Where the user wants to start learning.
#[derive(Clone, Copy)]
enum Start {
    Lesson(Lesson),
    /// The first rule of this game that the user has not completed.
    Game(GameName),
}

impl FromStr for Start {
    type Err = ParseLessonError;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        word.to_ascii_lowercase().parse().map(Self::Game).or_else(|_| word.parse().map(Self::Lesson))
    }
}

#[derive(clap::Args)]
pub struct Args {
    /// The number of a lesson. Or give solitaire or table, to continue that game's lessons [default: list the lessons]
    #[arg(value_name = "LESSON")]
    start: Option<Start>,
    /// Start at the rule with this number
    #[arg(long, value_name = "N", conflicts_with = "card")]
    rule: Option<usize>,
    /// Print a summary of the strategy's rules, to look at while you play
    #[arg(long)]
    card: bool,
}

/// Runs `blackjack learn`: prints the summary of a game's rules, teaches those rules, or lists the lessons.
pub fn run(args: &Args) -> Result<()> {
    let mut console = Console::new();
    let game = match args.start {
        Some(Start::Lesson(lesson)) => lesson.game(),
        Some(Start::Game(game)) => game,
        None => GameName::Solitaire,
    };
    if args.card {
        return Ok(console.print_paragraphs(terminal::lessons::summary(game))?);
    }
    let rules = Rule::of_game(game);
    let mut store = host::open_store(Purpose::Terminal)?;
    let first_rule = match (args.rule, args.start) {
        (Some(number), _) => Some(
            Rule::numbered(game, number)
                .ok_or_else(|| bad_usage(format!("{game} has no rule {number}: use 1 to {}", rules.len())))?,
        ),
        (None, Some(Start::Lesson(lesson))) => Some(lesson.rules()[0]),
        (None, Some(Start::Game(_))) => {
            Some(progress::next_rule(game, &progress::rules_done(&mut store, game)).unwrap_or(rules[0]))
        }
        (None, None) => None,
    };
    let result = match first_rule {
        Some(rule) => teach_from(&mut console, &mut store, rule),
        None => list_lessons(&mut console, &mut store),
    };
    Saver::close_store(store)?;
    result
}

/// Lists the lessons of both games, and marks those that are done.
fn list_lessons(console: &mut Console, store: &mut GameStore) -> Result<()> {
    for game in GameName::ALL {
        let done = progress::rules_done(store, game);
        console.print_paragraphs(terminal::lessons::contents(console.look, game, &done))?;
        console.print_line("")?;
    }
    console.print_line("One lesson: blackjack learn NUMBER")?;
    Ok(console.print_line("All the rules: blackjack learn --card, or blackjack learn table --card")?)
}

/// Teaches rule after rule of one game, until its last rule is done or the user quits.
fn teach_from(console: &mut Console, store: &mut GameStore, mut rule: Rule) -> Result<()> {
    pause_after_repair(console, store)?;
    let game = rule.game();
    while teach(console, store, rule)? == PracticeEnd::Solved {
        let lesson = Lesson::for_rule(rule);
        if lesson.rules().last() == Some(&rule) {
            console.print_line(
                format!("Lesson {lesson} is done. {}", lesson.result_so_far().unwrap_or_default()).trim_end(),
            )?;
        }
        let Some(next) = rule.next() else {
            return Ok(console
                .print_line(format!("That was the last {game} lesson. In a game, type card to see the rules."))?);
        };
        rule = next;
        if !console.ask_to_continue(&rule.to_string())? {
            break;
        }
    }
    Ok(console.print_line(format!("To continue later: {}", terminal::lessons::command_for(rule)))?)
}

/// Shows one rule with its example, and then gives the exercises on that rule.
fn teach(console: &mut Console, store: &mut GameStore, rule: Rule) -> Result<PracticeEnd> {
    console.clear_screen()?;
    console.print_paragraphs(terminal::lessons::rule_lines(console.look, rule))?;
    if !console.ask_to_continue(&format!("{} to try", count(POSITIONS_PER_RULE as u64, "position")))? {
        return Ok(PracticeEnd::Quit);
    }
    terminal::practice::run(console, store, Topic::Lesson(rule, 1))
}
