//! `blackjack web`, and a client for it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use crate::support::{User, words};

pub struct Server {
    pub child: Child,
    pub host: String,
}

impl Server {
    pub fn start(user: &User, flags: &str) -> Self {
        let mut child = user.command(&words(flags)).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let url = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        assert!(url.starts_with("http://127.0.0.1:"), "{url}");
        Self { child, host: url["http://".len()..].trim_end_matches('/').to_owned() }
    }

    /// The whole reply to a request, such as `GET /`, with these headers and no others.
    pub fn raw(&self, request: &str, headers: &str, body: &str) -> String {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let kind = "Content-Type: application/x-www-form-urlencoded";
        let head =
            format!("{request} HTTP/1.1\r\n{headers}\r\nConnection: close\r\n{kind}\r\nContent-Length: {}", body.len());
        stream.write_all(format!("{head}\r\n\r\n{body}").as_bytes()).unwrap();
        let mut reply = Vec::new();
        // A server that refuses a body may reset the connection after its reply.
        stream.read_to_end(&mut reply).ok();
        String::from_utf8(reply).unwrap()
    }

    pub fn send(&self, request: &str, body: &str) -> String {
        self.raw(request, &format!("Host: {}", self.host), body)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

pub const ANY_PORT: &str = "web --port 0 --no-open";

pub fn location(reply: &str) -> &str {
    reply.lines().find_map(|line| line.strip_prefix("location: ")).unwrap_or_else(|| panic!("{reply}"))
}
