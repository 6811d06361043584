//! The static site's only HTML file, which shows a loading message until the first page is ready.

use maud::{PreEscaped, html};

use super::layout::{self, Page};
use crate::site::hosting::Hosting;
use crate::site::links::Links;

/// The policy is in the page, because we cannot set a file host's headers. It need not allow WebAssembly, which runs
/// only in the worker. The rule for scripts is added later, because it needs a hash.
const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; worker-src 'self'; style-src 'self'; \
                                       img-src 'self'; connect-src 'self'; manifest-src 'self'; form-action 'none'; \
                                       base-uri 'none'";
const DESCRIPTION: &str =
    "Two blackjack games, with a coach. Place 16 cards to make nine hands, or face a dealer who hunts one player.";
const BROWSER_REQUIREMENTS: &str = "The game needs JavaScript and WebAssembly, in a browser at least as new as \
                                    Safari 16.5, Chrome 109 or Firefox 121.";

/// The script that adds the last slash to the site's address, if a host serves the folder without it. The files would
/// otherwise be looked for in the folder above, so this script must be in the page itself.
///
/// It is one line, so that its hash stays the same on a host that changes line ends.
pub const ADD_SLASH_SCRIPT: &str = r#"if (!/(\/|\/index|\.html?)$/.test(location.pathname)) history.replaceState(null, "", location.pathname + "/" + location.search + location.hash);"#;

/// The text of the static site's `index.html`.
///
/// `folder` holds the style sheets and the scripts. `start_script` starts the site, and imports `modules`.
/// `add_slash_hash` is the hash of [`ADD_SLASH_SCRIPT`], as in `sha256-…`.
pub fn static_index_html(folder: &str, start_script: &str, modules: &[&str], add_slash_hash: &str) -> String {
    let links = Links { hosting: Hosting::Static { home: String::new() } };
    let in_folder = |name: &str| format!("{folder}/{name}");
    let head = html! {
        meta http-equiv="Content-Security-Policy"
            content={ (CONTENT_SECURITY_POLICY) "; script-src 'self' '" (add_slash_hash) "'" };
        script { (PreEscaped(ADD_SLASH_SCRIPT)) }
        meta name="description" content=(DESCRIPTION);
        meta name="theme-color" content="#14603f";
        link rel="manifest" href="manifest.json";
        link rel="apple-touch-icon" href="icon-maskable.png";
        (layout::asset_links(|asset| in_folder(asset.name)))
        @for module in modules { link rel="modulepreload" href=(in_folder(module)); }
        script type="module" src=(in_folder(start_script)) {}
    };
    // A browser that is too old even to parse the script still shows this message, after a moment.
    let content = html! {
        section #starting .panel.narrow {
            h1 { "Loading Blackjack" }
            p #cause role="alert" { (BROWSER_REQUIREMENTS) }
        }
    };
    layout::full_document(&links, Page::new("Play", content), None, head).into_string()
}
