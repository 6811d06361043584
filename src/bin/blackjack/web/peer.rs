//! Finding out which account of this computer has made a connection to the server. Only Linux tells.

use std::net::SocketAddr;

use axum::extract::connect_info::Connected;
use axum::serve::IncomingStream;
use tokio::net::TcpListener;

/// Who is at the other end of a connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "only Linux knows an account"))]
pub enum Peer {
    /// The account that started the server.
    Owner,
    OtherAccount,
    /// The system does not tell, or a service of the system passes the connection on, as it does under WSL.
    Unknown,
}

impl Connected<IncomingStream<'_, TcpListener>> for Peer {
    fn connect_info(stream: IncomingStream<'_, TcpListener>) -> Self {
        match stream.io().local_addr() {
            Ok(server) => Self::at(*stream.remote_addr(), server),
            Err(_) => Self::Unknown,
        }
    }
}

impl Peer {
    /// Who has connected from the address `client` to the address `server`.
    #[cfg(target_os = "linux")]
    pub fn at(client: SocketAddr, server: SocketAddr) -> Self {
        const ROOT: u32 = 0;
        // The list of sockets can skip a line if it changes while it is being read, so it gets a second reading.
        let files = ["/proc/net/tcp", "/proc/net/tcp6", "/proc/net/tcp", "/proc/net/tcp6"];
        match files.into_iter().find_map(|file| linux::socket_owner(file, client, server)) {
            Some(user) if user == rustix::process::geteuid().as_raw() => Self::Owner,
            Some(ROOT) | None => Self::Unknown,
            Some(_) => Self::OtherAccount,
        }
    }

    #[cfg(not(target_os = "linux"))]
    pub fn at(_client: SocketAddr, _server: SocketAddr) -> Self {
        Self::Unknown
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use std::fs::File;
    use std::io::{BufRead, BufReader};
    use std::net::{IpAddr, SocketAddr};

    /// The user ID of the open socket that is connected from `client` to `server`, according to a list in `/proc/net`.
    pub(super) fn socket_owner(list: &str, client: SocketAddr, server: SocketAddr) -> Option<u32> {
        for line in BufReader::new(File::open(list).ok()?).lines().map_while(Result::ok) {
            let fields: Vec<_> = line.split_whitespace().collect();
            let [_, local, remote, _, _, _, _, user, _, inode, ..] = fields[..] else { continue };
            // A socket that its program has closed has the inode 0, and is listed as root's whoever opened it.
            if parse_address(local) == Some(client) && parse_address(remote) == Some(server) && inode != "0" {
                return user.parse().ok();
            }
        }
        None
    }

    /// Reads an address such as `0100007F:0849`. Each group of eight digits is four bytes in the processor's order.
    fn parse_address(text: &str) -> Option<SocketAddr> {
        let (host, port) = text.split_once(':')?;
        let mut bytes = Vec::new();
        for start in (0..host.len()).step_by(8) {
            bytes.extend(u32::from_str_radix(host.get(start..start + 8)?, 16).ok()?.to_ne_bytes());
        }
        let host = match <[u8; 4]>::try_from(bytes) {
            Ok(version_4) => IpAddr::from(version_4),
            Err(bytes) => IpAddr::from(<[u8; 16]>::try_from(bytes).ok()?).to_canonical(),
        };
        Some(SocketAddr::new(host, u16::from_str_radix(port, 16).ok()?))
    }
}
