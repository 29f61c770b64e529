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
    /// The system gave no random bytes.
    NoRandomness = 14,
    /// None of the precompiles on curves is at this address.
    UnknownAddress = 17,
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
    /// A scalar or a public input is not below r.
    ScalarRange = 38,
    /// In EIP-2537, the first 16 bytes of an element are not zero.
    Padding = 39,
    /// All is well-formed, and the proof does not hold.
    WrongProof = 64,
    /// The bytes are in no format that is read.
    Unrecognized = 65,
    /// A key or a proof is on another curve.
    OtherCurve = 66,
    /// A key, a proof or a list of inputs stands where another belongs.
    OtherPart = 67,
    /// This is a proving key, or a witness with its secret part.
    Foreign = 68,
    /// A file is too long, or has too many inputs or commitments.
    Limit = 69,
    /// A public key is infinity, or a key of Groth16 has it where no set-up gives it.
    Infinity = 70,
    /// Fields contradict each other.
    Inconsistent = 71,
    /// Anyone can forge proofs for this key.
    ForgeableKey = 72,
    /// The number of inputs is not that of the key.
    InputCount = 73,
    /// The number of commitments is not that of the key.
    CommitmentCount = 74,
    /// The versioned hash is not that of the commitment.
    VersionedHash = 75,
    /// All is well-formed, and the signature does not hold.
    WrongSignature = 76,
    /// In the basic scheme, two messages of an aggregate are equal.
    RepeatedMessage = 77,
    /// A list of keys, signatures or claims is empty.
    EmptyList = 78,
    /// A secret key is 0.
    ZeroSecret = 79,
    /// The seed of a secret key has fewer than 32 bytes.
    ShortSeed = 80,
    /// There are not as many scalars as points.
    Counts = -1,
    /// Text is not the JSON of snarkjs, or not a number in decimal digits.
    Syntax = -2,
}

impl Error {
    /// The types rule out every other status.
    pub(crate) fn from_code(code: c_int) -> Self {
        use Error::*;
        let of_calls = [EmptyTag, NoRoomForFlags, NoRandomness];
        let of_values = [Length, Range, NotOnCurve, NotInSubgroup, Prefix, Flags, ScalarRange];
        let of_files = [Unrecognized, OtherCurve, OtherPart, Foreign, Limit, Inconsistent];
        let of_proofs = [Infinity, ForgeableKey, InputCount, CommitmentCount, WrongProof];
        let of_contracts = [UnknownAddress, Padding, VersionedHash];
        let of_signatures = [WrongSignature, RepeatedMessage, EmptyList, ZeroSecret, ShortSeed];
        let all = [&of_calls[..], &of_values, &of_files, &of_proofs, &of_contracts, &of_signatures];
        let found = all.into_iter().flatten().copied().find(|&error| error as c_int == code);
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
            Self::Syntax => "the text is malformed",
            error => message(error as c_int),
        })
    }
}

impl std::error::Error for Error {}
