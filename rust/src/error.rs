use std::{ffi::c_int, fmt};

use crate::ffi;

/// Why an input was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Error {
    /// The domain separation tag is empty.
    EmptyTag = 9,
    /// The format keeps flags in the top bits of a coordinate, and the curve has too few to spare.
    NoRoomForFlags = 12,
    /// An encoding has the wrong length.
    Length = 32,
    /// A coordinate is not below p.
    Range = 33,
    /// The point is not on the curve.
    NotOnCurve = 34,
    /// The point or value is not in the subgroup of order r.
    NotInSubgroup = 35,
    /// The first byte of a compressed point is not 2 or 3.
    Prefix = 36,
    /// The flag bits mean nothing in this format, or contradict the coordinates.
    Flags = 37,
    /// There are not as many scalars as points.
    Counts = -1,
}

impl Error {
    /// The types rule out every other status.
    pub(crate) fn from_code(code: c_int) -> Self {
        use Error::*;
        let all =
            [EmptyTag, NoRoomForFlags, Length, Range, NotOnCurve, NotInSubgroup, Prefix, Flags];
        let found = all.into_iter().find(|&error| error as c_int == code);
        found.unwrap_or_else(|| panic!("a bug in the crate dodeca: {}", message(code)))
    }
}

fn message(code: c_int) -> &'static str {
    // SAFETY: Every code has a static message.
    unsafe { ffi::static_text(ffi::status_message(ffi::Status(code))) }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match *self {
            Self::Counts => "there are not as many scalars as points",
            error => message(error as c_int),
        })
    }
}

impl std::error::Error for Error {}
