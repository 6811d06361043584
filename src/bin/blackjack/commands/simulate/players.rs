//! The flags that name a run's players.

// The two flags as clap's derive reads them: in separate lists, which loses their order.
#[derive(clap::Args)]
#[group(required = true)]
struct PlayerFlags {
    /// A built-in player. Repeat this flag to compare several players on the same deals
    #[arg(long, value_name = "NAME")]
    player: Vec<String>,
    /// A shell command that starts your own bot. Repeat this flag to compare several bots
    #[arg(long, value_name = "COMMAND", value_hint = clap::ValueHint::CommandString)]
    exec: Vec<String>,
}

/// One player, as it was given on the command line.
pub enum PlayerArg {
    /// The name of a built-in player, from `--player`.
    BuiltIn(String),
    /// The shell command of an outside bot, from `--exec`.
    Outside(String),
}

impl PlayerArg {
    /// The built-in player's name or the outside bot's command, as the user typed it.
    pub fn name(&self) -> &str {
        match self {
            Self::BuiltIn(name) | Self::Outside(name) => name,
        }
    }
}

/// All the players from `--player` and `--exec`. The clap traits are implemented by hand to keep the players' order.
pub struct PlayerArgs {
    /// The players, in the order that they were typed.
    pub in_order: Vec<PlayerArg>,
}

impl clap::FromArgMatches for PlayerArgs {
    /// Merges the values of `--player` and `--exec` into one list, in the order that they have on the command line.
    fn from_arg_matches(matches: &clap::ArgMatches) -> Result<Self, clap::Error> {
        let flags = PlayerFlags::from_arg_matches(matches)?;
        let indices_of = |flag| matches.indices_of(flag).into_iter().flatten();
        let built_in = indices_of("player").zip(flags.player.into_iter().map(PlayerArg::BuiltIn));
        let outside = indices_of("exec").zip(flags.exec.into_iter().map(PlayerArg::Outside));
        let mut indexed_players: Vec<_> = built_in.chain(outside).collect();
        indexed_players.sort_by_key(|&(index, _)| index);
        Ok(Self { in_order: indexed_players.into_iter().map(|(_, player)| player).collect() })
    }

    /// Replaces the whole list of players with the players in `matches`.
    fn update_from_arg_matches(&mut self, matches: &clap::ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

impl clap::Args for PlayerArgs {
    /// Adds the flags `--player` and `--exec` to `command`.
    fn augment_args(command: clap::Command) -> clap::Command {
        PlayerFlags::augment_args(command)
    }

    /// Adds the flags `--player` and `--exec` to a `command` that is parsed to update existing values.
    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        PlayerFlags::augment_args_for_update(command)
    }
}
