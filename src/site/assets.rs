//! The style sheets, the scripts and the icon. `blackjack web` serves them, and the static site has them as files.

use crate::coach::assets::COMPILED_IN;

/// A file from `assets/web/`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Asset {
    pub name: &'static str,
    pub media_type: &'static str,
    /// The file's contents. The WebAssembly build leaves them out, because a file host serves them there.
    pub text: &'static str,
}

/// Makes the [`Asset`] for the file of this name in `assets/web/`.
macro_rules! asset {
    ($name:literal, $media_type:literal) => {
        Asset {
            name: $name,
            media_type: $media_type,
            text: if COMPILED_IN { include_str!(concat!("../../assets/web/", $name)) } else { "" },
        }
    };
}

pub const ICON: Asset = asset!("icon.svg", "image/svg+xml");
/// The script that starts a page of `blackjack web`. The static site has its own start script.
pub const MAIN_SCRIPT: Asset = asset!("main.js", "text/javascript");
pub const STYLES: &[Asset] = &[
    asset!("base.css", "text/css"),
    asset!("cards.css", "text/css"),
    asset!("screen.css", "text/css"),
    asset!("solitaire.css", "text/css"),
    asset!("table.css", "text/css"),
    asset!("review.css", "text/css"),
    asset!("pages.css", "text/css"),
    asset!("learning.css", "text/css"),
];
/// The JavaScript modules that both `blackjack web` and the static site import.
pub const MODULES: &[Asset] = &[
    asset!("app.js", "text/javascript"),
    asset!("daily.js", "text/javascript"),
    asset!("dom.js", "text/javascript"),
    asset!("entry.js", "text/javascript"),
    asset!("keys.js", "text/javascript"),
    asset!("navigation.js", "text/javascript"),
    asset!("notice.js", "text/javascript"),
    asset!("offer.js", "text/javascript"),
    asset!("patch.js", "text/javascript"),
    asset!("playback.js", "text/javascript"),
    asset!("pointer.js", "text/javascript"),
    asset!("preferences.js", "text/javascript"),
    asset!("preview.js", "text/javascript"),
    asset!("rooms.js", "text/javascript"),
    asset!("share.js", "text/javascript"),
    asset!("waiting.js", "text/javascript"),
    asset!("widgets.js", "text/javascript"),
];

/// Finds an asset by its file name.
pub fn find(name: &str) -> Option<Asset> {
    [ICON, MAIN_SCRIPT].iter().chain(STYLES).chain(MODULES).find(|asset| asset.name == name).copied()
}
