// Signatures and precompiles, against noble-curves and the public vectors.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { bls12_381 } from "@noble/curves/bls12-381.js";
import { bn254 } from "@noble/curves/bn254.js";
import { keccak_256 } from "@noble/hashes/sha3.js";
import { bls, Curve, eth } from "dodeca";
import {
  atLeast,
  bytes,
  CURVES,
  hex,
  invalid,
  NEEDS_PUBLIC,
  publicJson,
  seeded,
  utf8,
  words,
} from "./support.js";

const [bn, bls12] = await Promise.all(CURVES.map(Curve.load));

/** The draft's scheme, written over noble's groups. */
function signer(kind, keys, secret) {
  const [Keys, Signatures] =
    keys === "g1" ? [bls12_381.G1, bls12_381.G2] : [bls12_381.G2, bls12_381.G1];
  const suite = `BLS12381${keys === "g1" ? "G2" : "G1"}_XMD:SHA-256_SSWU_RO_${{ basic: "NUL", aug: "AUG", pop: "POP" }[kind]}_`;
  const publicKey = Keys.Point.BASE.multiplyUnsafe(secret).toBytes();
  const signed = (message, DST) =>
    Signatures.hashToCurve(message, { DST }).multiplyUnsafe(secret).toBytes();
  return {
    publicKey,
    sign: (message) =>
      signed(kind === "aug" ? Buffer.concat([publicKey, message]) : message, `BLS_SIG_${suite}`),
    prove: () => signed(publicKey, `BLS_POP_${suite}`),
  };
}

const [first, second] = [utf8("first"), new Uint8Array()];

for (const kind of ["basic", "aug", "pop"]) {
  for (const keys of ["g1", "g2"]) {
    test(`${kind}, with keys in ${keys}`, () => {
      const scheme = new bls.Scheme(bls12, kind, { keys });
      const [ann, bob] = ["ann", "bob"].map((name) => signer(kind, keys, seeded(name)));
      const both = [ann.publicKey, scheme.decodeKey(bob.publicKey)];
      const [a, b, same] = [ann.sign(first), bob.sign(second), bob.sign(first)];
      const claims = [
        { publicKey: both[0], message: first, signature: a },
        { publicKey: both[0], message: second, signature: a },
        { publicKey: both[1], message: second, signature: b },
        { publicKey: both[1], message: first, signature: a },
      ];
      const verdicts = [true, false, true, false];
      assert.deepEqual(
        claims.map((x) => scheme.verify(x.publicKey, x.message, x.signature)),
        verdicts,
      );
      assert.deepEqual(scheme.verifyMany(claims), verdicts);

      const { Point } = keys === "g1" ? bls12_381.G2 : bls12_381.G1;
      const [sum, sumOfSame] = [scheme.aggregate([a, b]), scheme.aggregate([a, same])];
      assert.equal(hex(sum), Point.fromBytes(a).add(Point.fromBytes(b)).toHex());
      assert.equal(scheme.aggregateVerify(both, [first, second], sum), true);
      assert.equal(scheme.aggregateVerify(both, [second, first], sum), false);
      assert.equal(scheme.aggregateVerify([], [], sum), false);
      assert.equal(scheme.aggregateVerify(both, [first, first], sumOfSame), kind !== "basic");
      if (kind !== "pop") {
        assert.throws(
          () => scheme.fastAggregateVerify(both, first, sumOfSame),
          /proofs of possession/,
        );
        return;
      }
      assert.equal(scheme.fastAggregateVerify(both, first, sumOfSame), true);
      assert.equal(scheme.fastAggregateVerify(both, first, sum), false);
      assert.equal(scheme.fastAggregateVerify([], first, sum), false);
      assert.equal(scheme.verifyPossession(ann.publicKey, ann.prove()), true);
      assert.equal(scheme.verifyPossession(ann.publicKey, ann.sign(ann.publicKey)), false);
    });
  }
}

test("a long iterator that uses one buffer again", () => {
  const ann = signer("basic", "g2", seeded("ann"));
  const claim = {
    publicKey: ann.publicKey,
    message: Uint8Array.of(0),
    signature: ann.sign(Uint8Array.of(0)),
  };
  const verdicts = Array.from({ length: 260 }, (_, k) => k !== 3 && k !== 255);
  function* claims() {
    for (const verdict of verdicts) {
      claim.message[0] = Number(!verdict);
      yield claim;
    }
  }
  assert.deepEqual(new bls.Scheme(bls12, "basic", { keys: "g2" }).verifyMany(claims()), verdicts);
});

test("a malformed key or signature is named", () => {
  const scheme = new bls.Scheme(bls12, "pop");
  const ann = signer("pop", "g1", seeded("ann"));
  const [publicKey, signature] = [ann.publicKey, ann.sign(first)];
  const infinity = bls12_381.G1.Point.ZERO.toBytes();
  const good = { publicKey, message: first, signature };
  for (const [call, error] of [
    [() => scheme.verify(infinity, first, signature), invalid("Infinity", /^the public key: /)],
    [() => scheme.verify(bls12.g1Identity, first, bls12.g2Identity), invalid("Infinity")],
    [() => scheme.decodeKey(infinity), invalid("Infinity")],
    [
      () => scheme.verify(publicKey, first, signature.subarray(1)),
      invalid("Length", /^the signature: /),
    ],
    [
      () => scheme.fastAggregateVerify([publicKey, infinity], first, signature),
      invalid("Infinity", /^publicKeys\[1\]: /),
    ],
    [
      () => scheme.aggregateVerify([publicKey], [first], first),
      invalid("Length", /^the signature: /),
    ],
    [() => scheme.aggregate([signature, first]), invalid("Length", /^signatures\[1\]: /)],
    [() => scheme.aggregate([]), invalid("EmptyList")],
    [
      () => scheme.verifyMany([good, { ...good, publicKey: infinity }]),
      invalid("Infinity", /^claims\[1\]: the public key/),
    ],
    [() => scheme.verifyMany([[publicKey, first, signature]]), /claims\[0\]: expected an object/],
    [() => scheme.verify(bls12.g2, first, signature), /the public key: expected a point of G1/],
    [() => scheme.verify(hex(publicKey), first, signature), /expected a Uint8Array or a point/],
    [() => new bls.Scheme(bn, "basic"), /give a dst/],
    [() => new bls.Scheme(bls12, "basic", { dst: "" }), /tag is empty/],
    [() => new bls.Scheme("bls12_381", "basic"), /Curve.load/],
  ]) {
    assert.throws(call, error);
  }
  assert.deepEqual([scheme.verifyMany([good]), scheme.verifyMany([])], [[true], []]);
});

test("drand's beacon on alt_bn128, with Keccak", NEEDS_PUBLIC, () => {
  const { round, signature, public_key: key, dst } = publicJson("drand-evmnet/beacon.json");
  const scheme = new bls.Scheme(bn, "basic", { keys: "g2", dst, hash: "keccak256" });
  const holds = (n) => scheme.verify(bytes(key), keccak_256(words(8, n)), bytes(signature));
  assert.deepEqual([holds(round), holds(round + 1)], [true, false]);
});

// ---- Precompiles ----

const call = (address, data) =>
  hex(eth.precompileVartime(eth.curveOf(address) === bn.name ? bn : bls12, address, data));

test("each precompile agrees with noble", () => {
  const [a, b] = [seeded("a"), seeded("b")];
  const join = (...pieces) => Buffer.concat(pieces);
  for (const [noble, size, parts, adds, muls, pairing] of [
    [bn254, 32, (x) => [x.c1, x.c0], [6], [7], 8],
    [bls12_381, 64, (x) => [x.c0, x.c1], [0x0b, 0x0d], [0x0c, 0x0e], 0x0f],
  ]) {
    const encoded = (point) =>
      words(
        size,
        ...Object.values(point.toAffine()).flatMap((x) => (typeof x === "bigint" ? x : parts(x))),
      );
    const bases = [noble.G1.Point.BASE, noble.G2.Point.BASE];
    for (const [k, add] of adds.entries()) {
      const [p, q] = [bases[k].multiplyUnsafe(a), bases[k].multiplyUnsafe(b)];
      assert.equal(call(add, join(encoded(p), encoded(q))), hex(encoded(p.add(q))));
      const count = size === 32 ? 1 : 70;
      const terms = Array(count).fill(join(encoded(p), words(32, b)));
      assert.equal(
        call(muls[k], join(...terms)),
        hex(encoded(p.multiplyUnsafe(b).multiplyUnsafe(BigInt(count)))),
      );
    }
    const [p, q] = bases;
    const pairs = (last) =>
      join(...[p.multiplyUnsafe(a), q, p.negate(), q.multiplyUnsafe(last)].map(encoded));
    assert.deepEqual(
      [call(pairing, pairs(a)), call(pairing, pairs(b))],
      [hex(words(32, 1)), hex(words(32, 0))],
    );
  }
  const { x, y } = bls12_381.G1.mapToCurve(a).toAffine();
  assert.equal(call(0x10, words(64, a)), hex(words(64, x, y)));
  const image = bls12_381.G2.mapToCurve([a, b]).toAffine();
  assert.equal(
    call(0x11, words(64, a, b)),
    hex(words(64, image.x.c0, image.x.c1, image.y.c0, image.y.c1)),
  );
});

test("the opening of a constant polynomial", () => {
  const commitment = bls12_381.G1.Point.BASE.multiplyUnsafe(5n).toBytes();
  const [z, proof] = [words(32, 9), bls12_381.G1.Point.ZERO.toBytes()];
  const holds = (y) => eth.verifyKzgProof(bls12, commitment, z, words(32, y), proof);
  assert.deepEqual([holds(5), holds(6)], [true, false]);
  const hash = createHash("sha256").update(commitment).digest().fill(1, 0, 1);
  const data = (y) => Buffer.concat([hash, z, words(32, y), commitment, proof]);
  assert.equal(call(0x0a, data(5)), hex(words(32, 4096, bls12.order)));
  assert.throws(() => call(0x0a, data(6)), invalid("WrongProof"));
  assert.throws(
    () => eth.verifyKzgProof(bls12, commitment, z.subarray(1), z, proof),
    invalid("Length", /^z: /),
  );
});

test("calls that fail, and calls that are wrong", () => {
  assert.throws(() => call(6, words(32, 1, 3)), invalid("NotOnCurve", /^precompile 0x06: /));
  assert.throws(
    () => call(0x0b, words(64, 0, 0, 1, 3)),
    invalid("NotOnCurve", /0x0b, at byte 128: /),
  );
  for (const address of [5, 9, 0x12, 2 ** 32 + 6, -1])
    assert.throws(() => call(address, first), RangeError);
  assert.throws(() => eth.precompileVartime(bn, 0x0b, first), /needs bls12_381/);
  assert.equal(call(8n, second), hex(words(32, 1)));
});

test("the vectors of go-ethereum and EIP-2537", NEEDS_PUBLIC, () => {
  const files = [
    [6, "go-ethereum/bn256Add"],
    [7, "go-ethereum/bn256ScalarMul"],
    [8, "go-ethereum/bn256Pairing"],
  ];
  for (const [k, name] of [
    "add_G1",
    "mul_G1",
    "add_G2",
    "mul_G2",
    "pairing_check",
    "map_fp_to_G1",
    "map_fp2_to_G2",
  ].entries()) {
    files.push([0x0b + k, `eip-2537/${name}_bls`], [0x0b + k, `eip-2537/fail-${name}_bls`]);
  }
  for (const [address, file] of files) {
    for (const { Input, Expected, Name } of atLeast(4, publicJson(`${file}.json`))) {
      if (Expected === undefined)
        assert.throws(() => call(address, bytes(Input)), { name: "InvalidInput" }, Name);
      else assert.equal(call(address, bytes(Input)), Expected, Name);
    }
  }
});

test("the vectors of KZG", NEEDS_PUBLIC, () => {
  for (const { name, commitment, z, y, proof, output } of atLeast(
    100,
    publicJson("kzg/verify_kzg_proof.json").cases,
  )) {
    const verify = () => eth.verifyKzgProof(bls12, ...[commitment, z, y, proof].map(bytes));
    if (output === null) assert.throws(verify, { name: "InvalidInput" }, name);
    else assert.equal(verify(), output, name);
  }
});
