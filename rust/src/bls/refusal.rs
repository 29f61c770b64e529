use std::fmt;

use crate::{Error, ffi};

/// The argument that is malformed. Lists count from 0, and a lone argument is number 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Culprit {
    /// A public key.
    Key(usize),
    /// A signature, or a proof of possession.
    Signature(usize),
}

/// Why signatures were not accepted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    kind: Error,
    culprit: Option<Culprit>,
    verdicts: Vec<Result<(), Error>>,
}

impl Refusal {
    /// [`Error::WrongSignature`] if all is well-formed, or if any claim of a batch fails. Otherwise
    /// what is amiss.
    pub fn kind(&self) -> Error {
        self.kind
    }

    /// The key or signature that was refused, if the fault lies in one.
    pub fn culprit(&self) -> Option<Culprit> {
        self.culprit
    }

    /// After `verify_many`, the verdict on each claim.
    pub fn verdicts(&self) -> &[Result<(), Error>] {
        &self.verdicts
    }

    pub(super) fn of_batch(kind: Error, verdicts: Vec<Result<(), Error>>) -> Self {
        Self { kind, culprit: None, verdicts }
    }

    /// Makes a call that may name a culprit. It numbers so many keys first, and then signatures.
    pub(super) fn reported(
        keys: usize,
        call: impl FnOnce(&mut usize) -> ffi::Status,
    ) -> Result<(), Self> {
        let mut number = usize::MAX;
        call(&mut number).result().map_err(|kind| {
            let culprit = match number {
                usize::MAX => None,
                _ if number < keys => Some(Culprit::Key(number)),
                _ => Some(Culprit::Signature(number - keys)),
            };
            Self { kind, culprit, verdicts: vec![] }
        })
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let failed = self.verdicts.iter().enumerate().find_map(|(k, x)| Some((k, x.err()?)));
        match (self.culprit, failed) {
            (Some(Culprit::Key(k)), _) => write!(f, "key {k}: {}", self.kind),
            (Some(Culprit::Signature(k)), _) => write!(f, "signature {k}: {}", self.kind),
            (None, Some((k, cause))) => write!(f, "claim {k}: {cause}"),
            (None, None) => self.kind.fmt(f),
        }
    }
}

impl std::error::Error for Refusal {}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        refusal.kind
    }
}
