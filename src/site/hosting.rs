//! The two ways in which the site reaches a browser.

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hosting {
    /// `blackjack web` answers at every path, on this computer alone.
    Program,
    /// A file host has one page, and the site runs in the browser behind it. So an address is a query.
    /// `home` is that page's whole address, which shared links start with.
    Static { home: String },
}
