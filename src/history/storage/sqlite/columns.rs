//! A game's summary as the named columns of the `games` table.

use std::sync::LazyLock;

use jiff::Timestamp;
use rusqlite::Row;
use rusqlite::types::{FromSql, Value, ValueRef};

use crate::cards::Deal;
use crate::history::challenge::Challenge;
use crate::history::session::{GameKind, Outcome};
use crate::history::storage::join_words;
use crate::history::summary::{Help, Marks, Summary};

/// A column's name, and how to get its value from a summary.
type Column = (&'static str, fn(&Summary) -> Value);

/// The columns that never change after a game has begun. An update skips them, which spares their indexes.
const FIXED: &[Column] = &[
    ("bots", |game| game.kind.bots().map(|bots| bots.name().to_owned()).into()),
    ("deal", |game| game.deal.number().get().cast_signed().into()),
    ("deck", |game| join_words(game.deal.stack().iter()).into()),
    ("started", |game| game.started.as_microsecond().into()),
];

const CHANGING: &[Column] = &[
    ("played", |game| game.played.as_microsecond().into()),
    ("daily", |game| game.marks.daily.into()),
    ("repeated", |game| game.marks.repeat.into()),
    ("helped", |game| game.is_helped().into()),
    ("coached", |game| game.is_coached().into()),
    ("moves", |game| (game.moves as i64).into()),
    ("finished", |game| game.outcome.finished.into()),
    ("score", |game| game.outcome.score.into()),
    ("rounds", |game| game.outcome.rounds.into()),
    ("won", |game| game.outcome.won.into()),
    ("score_before_help", |game| game.help.unwrap_or_default().before.score.into()),
    ("rounds_before_help", |game| game.help.unwrap_or_default().before.rounds.into()),
    ("won_before_help", |game| game.help.unwrap_or_default().before.won.into()),
    ("challenge", |game| game.marks.challenge.as_ref().map(Challenge::to_query).into()),
    ("planned_rounds", |game| game.marks.planned_rounds.into()),
];

/// Reads a row of [`SELECT`] or [`SELECT_ALL`]. Returns `None` if the row has a value that no game can have.
pub(super) fn read_summary(row: &Row<'_>) -> Option<Summary> {
    // Asking SQLite to find each name would slow down long lists.
    summary_from(&|name| row.get_ref(all_names().position(|column| column == name)?).ok())
}

/// Reads a row of `SELECT *` from a file of any version. A column that a later version added gets its default.
pub(super) fn read_summary_of_any_version(row: &Row<'_>) -> Option<Summary> {
    let default = |name: &str| if name.ends_with("_before_help") { ValueRef::Integer(0) } else { ValueRef::Null };
    summary_from(&|name| Some(row.get_ref(name).unwrap_or(default(name))))
}

/// A function that gives the value of the column with this name.
type Values<'a> = dyn Fn(&str) -> Option<ValueRef<'a>> + 'a;

fn summary_from(row: &Values<'_>) -> Option<Summary> {
    let bots = match get::<Option<String>>(row, "bots")? {
        Some(name) => Some(name.parse().ok()?),
        None => None,
    };
    let deal_number = get::<i64>(row, "deal")?.cast_unsigned().try_into().ok()?;
    let stack = get::<String>(row, "deck")?.split_whitespace().map(str::parse).collect::<Result<_, _>>().ok()?;
    let before_help = Outcome {
        finished: false,
        score: get(row, "score_before_help")?,
        rounds: get(row, "rounds_before_help")?,
        won: get(row, "won_before_help")?,
    };
    let help = Help { before: before_help, coached: get(row, "coached")? };
    Some(Summary {
        kind: GameKind::with_bots(bots),
        deal: Deal::stacked(deal_number, stack).ok()?,
        started: Timestamp::from_microsecond(get(row, "started")?).ok()?,
        played: Timestamp::from_microsecond(get(row, "played")?).ok()?,
        marks: Marks {
            daily: get(row, "daily")?,
            repeat: get(row, "repeated")?,
            challenge: get::<Option<String>>(row, "challenge")?.map(Challenge::try_from).transpose().ok()?,
            planned_rounds: get(row, "planned_rounds")?,
        },
        help: get::<bool>(row, "helped")?.then_some(help),
        moves: get::<i64>(row, "moves")?.try_into().ok()?,
        outcome: Outcome {
            finished: get(row, "finished")?,
            score: get(row, "score")?,
            rounds: get(row, "rounds")?,
            won: get(row, "won")?,
        },
    })
}

fn get<T: FromSql>(row: &Values<'_>, name: &str) -> Option<T> {
    T::column_result(row(name)?).ok()
}

fn all_names() -> impl Iterator<Item = &'static str> {
    FIXED.iter().chain(CHANGING).map(|(name, _)| *name)
}

/// The query for every summary.
pub(super) static SELECT_ALL: LazyLock<String> =
    LazyLock::new(|| format!("SELECT {} FROM games", Vec::from_iter(all_names()).join(", ")));

/// The query for one summary. Its parameter is the game's ID.
pub(super) static SELECT: LazyLock<String> = LazyLock::new(|| format!("{} WHERE id = ?", *SELECT_ALL));

/// The statement that adds a game. Its parameters are [`insert_values`], and then the game's ID or NULL.
pub(super) static INSERT: LazyLock<String> = LazyLock::new(|| {
    let names = Vec::from_iter(all_names().chain(["id"]));
    format!("INSERT INTO games ({}) VALUES ({})", names.join(", "), vec!["?"; names.len()].join(", "))
});

/// The statement that updates a game. Its parameters are [`update_values`], and then the game's ID.
pub(super) static UPDATE: LazyLock<String> = LazyLock::new(|| {
    let assignments: Vec<_> = CHANGING.iter().map(|(name, _)| format!("{name} = ?")).collect();
    format!("UPDATE games SET {} WHERE id = ?", assignments.join(", "))
});

pub(super) fn insert_values(game: &Summary) -> impl Iterator<Item = Value> {
    FIXED.iter().chain(CHANGING).map(|(_, value_of)| value_of(game))
}

pub(super) fn update_values(game: &Summary) -> impl Iterator<Item = Value> {
    CHANGING.iter().map(|(_, value_of)| value_of(game))
}
