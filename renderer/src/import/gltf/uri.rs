//! The buffers and images that a file refers to. Nothing is ever fetched from a network.

use crate::files::{self, locate};
use crate::{Error, Result};
use std::path::Path;

pub fn read(uri: &str, folder: &Path) -> Result<Vec<u8>> {
    if let Ok(data) = data_url::DataUrl::process(uri) {
        return Ok(data
            .decode_to_vec()
            .map_err(|_| Error::Invalid("its data URI is not valid base64".into()))?
            .0);
    }
    // Not every exporter escapes, so a name with a literal % is tried as it stands too.
    let escaped = locate(&percent_encoding::percent_decode_str(uri).decode_utf8_lossy(), folder)?;
    let literal = locate(uri, folder).ok().filter(|path| !escaped.exists() && path.exists());
    files::read_named(&literal.unwrap_or(escaped))
}
