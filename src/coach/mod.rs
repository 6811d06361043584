pub(crate) mod solitaire;
