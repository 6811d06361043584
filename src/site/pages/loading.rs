//! The static site's only HTML file, which shows a loading message until the first page is ready.

use maud::html;

use super::layout::{self, Page};
use crate::site::hosting::Hosting;
use crate::site::links::Links;

/// The policy is in the page, because we cannot set a file host's headers. It need not allow WebAssembly, which runs
/// only in the worker.
const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; script-src 'self'; worker-src 'self'; style-src 'self'; \
                                       img-src 'self'; connect-src 'self'; manifest-src 'self'; form-action 'none'; \
                                       base-uri 'none'";
const DESCRIPTION: &str =
    "Two blackjack games, with a coach. Place 16 cards to make nine hands, or face a dealer who hunts one player.";
const BROWSER_REQUIREMENTS: &str = "The game needs JavaScript and WebAssembly, in a browser at least as new as \
                                    Safari 16.4, Chrome 109 or Firefox 121.";

/// The text of the static site's `index.html`.
///
/// `folder` holds the style sheets and the scripts. `start_script` starts the site, and imports `modules`.
pub fn static_index_html(folder: &str, start_script: &str, modules: &[&str]) -> String {
    let links = Links { hosting: Hosting::Static { home: String::new() } };
    let in_folder = |name: &str| format!("{folder}/{name}");
    let head = html! {
        meta http-equiv="Content-Security-Policy" content=(CONTENT_SECURITY_POLICY);
        meta name="description" content=(DESCRIPTION);
        meta name="theme-color" content="#14603f";
        link rel="manifest" href="manifest.webmanifest";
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
