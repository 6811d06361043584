//! The games in a browser. The server draws every page; the page's script only swaps them in, so
//! no rule exists outside the engine.

mod failure;
mod games;
mod guard;
mod pages;
mod reviews;
mod routes;

use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use anyhow::{Context, Result};

use self::games::Games;
use self::reviews::Reviews;
use crate::history::Keeper;

const DEFAULT_PORT: u16 = 2121;

struct App {
    games: Games,
    reviews: Reviews,
}

pub fn serve(port: Option<u16>, open_browser: bool, save: bool) -> Result<()> {
    let listener = listen(port)?;
    let address = listener.local_addr()?;
    let app = Arc::new(App { games: Games::new(Keeper::new(save)), reviews: Reviews::default() });
    let url = format!("http://{address}/");
    writeln!(io::stdout(), "{url}")?;
    // Whoever wanted only the address may have closed the pipe by now.
    let _ = writeln!(io::stdout(), "Blackjack is at this address until you press Ctrl-C.");
    if open_browser && open::that_detached(&url).is_err() {
        crate::text::tell("No browser could be opened, so open the address yourself.");
    }
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?
        .block_on(async { Ok(axum::serve(tokio::net::TcpListener::from_std(listener)?, routes::router(app)).await?) })
}

fn listen(port: Option<u16>) -> Result<TcpListener> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    if let Some(port) = port {
        return bind(port).with_context(|| format!("cannot listen on port {port}; --port 0 takes any free one"));
    }
    // The next few ports first, so that open tabs find a restarted server again.
    let listener = (DEFAULT_PORT..DEFAULT_PORT + 10).find_map(|port| bind(port).ok()).map_or_else(|| bind(0), Ok)?;
    let port = listener.local_addr()?.port();
    if port != DEFAULT_PORT {
        crate::text::tell(&format!("Port {DEFAULT_PORT} is taken, so this uses port {port}."));
    }
    Ok(listener)
}
