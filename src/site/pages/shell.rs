//! The static site's one file of HTML, which shows until the first page is ready.

use maud::html;

use super::{Page, frame};
use crate::site::Hosting;
use crate::site::links::Links;

/// A file host sends no headers of ours, so the policy is in the page. WebAssembly runs only in the worker.
const POLICY: &str = "default-src 'none'; script-src 'self'; worker-src 'self'; style-src 'self'; img-src 'self'; \
                      connect-src 'self'; manifest-src 'self'; form-action 'none'; base-uri 'none'";
const NEEDS: &str = "The game needs JavaScript and WebAssembly, in a browser at least as new as Safari 16.4, \
                     Chrome 109 or Firefox 121.";

/// `folder` has the styles and scripts. `script` starts the site, and imports `modules`.
pub fn shell(folder: &str, script: &str, modules: &[&str]) -> String {
    let links = Links { hosting: Hosting::Static { home: String::new() } };
    let address = |name: &str| format!("{folder}/{name}");
    let head = html! {
        meta http-equiv="Content-Security-Policy" content=(POLICY);
        meta name="description" content="Two blackjack games, with a coach. Place 16 cards to make nine hands, or face a dealer who hunts one player.";
        meta name="theme-color" content="#14603f";
        link rel="manifest" href="manifest.webmanifest";
        link rel="apple-touch-icon" href="icon-maskable.png";
        (frame::shared_files(|asset| address(asset.name)))
        @for module in modules { link rel="modulepreload" href=(address(module)); }
        script type="module" src=(address(script)) {}
    };
    // A browser that cannot even read the script still shows this, after a moment.
    let content = html! {
        section #starting .panel.narrow {
            h1 { "Loading Blackjack" }
            p #cause role="alert" { (NEEDS) }
        }
    };
    frame::document(&links, Page::new("Play", content), None, head).into_string()
}
