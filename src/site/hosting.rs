//! The two ways in which the site reaches a browser.

/// How the site reaches the browser. The hosting decides what the site's addresses look like.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hosting {
    /// `blackjack web` serves the site on this computer only, and answers at every path.
    Program,
    /// A file host serves one HTML file, and the site runs in the browser. So every address is a query on that file.
    Static {
        /// The full address of the HTML file. Shared links start with it.
        home: String,
    },
}
