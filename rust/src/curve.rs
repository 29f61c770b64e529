use std::{ffi::CStr, fmt::Debug, ptr, sync::OnceLock};

use crate::ffi;

/// The bytes of a coordinate, and of r, on both curves.
pub(crate) const WORD: usize = 32;

pub trait Sealed {
    fn handle() -> &'static ffi::Curve;
}

/// [`AltBn128`] or [`Bn256`].
pub trait Curve: Sealed + Copy + Debug + Eq + Send + Sync + 'static {
    /// The prime order r of the groups, big-endian.
    fn order() -> [u8; WORD] {
        let order = info::<Self>().order;
        std::array::from_fn(|k| order[k])
    }

    /// The backend that was chosen for pairings on this CPU.
    fn backend() -> &'static str {
        // SAFETY: The strings of dodeca_info are static.
        unsafe { ffi::static_text(info::<Self>().backend) }
    }
}

fn info<C: Curve>() -> ffi::Info {
    let mut info =
        ffi::Info { curve: ptr::null(), backend: ptr::null(), lengths: [0; 6], order: [0; 80] };
    ffi::curve_info(C::handle(), &mut info).certain();
    info
}

fn choose(name: &CStr) -> ffi::Curve {
    let mut curve = ffi::Curve::default();
    // SAFETY: The name ends with a zero, and the backend may be null.
    unsafe { ffi::curve_init(&mut curve, name.as_ptr(), ptr::null()) }.certain();
    curve
}

macro_rules! curve {
    ($(#[$doc:meta])* $Name:ident, $module:ident, $name:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $Name {}

        impl Curve for $Name {}

        impl Sealed for $Name {
            fn handle() -> &'static ffi::Curve {
                static HANDLE: OnceLock<ffi::Curve> = OnceLock::new();
                HANDLE.get_or_init(|| choose($name))
            }
        }

        #[doc = concat!("The groups of [`", stringify!($Name), "`].")]
        pub mod $module {
            /// A point of the curve.
            pub type G1 = crate::G1<super::$Name>;
            /// A point of the twist.
            pub type G2 = crate::G2<super::$Name>;
            /// A value of the pairing.
            pub type Gt = crate::Gt<super::$Name>;
            /// A point of the twist, with its lines.
            pub type Prepared = crate::Prepared<super::$Name>;
        }
    };
}

curve!(
    /// Ethereum's curve, which arkworks and gnark call BN254.
    AltBn128, alt_bn128, c"alt_bn128"
);
curve!(
    /// The curve of Go's x/crypto/bn256.
    Bn256, bn256, c"bn256"
);
