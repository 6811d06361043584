pub(crate) mod features;
pub(crate) mod network;
pub(crate) mod state;
