//! What the environment variables say about the encoding of text.

/// Whether the locale uses UTF-8, going by the first of `LC_ALL`, `LC_CTYPE` and `LANG` that has a value. Returns
/// `None` if none of them has one.
pub fn is_utf8() -> Option<bool> {
    let mut values = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().filter_map(|name| std::env::var(name).ok());
    let locale = values.find(|value| !value.is_empty())?;
    Some(locale.to_ascii_uppercase().contains("UTF"))
}
