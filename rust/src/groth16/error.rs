use std::{ffi::CStr, fmt};

use crate::{Error as Cause, ffi};

/// One of the three things that a verifier is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// The verification key.
    Key = 0,
    /// The proof.
    Proof = 1,
    /// The public inputs.
    Inputs = 2,
}

/// Why a key, a proof or its inputs were refused. Its text names the field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    cause: Cause,
    part: Part,
    message: String,
}

impl Error {
    pub(super) fn new(cause: Cause, part: Part, message: impl ToString) -> Self {
        Self { cause, part, message: message.to_string() }
    }

    /// [`Cause::WrongProof`] if all is well-formed, and otherwise what is amiss.
    pub fn kind(&self) -> Cause {
        self.cause
    }

    /// Where the fault lies.
    pub fn part(&self) -> Part {
        self.part
    }
}

/// Makes a call that describes its fault. What was JSON is not said to be in a binary format.
pub(super) fn reported(
    was_json: bool,
    call: impl FnOnce(&mut ffi::Fault) -> ffi::Status,
) -> Result<(), Error> {
    let mut fault = ffi::Fault::UNSET;
    call(&mut fault).result().map_err(|cause| {
        if cause == Cause::WrongProof {
            return Error::new(cause, Part::Proof, cause);
        }
        let text = CStr::from_bytes_until_nul(&fault.message).unwrap_or_default().to_string_lossy();
        let message = text.split_once(" format: ").filter(|_| was_json).map_or(&*text, |x| x.1);
        Error::new(cause, [Part::Key, Part::Proof, Part::Inputs][fault.part as usize], message)
    })
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.cause {
            Cause::WrongProof | Cause::NoRandomness => f.write_str(&self.message),
            _ => write!(f, "{}: {}", ["key", "proof", "inputs"][self.part as usize], self.message),
        }
    }
}

impl std::error::Error for Error {}
