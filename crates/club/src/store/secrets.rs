//! Random numbers, links' tokens and digests.

use crate::error::{Error, Result};

/// From the system's source of secrets.
pub fn random<const BYTES: usize>() -> Result<[u8; BYTES]> {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes).map_err(Into::into).map_err(Error::io("The system gave no random numbers"))?;
    Ok(bytes)
}

/// Stands for a text. It is stored, so the way in which it is made must not change.
pub fn digest(text: &str) -> String {
    galloper_engine::Seed([0; 32]).derive(text).hex()
}

/// The secret part of a link: 128 random bits.
pub fn new_token() -> Result<String> {
    Ok(format!("{:032x}", u128::from_le_bytes(random()?)))
}
