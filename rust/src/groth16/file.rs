//! Tells JSON from a binary file. The library reads the second, and the plain form of the first.

use std::borrow::Cow;

#[cfg(feature = "json")]
use super::snarkjs;
use super::{Error, Input, Part};
use crate::Error as Cause;

/// The file's text, if it is JSON. Editors may put a byte order mark first, and rapidsnark pads.
fn json(file: &[u8], part: Part) -> Result<Option<&str>, Error> {
    let mebibytes = [64, 1, 16][part as usize];
    if file.len() > mebibytes << 20 {
        return Err(Error::new(Cause::Limit, part, format!("it is longer than {mebibytes} MiB")));
    }
    let text = std::str::from_utf8(file).unwrap_or_default();
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    let text = text.trim_end_matches(['\0', ' ', '\t', '\r', '\n']);
    let text = text.trim_start_matches([' ', '\t', '\r', '\n']);
    let opens = text == "null" || (text.len() > 1 && text.starts_with(['{', '[']));
    Ok((opens && !text.contains('\0')).then_some(text))
}

/// The bytes are owned if they were JSON.
pub fn key(file: &[u8]) -> Result<Cow<'_, [u8]>, Error> {
    json(file, Part::Key)?.map_or(Ok(file.into()), |text| snarkjs::key(text).map(Cow::Owned))
}

/// Likewise, for a key on that curve.
pub fn proof<'a>(file: &'a [u8], curve: &str) -> Result<Cow<'a, [u8]>, Error> {
    let plain = |text| snarkjs::proof(text, curve).map(Cow::Owned);
    json(file, Part::Proof)?.map_or(Ok(file.into()), plain)
}

/// Nothing, for a binary file.
pub fn json_inputs(file: &[u8]) -> Result<Option<Vec<Input>>, Error> {
    json(file, Part::Inputs)?.map(snarkjs::inputs).transpose()
}

#[cfg(not(feature = "json"))]
mod snarkjs {
    use super::{Cause, Error, Input, Part};

    fn unread<T>(part: Part) -> Result<T, Error> {
        Err(Error::new(Cause::Unrecognized, part, "JSON needs the feature `json` of dodeca"))
    }

    pub fn key(_: &str) -> Result<Vec<u8>, Error> {
        unread(Part::Key)
    }

    pub fn proof(_: &str, _: &str) -> Result<Vec<u8>, Error> {
        unread(Part::Proof)
    }

    pub fn inputs(_: &str) -> Result<Vec<Input>, Error> {
        unread(Part::Inputs)
    }
}
