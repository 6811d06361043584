//! `web`: the library's site, served on this computer.

mod adapter;
mod guard;

use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use anyhow::{Context, Result};
use blackjack::site::{Hosting, Site};

use crate::host::{self, Purpose, Saver};

const DEFAULT_PORT: u16 = 2121;
/// How many requests are worked on at once. More wait their turn.
const MOST_AT_ONCE: usize = 8;

pub fn serve(port: Option<u16>, open_browser: bool, save: bool) -> Result<()> {
    let listener = listen(port)?;
    let url = format!("http://{}/", listener.local_addr()?);
    let saver = Saver::start(host::open_store(if save { Purpose::Server } else { Purpose::NoSave })?)?;
    writeln!(io::stdout(), "{url}")?;
    // Whoever wanted only the address may have closed the pipe by now.
    let _ = writeln!(io::stdout(), "Blackjack is at this address until you press Ctrl-C.");
    if open_browser && open::that_detached(&url).is_err() {
        crate::text::tell("No browser could be opened, so open the address yourself.");
    }
    saver.store().lock().check_writable();
    saver.report();
    let router = adapter::router(Arc::new(Site::new(saver.store().clone(), Hosting::Program, host::ALL_CORES)))?;
    listener.set_nonblocking(true)?;
    let runtime =
        tokio::runtime::Builder::new_current_thread().enable_all().max_blocking_threads(MOST_AT_ONCE).build()?;
    runtime.block_on(async { Ok(axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await?) })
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
