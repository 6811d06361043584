//! The `web` command, which serves the library's site on this computer.

mod adapter;
mod browser;
mod guard;
mod key;
mod peer;

use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use anyhow::{Context, Result};

use blackjack::site::{Hosting, Site};

use self::key::Key;
use self::peer::Peer;
use crate::host::{self, Purpose, Saver};
use crate::text::print_to_stderr;

const DEFAULT_PORT: u16 = 2121;
/// How many ports are tried in order, starting at the default port.
const PORTS_TO_TRY: u16 = 10;
/// The port number that asks the system for any free port.
const ANY_FREE_PORT: u16 = 0;
/// How many requests are worked on at once. Further requests wait.
const MAX_PARALLEL_REQUESTS: usize = 8;

#[derive(clap::Args)]
pub struct Args {
    /// The port to listen on at 127.0.0.1. Use 0 for any free port [default: 2121, or the next free port]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Print the link, but do not open a browser
    #[arg(long)]
    no_open: bool,
    /// Do not save the games
    #[arg(long)]
    no_save: bool,
}

/// Runs the `web` command: prints the site's address, opens a browser, and serves pages until the program is stopped.
pub fn serve(args: &Args) -> Result<()> {
    let listener = match args.port {
        Some(port) => listen_on(port)
            .with_context(|| format!("cannot listen on port {port} (to use any free port, give --port 0)"))?,
        None => listen_near_default_port()?,
    };
    let purpose = if args.no_save { Purpose::NoSave } else { Purpose::Server };
    let saver = Saver::start(host::open_store(purpose)?)?;
    let key = Key::load(host::data_folder().ok().as_deref(), !args.no_save)?;
    let owners_link = format!("http://{}{}", listener.local_addr()?, key.link_path());

    writeln!(io::stdout(), "{owners_link}")?;
    // A script that wanted only the address may have closed the pipe by now.
    let _ = writeln!(io::stdout(), "Blackjack is at this link until you press Ctrl-C. The link is for you alone.");
    if !args.no_open && browser::open_site(&listener, &owners_link).is_err() {
        print_to_stderr("No browser could be opened, so open the link yourself.");
    }
    saver.store().lock().save_or_check_writable();
    saver.report_status_change();

    let served = run_server(listener, Site::new(saver.store().clone(), Hosting::Program, host::ALL_CORES), key);
    saver.close()?;
    served
}

/// Answers the owner's HTTP requests at `listener` with the pages of `site`. It returns only after an error.
fn run_server(listener: TcpListener, site: Site, key: Key) -> Result<()> {
    let router = adapter::router(Arc::new(site), key)?;
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .max_blocking_threads(MAX_PARALLEL_REQUESTS)
        .build()?;
    runtime.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        Ok(axum::serve(listener, router.into_make_service_with_connect_info::<Peer>()).await?)
    })
}

/// Listens on `port` for connections from this computer only.
fn listen_on(port: u16) -> io::Result<TcpListener> {
    TcpListener::bind((Ipv4Addr::LOCALHOST, port))
}

/// Listens on the default port. If that is taken, it uses another port and tells the user which.
fn listen_near_default_port() -> io::Result<TcpListener> {
    let mut listener = listen_on(DEFAULT_PORT);
    // The next few ports are tried first, so that open tabs find a restarted server again.
    for port in (DEFAULT_PORT + 1..DEFAULT_PORT + PORTS_TO_TRY).chain([ANY_FREE_PORT]) {
        if listener.is_ok() {
            break;
        }
        listener = listen_on(port);
    }
    let listener = listener?;
    let port = listener.local_addr()?.port();
    if port != DEFAULT_PORT {
        print_to_stderr(&format!("Port {DEFAULT_PORT} is in use, so the server uses port {port}."));
    }
    Ok(listener)
}
