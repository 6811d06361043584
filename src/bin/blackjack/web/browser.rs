//! Opening the site in the user's browser. Every account can read a command line, so the key must not be on one.

use std::io::{self, Write};
use std::net::{TcpListener, TcpStream};
use std::thread;
use std::time::Duration;

use super::peer::Peer;

/// How long the browser has to read the file that leads it to the site.
const FILE_LIFETIME: Duration = Duration::from_secs(60);

/// Opens the front page of the server at `listener`. `owners_link` is the address with the key.
pub fn open_site(listener: &TcpListener, owners_link: &str) -> io::Result<()> {
    if is_owner_recognised(listener)? {
        return open::that_detached(format!("http://{}/", listener.local_addr()?));
    }
    // The browser gets the name of a private file, which sends it on to the link.
    let mut file = tempfile::Builder::new().prefix("blackjack-").suffix(".html").tempfile()?;
    write!(file, r#"<!DOCTYPE html><meta http-equiv="refresh" content="0;url={owners_link}">"#)?;
    let path = file.into_temp_path();
    open::that_detached(&path)?;
    thread::Builder::new().spawn(move || {
        thread::sleep(FILE_LIFETIME);
        drop(path);
    })?;
    Ok(())
}

/// Whether the system tells that a connection to `listener` is the owner's, so that no key is needed.
fn is_owner_recognised(listener: &TcpListener) -> io::Result<bool> {
    let server = listener.local_addr()?;
    let client = TcpStream::connect(server)?;
    Ok(Peer::at(client.local_addr()?, server) == Peer::Owner)
}
