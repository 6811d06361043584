//! Which game is played with which settings, and the ways to start an episode of it.

use blackjack::arena;
use blackjack::cards::DealNumber;
use blackjack::learning::advice::Grade;
use blackjack::roster::{self, TablePlayer};
use blackjack::solitaire::Board;
use blackjack::table::{Bot, Move};
use blackjack::text::json;
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::arguments::{checked_count, value_error};
use crate::episode::{ActionNumber, Episode};
use crate::layout::ObservationLayout;
use crate::solitaire::{self, SolitaireEpisode};
use crate::table::{self, TableEpisode};

/// One of the two games, with its settings.
#[derive(Clone, Copy)]
pub enum EpisodeSettings {
    Solitaire,
    Table { bots: Bot, rounds: u32 },
}

/// The table's settings as Python passes them: the bots' name and the number of rounds.
type BotsAndRounds = (&'static str, u32);

/// A game and its settings, as a Python object. Code that works for both games asks this type wherever they differ.
#[pyclass(frozen, name = "Rules", module = "blackjack_coach._engine")]
#[derive(Clone, Copy)]
pub struct PyRules {
    pub settings: EpisodeSettings,
}

#[pymethods]
impl PyRules {
    /// Makes the table's rules from the bots' name and the number of rounds, or solitaire's rules from `None`.
    #[new]
    fn new(table: Option<(String, i128)>) -> PyResult<Self> {
        let Some((bots, rounds)) = table else { return Ok(Self { settings: EpisodeSettings::Solitaire }) };
        let rounds = checked_count("rounds", rounds, table::MAX_ROUNDS as usize)? as u32;
        let bots = bots.parse().map_err(value_error)?;
        Ok(Self { settings: EpisodeSettings::Table { bots, rounds } })
    }

    /// Describes each field of an observation: its name, its start and end index, and the lowest and highest number
    /// that it can hold.
    fn fields(&self) -> Vec<(&'static str, usize, usize, i32, i32)> {
        let fields = self.layout().fields.iter();
        fields.map(|field| (field.name, field.start, field.end, *field.bounds.start(), *field.bounds.end())).collect()
    }

    /// How many numbers an observation has.
    const fn observation_width(&self) -> usize {
        self.layout().width
    }

    /// The size of the action space.
    const fn action_count(&self) -> usize {
        self.layout().action_count
    }

    /// The names of this game's built-in players.
    fn player_names(&self) -> Vec<&'static str> {
        match self.settings {
            EpisodeSettings::Solitaire => roster::solitaire_names().collect(),
            EpisodeSettings::Table { .. } => TablePlayer::names().collect(),
        }
    }

    /// The standard spelling of a built-in player's name, such as `low-risk` for `LR`. Raises `ValueError` if this game
    /// has no such player.
    pub fn player_name(&self, name: &str) -> PyResult<&'static str> {
        let found = match self.settings {
            EpisodeSettings::Solitaire => roster::solitaire_player(name).map(|(name, _)| name),
            EpisodeSettings::Table { .. } => TablePlayer::from_name(name).map(TablePlayer::name),
        };
        found.ok_or_else(|| value_error(arena::Error::unknown_player(name, self.player_names().into_iter())))
    }

    /// Describes an action in words, such as `spot 7` or `bet 30`.
    pub fn action_name(&self, action: ActionNumber) -> String {
        let name = match self.settings {
            EpisodeSettings::Solitaire => solitaire::spot_for_action(action, &Board::default())
                .map(|spot| if spot.is_discard() { "discard".into() } else { format!("spot {spot}") }),
            EpisodeSettings::Table { .. } => table::move_for_action(action).map(|choice| match choice {
                Move::Bet(bet) => format!("bet {bet}"),
                Move::Hit | Move::Hold => choice.to_string(),
            }),
        };
        name.unwrap_or_else(|| "no move".into())
    }

    /// Tells `pickle` and `copy` how to make these rules again.
    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (Option<BotsAndRounds>,)) {
        let table = match self.settings {
            EpisodeSettings::Solitaire => None,
            EpisodeSettings::Table { bots, rounds } => Some((bots.name(), rounds)),
        };
        (py.get_type::<Self>(), (table,))
    }
}

impl PyRules {
    /// The shape of this game's observations and actions.
    pub const fn layout(&self) -> &'static ObservationLayout {
        match self.settings {
            EpisodeSettings::Solitaire => &solitaire::observation::LAYOUT,
            EpisodeSettings::Table { .. } => &table::observation::LAYOUT,
        }
    }

    /// The number of rounds in a game, by which a report divides the game's result. Solitaire counts as one round.
    pub const fn rounds_per_game(&self) -> u32 {
        match self.settings {
            EpisodeSettings::Solitaire => 1,
            EpisodeSettings::Table { rounds, .. } => rounds,
        }
    }

    /// The points or chips that an environment charges for an illegal action.
    pub const fn illegal_action_penalty(&self) -> f64 {
        match self.settings {
            EpisodeSettings::Solitaire => 0.1,
            // With the usual discount of 0.99, putting off the loss of a bet of 100 by one step gains one chip.
            EpisodeSettings::Table { .. } => 1.0,
        }
    }

    /// The grade that a review gives to a move that is `cost` points or chips worse than the best move.
    pub fn grade_of_cost(&self, cost: f64) -> Grade {
        match self.settings {
            EpisodeSettings::Solitaire => Grade::of_points(cost),
            EpisodeSettings::Table { .. } => Grade::of_chips(cost),
        }
    }

    /// Starts a game on a numbered deal.
    pub fn new_episode(&self, deal: DealNumber) -> Box<dyn Episode> {
        match self.settings {
            EpisodeSettings::Solitaire => Box::new(SolitaireEpisode::new(deal.into())),
            EpisodeSettings::Table { bots, rounds } => Box::new(TableEpisode::new(deal, bots, rounds)),
        }
    }

    /// Makes a game that has reached the position written as JSON in `text`. The seed orders the unseen cards.
    pub fn episode_from_json(&self, text: &str, seed: DealNumber) -> PyResult<Box<dyn Episode>> {
        let parsed = json::parse(text).map_err(value_error)?;
        match self.settings {
            EpisodeSettings::Solitaire => {
                let position = json::read(parsed).map_err(value_error)?;
                Ok(Box::new(SolitaireEpisode::from_position(&position, seed)))
            }
            EpisodeSettings::Table { rounds, .. } => {
                let position = json::read(parsed).map_err(value_error)?;
                Ok(Box::new(TableEpisode::from_position(&position, rounds, seed)?))
            }
        }
    }

    /// Makes a game that shows this observation, or returns `None` if the observation is of a finished game. The seed
    /// orders the unseen cards. Raises `ValueError` if no game could give the observation.
    pub fn episode_from_observation(
        &self,
        observation: &[f32],
        seed: DealNumber,
    ) -> PyResult<Option<Box<dyn Episode>>> {
        let layout = self.layout();
        layout.check_bounds(observation)?;
        let episode: Box<dyn Episode> = match self.settings {
            EpisodeSettings::Solitaire => {
                let Some(position) = solitaire::observation::read_position(observation)? else { return Ok(None) };
                Box::new(SolitaireEpisode::from_position(&position, seed))
            }
            EpisodeSettings::Table { .. } => {
                let rounds_left = table::observation::read_rounds_left(observation);
                if rounds_left == 0 {
                    return Ok(None);
                }
                let position = table::observation::read_position(observation)?;
                Box::new(TableEpisode::from_position(&position, rounds_left, seed)?)
            }
        };
        let (mut rebuilt, mut mask) = layout.zeroed_observation_and_mask();
        episode.observe(&mut rebuilt, &mut mask);
        layout.check_consistent(observation, &rebuilt)?;
        Ok(Some(episode))
    }

    /// The coach's value of a finished game's observation: the final score in solitaire, and no more chips at the table.
    pub fn value_when_over(&self, observation: &[f32]) -> PyResult<f64> {
        match self.settings {
            EpisodeSettings::Solitaire => Ok(solitaire::observation::read_score(observation)?.into()),
            EpisodeSettings::Table { .. } => Ok(0.0),
        }
    }
}
