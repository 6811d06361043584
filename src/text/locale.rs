//! What the environment says of the encoding of text.

/// Whether the locale is a UTF-8 one; `None` if none is set.
pub fn is_utf8() -> Option<bool> {
    let set = |name: &&str| std::env::var(name).ok().filter(|value| !value.is_empty());
    ["LC_ALL", "LC_CTYPE", "LANG"].iter().find_map(set).map(|locale| locale.to_ascii_uppercase().contains("UTF"))
}
