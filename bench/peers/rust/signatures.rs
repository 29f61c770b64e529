//! blst's signatures with keys in G1. As in dodeca, they come as bytes and get every check.

use blst::min_pk::{PublicKey, SecretKey, Signature};
use blst::{blst_scalar, BLST_ERROR::BLST_SUCCESS};

use crate::blst::scalar;
use crate::{each_of, single, Subject};

const TAG: &[u8] = b"BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_";
const CLAIMS: usize = 1024;
const BATCH: usize = 64;
/// As many as dodeca's have. Ethereum's clients take 64.
const WEIGHT_BITS: usize = 128;

struct Claim {
    secret: SecretKey,
    message: [u8; 32],
    key: [u8; 48],
    signature: [u8; 96],
}

impl Claim {
    fn new(number: usize) -> Self {
        let message = scalar(number);
        let secret = SecretKey::key_gen(&message, &[]).expect("a seed that is long enough");
        let key = secret.sk_to_pk().compress();
        let signature = secret.sign(&message, TAG, &[]).compress();
        Self { secret, message, key, signature }
    }

    fn points(&self) -> (PublicKey, Signature) {
        let key = PublicKey::uncompress(&self.key).expect("a point");
        (key, Signature::uncompress(&self.signature).expect("a point"))
    }
}

fn verify(claim: &Claim) {
    let (key, signature) = claim.points();
    assert_eq!(signature.verify(true, &claim.message, TAG, &[], &key, true), BLST_SUCCESS);
}

fn verify_many(claims: &[Claim], seed: usize) {
    let (keys, signatures): (Vec<_>, Vec<_>) = claims.iter().map(Claim::points).unzip();
    let weights = (0..claims.len()).map(|k| blst_scalar { b: scalar(seed * BATCH + k) });
    let verdict = Signature::verify_multiple_aggregate_signatures(
        &Vec::from_iter(claims.iter().map(|claim| &claim.message[..])),
        TAG,
        &Vec::from_iter(&keys),
        true,
        &Vec::from_iter(&signatures),
        true,
        &Vec::from_iter(weights),
        WEIGHT_BITS,
    );
    assert_eq!(verdict, BLST_SUCCESS);
}

pub fn subjects() -> Vec<(&'static str, Subject)> {
    let claims = &*Vec::from_iter((0..CLAIMS).map(Claim::new)).leak();
    let sign = move |k: usize| {
        let claim = &claims[k % CLAIMS];
        claim.secret.sign(&claim.message, TAG, &[]).compress()
    };
    let many = move |k: usize| verify_many(&claims[k * BATCH % CLAIMS..][..BATCH], k);
    vec![
        ("BLS signing", single(sign)),
        ("BLS verifying", single(move |k| verify(&claims[k % CLAIMS]))),
        ("BLS verify_many, each of 64", each_of(BATCH, many)),
    ]
}
