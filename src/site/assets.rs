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
pub const STYLES: &[Asset] =
    &[asset!("base.css", "text/css"), asset!("games.css", "text/css"), asset!("pages.css", "text/css")];
/// What [`SCRIPT`] imports.
const MODULES: &[Asset] = &[asset!("controls.js", "text/javascript"), asset!("playback.js", "text/javascript")];

pub fn named(name: &str) -> Option<Asset> {
    [ICON, SCRIPT].iter().chain(STYLES).chain(MODULES).find(|asset| asset.name == name).copied()
}
