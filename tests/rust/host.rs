//! revm's whole precompiles, on its own provider and on dodeca, in one process.

use std::{cell::Cell, sync::Once};

use dodeca::revm::VartimeCrypto;
use revm_precompile::{
    Crypto, DefaultCrypto, PrecompileHalt, PrecompileOutput, Precompiles,
    bls12_381::{G1Point, G1PointScalar, G2Point, G2PointScalar},
    u64_to_address,
};

pub const OURS: &dyn Crypto = &VartimeCrypto;
pub const THEIRS: &dyn Crypto = &DefaultCrypto;

thread_local!(static PROVIDER: Cell<&'static dyn Crypto> = panic!("no provider was chosen"));

/// revm takes one provider for good. This one passes each call on to that of its thread.
#[derive(Debug)]
struct Switch;

type Terms<'a, T> = &'a mut dyn Iterator<Item = Result<T, PrecompileHalt>>;

macro_rules! pass_on {
    ($($name:ident($($argument:ident: $Type:ty),*) -> $Output:ty;)*) => {
        $(fn $name(&self, $($argument: $Type),*) -> Result<$Output, PrecompileHalt> {
            PROVIDER.get().$name($($argument),*)
        })*
    };
}

impl Crypto for Switch {
    pass_on! {
        bn254_g1_add(p: &[u8], q: &[u8]) -> [u8; 64];
        bn254_g1_mul(p: &[u8], k: &[u8]) -> [u8; 64];
        bn254_pairing_check(pairs: &[(&[u8], &[u8])]) -> bool;
        verify_kzg_proof(z: &[u8; 32], y: &[u8; 32], c: &[u8; 48], proof: &[u8; 48]) -> ();
        bls12_381_g1_add(p: G1Point, q: G1Point) -> [u8; 96];
        bls12_381_g2_add(p: G2Point, q: G2Point) -> [u8; 192];
        bls12_381_g1_msm(terms: Terms<G1PointScalar>) -> [u8; 96];
        bls12_381_g2_msm(terms: Terms<G2PointScalar>) -> [u8; 192];
        bls12_381_pairing_check(pairs: &[(G1Point, G2Point)]) -> bool;
        bls12_381_fp_to_g1(u: &[u8; 48]) -> [u8; 96];
        bls12_381_fp2_to_g2(u: ([u8; 48], [u8; 48])) -> [u8; 192];
    }
}

/// The precompile at an address, with that provider under it.
pub fn run(provider: &'static dyn Crypto, address: u32, input: &[u8]) -> PrecompileOutput {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| assert!(revm_precompile::install_crypto(Switch)));
    PROVIDER.set(provider);
    let precompile = Precompiles::osaka().get(&u64_to_address(address.into())).unwrap();
    precompile.execute(input, u64::MAX, 0).unwrap()
}

/// Our bytes of a point of BLS12-381 as EIP-2537 has them: padded, with real parts first.
pub fn padded(point: &[u8]) -> Vec<u8> {
    let degree = point.len() / 96;
    let numbers = point.chunks(48 * degree).flat_map(|coordinate| coordinate.chunks(48).rev());
    numbers.flat_map(|number| [&[0; 16], number]).collect::<Vec<_>>().concat()
}

/// The call data of a point evaluation. It says that the commitment is y·G + (τ − z)·a·G, which the
/// proof a·G shows. So it holds, though nobody knows τ.
pub fn opening([z, y, a]: [dodeca::bls12_381::Scalar; 3]) -> Vec<u8> {
    use dodeca::{Format::Zcash, bls12_381::G1};
    // τ·G of the mainnet set-up.
    let tau = "ad3eb50121139aa34db1d545093ac9374ab7bca2c0f3bf28e27c8dcd8fc7cb42\
               d25926fc0c97b336e9f0fb35e5a04c81";
    let (g, tau) = (G1::generator(), G1::from_bytes_as(&hex::decode(tau).unwrap(), Zcash).unwrap());
    let points = [g * (y - z * a) + tau * a, g * a];
    let [commitment, proof] = points.map(|point| point.to_compressed_bytes_as(Zcash).unwrap());
    with_versioned_hash([&z.to_bytes()[..], &y.to_bytes(), &commitment, &proof].concat())
}

/// Puts the commitment's hash before z, y, the commitment and the proof.
pub fn with_versioned_hash(rest: Vec<u8>) -> Vec<u8> {
    let mut hash = DefaultCrypto.sha256(&rest[64..112]);
    hash[0] = 1;
    [&hash[..], &rest].concat()
}
