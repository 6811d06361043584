//! The style sheets, scripts and icon, which are compiled in.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Asset {
    pub name: &'static str,
    pub kind: &'static str,
    pub text: &'static str,
}

macro_rules! asset {
    ($name:literal, $kind:literal) => {
        Asset { name: $name, kind: $kind, text: include_str!(concat!("../../assets/web/", $name)) }
    };
}

pub const ICON: Asset = asset!("icon.svg", "image/svg+xml");
pub const SCRIPT: Asset = asset!("main.js", "text/javascript");
pub const STYLES: &[Asset] = &[
    asset!("base.css", "text/css"),
    asset!("cards.css", "text/css"),
    asset!("screen.css", "text/css"),
    asset!("solitaire.css", "text/css"),
    asset!("table.css", "text/css"),
    asset!("review.css", "text/css"),
    asset!("pages.css", "text/css"),
];
/// What [`SCRIPT`] imports.
pub const MODULES: &[Asset] = &[
    asset!("dom.js", "text/javascript"),
    asset!("entry.js", "text/javascript"),
    asset!("keys.js", "text/javascript"),
    asset!("navigation.js", "text/javascript"),
    asset!("playback.js", "text/javascript"),
    asset!("pointer.js", "text/javascript"),
    asset!("preferences.js", "text/javascript"),
    asset!("preview.js", "text/javascript"),
    asset!("widgets.js", "text/javascript"),
];

pub fn named(name: &str) -> Option<Asset> {
    [ICON, SCRIPT].iter().chain(STYLES).chain(MODULES).find(|asset| asset.name == name).copied()
}
