use std::{ffi::CStr, fmt::Debug, hash::Hash, ptr, sync::OnceLock};

use crate::ffi;

/// The bytes of r, and of a scalar, on every curve.
pub(crate) const SCALAR_BYTES: usize = 32;

/// An array of bytes, whose length the curve decides.
pub trait Encoding:
    AsRef<[u8]> + AsMut<[u8]> + Into<Vec<u8>> + Copy + Debug + Ord + Hash + Send + Sync + 'static
{
    /// The array of zeros.
    const ZEROS: Self;
}

impl<const N: usize> Encoding for [u8; N] {
    const ZEROS: Self = [0; N];
}

pub trait Sealed {
    fn handle() -> &'static ffi::Curve;
}

/// [`Bls12_381`], [`AltBn128`] or [`Bn256`].
pub trait Curve: Sealed + Copy + Debug + Eq + Send + Sync + 'static {
    /// The bytes of a point of G1: 96 on BLS12-381, and 64 on the others.
    type G1Bytes: Encoding;
    /// Those of a point of G2, which are twice as many.
    type G2Bytes: Encoding;
    /// Those of a value in GT, which are six times as many.
    type GtBytes: Encoding;
    /// Those of a compressed point of G1: 49 on BLS12-381, and 33 on the others.
    type G1Compressed: Encoding;
    /// Those of a compressed point of G2: 97 on BLS12-381, and 65 on the others.
    type G2Compressed: Encoding;

    /// The prime order r of the groups, big-endian.
    fn order() -> [u8; SCALAR_BYTES] {
        let order = info(Self::handle()).order;
        std::array::from_fn(|k| order[k])
    }

    /// The backend that was chosen for pairings on this CPU.
    fn backend() -> &'static str {
        // SAFETY: The strings of dodeca_info are static.
        unsafe { ffi::static_text(info(Self::handle()).backend) }
    }
}

pub(crate) fn info(curve: &ffi::Curve) -> ffi::Info {
    let mut info =
        ffi::Info { curve: ptr::null(), backend: ptr::null(), lengths: [0; 6], order: [0; 80] };
    ffi::curve_info(curve, &mut info).certain();
    info
}

fn choose(name: &CStr) -> ffi::Curve {
    let mut curve = ffi::Curve::default();
    // SAFETY: The name ends with a zero, and the backend may be null.
    unsafe { ffi::curve_init(&mut curve, name.as_ptr(), ptr::null()) }.certain();
    curve
}

macro_rules! curve {
    ($(#[$doc:meta])* $Name:ident, $module:ident, $name:literal, $field_bytes:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $Name {}

        impl Curve for $Name {
            type G1Bytes = [u8; 2 * $field_bytes];
            type G2Bytes = [u8; 4 * $field_bytes];
            type GtBytes = [u8; 12 * $field_bytes];
            type G1Compressed = [u8; 1 + $field_bytes];
            type G2Compressed = [u8; 1 + 2 * $field_bytes];
        }

        impl Sealed for $Name {
            fn handle() -> &'static ffi::Curve {
                static HANDLE: OnceLock<ffi::Curve> = OnceLock::new();
                HANDLE.get_or_init(|| choose($name))
            }
        }

        #[doc = concat!("The scalars and groups of [`", stringify!($Name), "`].")]
        pub mod $module {
            /// An integer modulo r.
            pub type Scalar = crate::Scalar<super::$Name>;
            /// A point of order r on the curve.
            pub type G1 = crate::G1<super::$Name>;
            /// A point of order r on the twist.
            pub type G2 = crate::G2<super::$Name>;
            /// A value of the pairing.
            pub type Gt = crate::Gt<super::$Name>;
            /// A point of the twist, with its lines.
            pub type Prepared = crate::Prepared<super::$Name>;
        }
    };
}

curve!(
    /// The curve of Ethereum's beacon chain, Zcash, Filecoin and drand.
    Bls12_381, bls12_381, c"bls12_381", 48
);
curve!(
    /// Ethereum's curve, which arkworks and gnark call BN254.
    AltBn128, alt_bn128, c"alt_bn128", 32
);
curve!(
    /// The curve of Go's x/crypto/bn256.
    Bn256, bn256, c"bn256", 32
);
