//! The flags that name a run's players.

#[derive(clap::Args)]
#[group(required = true)]
struct PlayerFlags {
    /// A built-in player; repeat it to compare several on the same deals
    #[arg(long, value_name = "NAME")]
    player: Vec<String>,
    /// A shell command that starts your own bot; may be repeated too
    #[arg(long, value_name = "COMMAND", value_hint = clap::ValueHint::CommandString)]
    exec: Vec<String>,
}

pub enum Player {
    BuiltIn(String),
    Outside(String),
}

impl Player {
    pub fn name(&self) -> &str {
        let (Self::BuiltIn(name) | Self::Outside(name)) = self;
        name
    }
}

/// `--player` and `--exec` in the order typed, which clap's derive would lose.
pub struct Players(pub Vec<Player>);

impl clap::FromArgMatches for Players {
    fn from_arg_matches(matches: &clap::ArgMatches) -> Result<Self, clap::Error> {
        let flags = PlayerFlags::from_arg_matches(matches)?;
        let places = |id| matches.indices_of(id).into_iter().flatten();
        let mut players: Vec<_> = places("player").zip(flags.player.into_iter().map(Player::BuiltIn)).collect();
        players.extend(places("exec").zip(flags.exec.into_iter().map(Player::Outside)));
        players.sort_by_key(|&(place, _)| place);
        Ok(Self(players.into_iter().map(|(_, player)| player).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &clap::ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|players| *self = players)
    }
}

impl clap::Args for Players {
    fn augment_args(command: clap::Command) -> clap::Command {
        PlayerFlags::augment_args(command)
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        PlayerFlags::augment_args_for_update(command)
    }
}
