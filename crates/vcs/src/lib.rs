//! The Atari 2600.
