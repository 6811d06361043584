//! Helpers that start `blackjack web` and send it requests.

use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use crate::support::{EVENT_TIMEOUT, User, words};

/// A running `blackjack web`. Dropping this kills it.
pub struct Server {
    pub child: Child,
    /// The address and port that the server listens on, as in `127.0.0.1:2121`.
    pub host: String,
    /// The path of the owner's link, which has the key in it.
    pub link_path: String,
}

impl Server {
    /// Starts the server for `user` on any free port, and waits until it listens.
    pub fn start(user: &User) -> Self {
        Self::start_with_args(user, "web --port 0 --no-open")
    }

    /// Starts the program with these arguments, and waits until it prints the address that it listens on.
    pub fn start_with_args(user: &User, args: &str) -> Self {
        Self::from_command(user.command(&words(args)))
    }

    /// Runs a `command` that starts the server, and waits until it prints its link.
    pub fn from_command(mut command: Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let link = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        assert!(link.starts_with("http://127.0.0.1:"), "{link}");
        let (host, path) = link["http://".len()..].split_once('/').unwrap();
        Self { child, host: host.to_owned(), link_path: format!("/{path}") }
    }

    /// The headers of the owner's browser, once it has opened the link.
    pub fn owners_headers(&self) -> String {
        format!("Host: {}\r\nCookie: key={}", self.host, self.link_path.split('/').nth(2).unwrap())
    }

    /// Sends a request such as `GET /`, and returns the whole reply with its status line and headers.
    pub fn send(&self, request: &str, body: &str) -> String {
        self.send_with_headers(request, &self.owners_headers(), body)
    }

    /// Sends a request like [`Self::send`], but with `headers` instead of the owner's.
    pub fn send_with_headers(&self, request: &str, headers: &str, body: &str) -> String {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(EVENT_TIMEOUT)).unwrap();
        stream.write_all(Self::message(request, headers, body).as_bytes()).unwrap();
        let mut reply = Vec::new();
        // A server that refuses a body may reset the connection after its reply, but it must not hang.
        if let Err(error) = stream.read_to_end(&mut reply) {
            assert!(!matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut), "{request} got no reply");
        }
        String::from_utf8(reply).unwrap()
    }

    /// The text of an HTTP request.
    pub fn message(request: &str, headers: &str, body: &str) -> String {
        format!(
            "{request} HTTP/1.1\r\n\
             {headers}\r\n\
             Connection: close\r\n\
             Content-Type: application/x-www-form-urlencoded\r\n\
             Content-Length: {}\r\n\
             \r\n\
             {body}",
            body.len()
        )
    }

    /// Starts solitaire on `deal`, and places this many `cards` on the spots in order.
    pub fn play_solitaire(&self, deal: u32, cards: usize) {
        let mut game = location(&self.send("POST /games", &format!("deal={deal}"))).to_owned();
        for moves_made in 0..cards {
            let reply = self.send(&format!("POST {game}/move"), &format!("at={moves_made}&move={}", moves_made + 1));
            game = location(&reply).to_owned();
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

/// The address that a reply redirects to. The test fails if the reply is not a redirect.
pub fn location(reply: &str) -> &str {
    reply.lines().find_map(|line| line.strip_prefix("location: ")).unwrap_or_else(|| panic!("{reply}"))
}
