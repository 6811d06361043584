//! The secret that lets the owner in when the system cannot tell who is connecting.
//!
//! The link that the server prints has the key in its path. Opening that link stores the key in a cookie. The key stays
//! the same from run to run, so that bookmarks keep working.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use axum::http::{HeaderMap, header};

use blackjack::history::storage::sqlite::open_private_file;

const FILE_NAME: &str = "web-key";
/// How many hexadecimal digits a key has.
const LENGTH: usize = 32;
/// The start of the path of the owner's link.
const LINK_PREFIX: &str = "/key/";
/// How many seconds the cookie lasts. Browsers allow at most 400 days, so every page renews it.
const COOKIE_SECONDS: u32 = 400 * 24 * 60 * 60;

pub struct Key(String);

impl Key {
    /// Reads the key in the data `folder`, or else makes a new one. With `may_save`, a new key is saved for later runs.
    pub fn load(folder: Option<&Path>, may_save: bool) -> Result<Self> {
        let path = folder.map(|folder| folder.join(FILE_NAME));
        if let Some(key) = path.as_deref().and_then(Self::read) {
            return Ok(key);
        }
        let random = || getrandom::u64().context("cannot get a random number from the operating system");
        let key = format!("{:016x}{:016x}", random()?, random()?);
        if may_save && let Some(path) = path {
            // If the key cannot be saved, it still works until the server stops.
            let _ = fs::remove_file(&path);
            let _ = open_private_file(&path).and_then(|mut file| file.write_all(key.as_bytes()));
        }
        Ok(Self(key))
    }

    /// Reads a saved key. A file that another account owns is ignored, because that account would know the key.
    fn read(path: &Path) -> Option<Self> {
        #[cfg(unix)]
        if std::os::unix::fs::MetadataExt::uid(&fs::symlink_metadata(path).ok()?) != rustix::process::geteuid().as_raw()
        {
            return None;
        }
        let key = fs::read_to_string(path).ok()?;
        (key.len() == LENGTH && key.bytes().all(|byte| byte.is_ascii_hexdigit())).then_some(Self(key))
    }

    /// The path of the owner's link. Any address of the site can be added to it.
    pub fn link_path(&self) -> String {
        format!("{LINK_PREFIX}{}/", self.0)
    }

    /// If `address` is a link with some key, returns whether that is this key, and the address that the link leads to.
    pub fn check_link(&self, address: &str) -> Option<(bool, String)> {
        let (key, rest) = address.strip_prefix(LINK_PREFIX)?.split_at_checked(LENGTH)?;
        // An address that started with two slashes would lead to another host.
        Some((self.matches(key), format!("/{}", rest.trim_start_matches(['/', '\\']))))
    }

    /// Whether a request with these headers has this key in a cookie.
    pub fn is_in_cookie(&self, headers: &HeaderMap) -> bool {
        let lists = headers.get_all(header::COOKIE).iter().filter_map(|list| list.to_str().ok());
        let mut cookies = lists.flat_map(|list| list.split(';')).filter_map(|cookie| cookie.split_once('='));
        cookies.any(|(_, value)| self.matches(value))
    }

    /// The value of the header that stores this key in the browser. Servers with different data folders need cookies
    /// with different names.
    pub fn cookie(&self) -> String {
        format!("blackjack-{}={}; Path=/; Max-Age={COOKIE_SECONDS}; HttpOnly; SameSite=Lax", &self.0[..4], self.0)
    }

    /// Compares every byte, so that the time of an answer does not tell how much of a guess was right.
    fn matches(&self, guess: &str) -> bool {
        let differences = self.0.bytes().zip(guess.bytes()).filter(|(own, guessed)| own != guessed).count();
        guess.len() == LENGTH && differences == 0
    }
}
