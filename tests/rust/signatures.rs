//! BLS signatures beside blst, and against known answers.

use ark_std::rand::Rng;
use blst::{BLST_ERROR::BLST_SUCCESS, min_pk, min_sig};
use dodeca::{
    Bls12_381, Curve,
    Error::{self, *},
    Format::Zcash,
    Hash, alt_bn128,
    bls::{Aug, Basic, Culprit, KeyGroup, Kind, Pop, Refusal, Scheme, SecretKey},
    bls12_381::{G1, G2, Scalar},
};
use serde_json::Value;

use crate::support::*;

fn cause<T>(result: Result<T, Refusal>) -> Option<(Error, Option<Culprit>)> {
    result.err().map(|refusal| (refusal.kind(), refusal.culprit()))
}

/// A compressed point as it is, or with a fault, or one of the curve outside the group.
fn often_spoilt(rng: &mut impl Rng, point: &[u8]) -> Vec<u8> {
    let mut point = point.to_vec();
    match rng.gen_range(0..12) {
        0 => point[0] ^= 0x20 << rng.gen_range(0..3),
        1 | 2 => point[47] ^= rng.gen_range(1..=255),
        3 => point = [&[0xc0][..], &vec![0; point.len() - 1]].concat(),
        4 => point.truncate(rng.gen_range(1..48)),
        _ => {}
    }
    point
}

macro_rules! beside_blst {
    ($name:ident, $Kind:ty, $Key:ty, $blst:ident, $tag:literal) => {
        #[test]
        fn $name() {
            use $blst::{AggregateSignature, PublicKey, Signature};
            let (rng, scheme) = (&mut seeded(), Scheme::<$Kind, $Key>::new());
            let prefix = |key: &[u8]| if $tag.ends_with(b"AUG_") { key.to_vec() } else { vec![] };

            let mut claims = vec![];
            for size in 0..70 {
                let mut draw = |size| (0..size).map(|_| rng.r#gen()).collect::<Vec<u8>>();
                let (seed, info, message) = (draw(32 + size), draw(size), draw(3 * size));
                let secret = scheme.keygen(&seed, &info).unwrap();
                let (theirs, mut ours) =
                    ($blst::SecretKey::key_gen(&seed, &info).unwrap(), [0; 32]);
                secret.write_to(&mut ours);
                assert_eq!(ours, theirs.to_bytes());
                let (key, signature) = (scheme.public_key(&secret), scheme.sign(&secret, &message));
                assert_eq!(key, theirs.sk_to_pk().compress());
                assert_eq!(signature, theirs.sign(&message, $tag, &prefix(&key)).compress());
                claims.push((key, message, signature));
            }
            assert_eq!(scheme.verify_many(&claims), Ok(()));

            for count in [1, 2, 64, 70] {
                let signatures: Vec<_> = claims[..count].iter().map(|claim| &claim.2).collect();
                let theirs: Vec<_> = signatures.iter().map(|x| &x[..]).collect();
                let theirs = AggregateSignature::aggregate_serialized(&theirs, true).unwrap();
                let sum = scheme.aggregate(&signatures).unwrap();
                assert_eq!(sum, theirs.to_signature().compress());

                let decoded = |(key, message, _): &(Vec<u8>, Vec<u8>, _)| {
                    (scheme.decode_key(key).unwrap(), message.clone())
                };
                let mut signers: Vec<_> = claims[..count].iter().map(decoded).collect();
                assert_eq!(scheme.aggregate_verify(&signers, &sum), Ok(()));
                signers[count - 1].1.push(0);
                assert_eq!(
                    cause(scheme.aggregate_verify(&signers, &sum)),
                    Some((WrongSignature, None))
                );
            }

            let mut verdicts = vec![];
            for (key, message, signature) in &mut claims {
                (*key, *signature) = (often_spoilt(rng, key), often_spoilt(rng, signature));
                message.extend(rng.gen_bool(0.1).then_some(0));
                let theirs = PublicKey::from_bytes(key).and_then(|point| {
                    let signature = Signature::from_bytes(signature)?;
                    Ok(signature.verify(true, message, $tag, &prefix(key), &point, true))
                });
                let ours = scheme.verify(&*key, message, &*signature).map_err(Error::from);
                assert_eq!(ours.is_ok(), theirs == Ok(BLST_SUCCESS));
                verdicts.push(ours);
            }
            assert_eq!(scheme.verify_many(&claims).unwrap_err().verdicts(), verdicts);
            assert!(verdicts.contains(&Ok(())));
            for error in [WrongSignature, Infinity, NotOnCurve, NotInSubgroup, Length] {
                assert!(verdicts.contains(&Err(error)), "{error:?} never came");
            }
        }
    };
}

beside_blst!(basic_in_g1, Basic, G1, min_pk, b"BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_NUL_");
beside_blst!(aug_in_g1, Aug, G1, min_pk, b"BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_AUG_");
beside_blst!(pop_in_g1, Pop, G1, min_pk, b"BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_");
beside_blst!(basic_in_g2, Basic, G2, min_sig, b"BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_");
beside_blst!(aug_in_g2, Aug, G2, min_sig, b"BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_AUG_");
beside_blst!(pop_in_g2, Pop, G2, min_sig, b"BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_POP_");

macro_rules! possession {
    ($name:ident, $Key:ty, $blst:ident, $group:literal) => {
        #[test]
        fn $name() {
            let tag = |start| format!("BLS_{start}_BLS12381{}_XMD:SHA-256_SSWU_RO_POP_", $group);
            let scheme = Scheme::<Pop, $Key>::new();
            let (mut keys, mut their_keys, mut signatures) = (vec![], vec![], vec![]);
            for seed in (0..30).map(|k| [k; 32]) {
                let secret = scheme.keygen(&seed, b"").unwrap();
                let theirs = $blst::SecretKey::key_gen(&seed, b"").unwrap();
                let (key, proof) = (scheme.public_key(&secret), scheme.prove_possession(&secret));
                assert_eq!(proof, theirs.sign(&key, tag("POP").as_bytes(), b"").compress());
                assert_eq!(scheme.verify_possession(&key, &proof), Ok(()));
                let no_proof = scheme.verify_possession(&key, scheme.sign(&secret, &key));
                assert_eq!(cause(no_proof), Some((WrongSignature, None)));
                keys.push(key);
                their_keys.push(theirs.sk_to_pk());
                signatures.push(scheme.sign(&secret, b"block"));
            }
            let sum = scheme.aggregate(&signatures).unwrap();
            let their_sum = $blst::Signature::from_bytes(&sum).unwrap();
            for (count, message, holds) in
                [(30, b"block", true), (29, b"block", false), (30, b"other", false)]
            {
                let (list, tag) = (Vec::from_iter(&their_keys[..count]), tag("SIG"));
                let theirs = their_sum.fast_aggregate_verify(true, message, tag.as_bytes(), &list);
                assert_eq!(theirs == BLST_SUCCESS, holds);
                assert_eq!(
                    scheme.fast_aggregate_verify(&keys[..count], message, &sum).is_ok(),
                    holds
                );
            }
        }
    };
}

possession!(possession_in_g1, G1, min_pk, "G2");
possession!(possession_in_g2, G2, min_sig, "G1");

#[test]
fn what_verifies_nothing() {
    let (scheme, g, nothing) = (Scheme::<Pop, G1>::new(), G1::generator(), G2::identity());
    let infinity = G1::identity().to_compressed_bytes_as(Zcash).unwrap();
    assert_eq!(scheme.decode_key(&infinity), Err(Infinity));
    let key = |k| Some((Infinity, Some(Culprit::Key(k))));
    assert_eq!(cause(scheme.verify(infinity, b"", nothing)), key(0));
    assert_eq!(cause(scheme.verify_possession(G1::identity(), nothing)), key(0));
    assert_eq!(cause(scheme.fast_aggregate_verify(&[g, G1::identity()], b"", nothing)), key(1));
    let cancelling = scheme.fast_aggregate_verify(&[g, -g], b"", nothing);
    assert_eq!(cause(cancelling), Some((WrongSignature, None)));

    let empty = Some((EmptyList, None));
    assert_eq!(cause(scheme.aggregate(&[nothing; 0])), empty);
    assert_eq!(cause(scheme.fast_aggregate_verify(&[g; 0], b"", nothing)), empty);
    assert_eq!(cause(scheme.aggregate_verify(&[(g, b""); 0], nothing)), empty);
    assert_eq!(cause(scheme.verify_many(&[(g, b"", nothing); 0])), empty);

    let short = scheme.aggregate_verify(&[(g, b"a"), (g, b"b")], [0xc0]).unwrap_err();
    assert_eq!(short.to_string(), format!("signature 0: {Length}"));
    let second = scheme.aggregate(&[&nothing.to_bytes_as(Zcash).unwrap()[..], &[]]);
    assert_eq!(cause(second), Some((Length, Some(Culprit::Signature(1)))));
}

#[test]
fn errors_that_cancel_do_not_pass_a_batch() {
    let scheme = Scheme::<Basic, G1>::new();
    let secret = scheme.random_key().unwrap();
    let (key, signature) = (scheme.public_key(&secret), scheme.sign(&secret, b""));
    let signature = G2::from_bytes_as(&signature, Zcash).unwrap();
    let claims =
        [G2::generator(), G2::identity(), -G2::generator()].map(|x| (&key, b"", signature + x));
    let refusal = scheme.verify_many(&claims).unwrap_err();
    assert_eq!(refusal.verdicts(), [Err(WrongSignature), Ok(()), Err(WrongSignature)]);
    assert_eq!(refusal.to_string(), format!("claim 0: {WrongSignature}"));
}

#[test]
fn only_the_basic_scheme_refuses_a_repeated_message() {
    fn verdict<K: Kind, G: KeyGroup>() -> Result<(), Error> {
        let scheme = Scheme::<K, G>::with_tag(Hash::Keccak256, b"TEST")?;
        let secrets = [scheme.random_key()?, scheme.random_key()?];
        let sum =
            scheme.aggregate(&secrets.each_ref().map(|secret| scheme.sign(secret, b"same")))?;
        Ok(scheme
            .aggregate_verify(&secrets.map(|secret| (scheme.public_key(&secret), b"same")), sum)?)
    }
    assert_eq!(verdict::<Basic, G1>(), Err(RepeatedMessage));
    assert_eq!(verdict::<Basic, alt_bn128::G2>(), Err(RepeatedMessage));
    assert_eq!(verdict::<Aug, alt_bn128::G1>(), Ok(()));
    assert_eq!(verdict::<Pop, G2>(), Ok(()));
}

#[test]
fn secrets_are_checked_and_never_printed() {
    let read = |bytes: &[u8]| SecretKey::<Bls12_381>::from_bytes(bytes);
    assert_eq!(read(&[0; 32]).err(), Some(ZeroSecret));
    assert_eq!(read(&Bls12_381::order()).err(), Some(ScalarRange));
    assert_eq!(read(&[1; 31]).err(), Some(Length));
    assert_eq!(format!("{:#x?}", read(&[1; 32]).unwrap()), "SecretKey { .. }");
    assert_eq!(Scheme::<Pop, G1>::new().keygen(&[1; 31], b"").err(), Some(ShortSeed));
    assert_eq!(Scheme::<Pop, G1>::with_tag(Hash::Sha256, b"").err(), Some(EmptyTag));
}

#[test]
#[ignore = "needs the public vectors"]
fn nobles_vectors() {
    fn check<G: KeyGroup<Curve = Bls12_381>>(group: &str) {
        let file = public_vectors(&format!("noble-bls/bls12-381-{group}-test-vectors.txt"));
        let (scheme, mut claims) = (Scheme::<Basic, G>::new(), vec![]);
        for line in file.lines() {
            let parts: Vec<_> = line.split(':').map(|part| hex::decode(part).unwrap()).collect();
            let secret = SecretKey::from_bytes(&Scalar::reduce(&parts[0]).to_bytes()).unwrap();
            assert_eq!(scheme.sign(&secret, &parts[1]), parts[2]);
            claims.push((scheme.public_key(&secret), parts[1].clone(), parts[2].clone()));
        }
        assert!(claims.len() > 100);
        assert_eq!(scheme.verify_many(&claims), Ok(()));
    }
    check::<G2>("g1");
    check::<G1>("g2");
}

#[test]
#[ignore = "needs the public vectors"]
fn drands_beacon_for_ethereum() {
    let beacon: Value = serde_json::from_str(&public_vectors("drand-evmnet/beacon.json")).unwrap();
    let (tag, round) = (beacon["dst"].as_str().unwrap(), beacon["round"].as_u64().unwrap());
    let scheme = Scheme::<Basic, alt_bn128::G2>::with_tag(Hash::Keccak256, tag.as_bytes()).unwrap();
    let verdicts = [round, round + 1].map(|round| {
        let message = revm_precompile::primitives::keccak256(round.to_be_bytes());
        cause(scheme.verify(
            bytes(&beacon["public_key"]),
            &message[..],
            bytes(&beacon["signature"]),
        ))
    });
    assert_eq!(verdicts, [None, Some((WrongSignature, None))]);
}
