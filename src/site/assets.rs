//! The style sheets, scripts and icon, which the program serves and the static site has as files.

use crate::coach::assets::COMPILED_IN;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Asset {
    pub name: &'static str,
    pub kind: &'static str,
    pub text: &'static str,
}

macro_rules! asset {
    ($name:literal, $kind:literal) => {
        Asset {
            name: $name,
            kind: $kind,
            text: if COMPILED_IN { include_str!(concat!("../../assets/web/", $name)) } else { "" },
        }
    };
}

pub const ICON: Asset = asset!("icon.svg", "image/svg+xml");
/// The program's first script. The static site has its own.
pub const SCRIPT: Asset = asset!("main.js", "text/javascript");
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
/// What either imports.
pub const MODULES: &[Asset] = &[
    asset!("app.js", "text/javascript"),
    asset!("dom.js", "text/javascript"),
    asset!("entry.js", "text/javascript"),
    asset!("keys.js", "text/javascript"),
    asset!("navigation.js", "text/javascript"),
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

pub fn named(name: &str) -> Option<Asset> {
    [ICON, SCRIPT].iter().chain(STYLES).chain(MODULES).find(|asset| asset.name == name).copied()
}
