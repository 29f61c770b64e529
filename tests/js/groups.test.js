// Groups, hashes and pairings, against the known answers and noble-curves.
import assert from "node:assert/strict";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { bls12_381 } from "@noble/curves/bls12-381.js";
import { bn254 } from "@noble/curves/bn254.js";
import { Curve } from "dodeca";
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
  vectors,
} from "./support.js";

const [bn, bls] = await Promise.all(CURVES.map(Curve.load));
const decoders = (c) => ({
  g1: (...x) => c.decodeG1(...x),
  g2: (...x) => c.decodeG2(...x),
  gt: (x) => c.decodeGT(x),
});

function coordinatesOf(noblePoint) {
  const { x, y } = noblePoint.toAffine();
  return [x, y].map((part) => (typeof part === "bigint" ? part : [part.c0, part.c1]));
}

for (const [c, noble] of [
  [bn, bn254],
  [bls, bls12_381],
]) {
  const known = vectors(c.name);

  test(`${c.name}: the known pairings`, () => {
    assert.deepEqual([c.order, c.fieldModulus], [BigInt(known.r), BigInt(known.p)]);
    const base = c.pair(c.g1, c.g2);
    for (const { a, b, g1, g2, gt } of atLeast(10, known.pairings)) {
      const [p, q] = [c.g1.mul(BigInt(a)), c.g2.mul(BigInt(b))];
      const values = [c.pair(p, q), c.pair(p, q.prepare()), base.pow(BigInt(a) * BigInt(b))];
      assert.deepEqual(
        [p, q, ...values].map((x) => hex(x.toBytes())),
        [g1, g2, gt, gt, gt],
      );
      assert.deepEqual(
        [c.decodeG1(bytes(g1)), c.decodeG2(bytes(g2)), c.decodeGT(bytes(gt))],
        [p, q, values[0]],
      );
      assert.deepEqual(c.decodeG2(q.toBytes({ compressed: true })), q);
    }
  });

  test(`${c.name}: the known bad encodings`, () => {
    for (const { group, why, bytes: digits } of atLeast(12, known.invalid)) {
      const code = [
        [/byte/, "Length"],
        [/\bp\b/, "Range"],
        [/not on|swapped/, "NotOnCurve"],
        [/./, "NotInSubgroup"],
      ].find(([pattern]) => pattern.test(why))[1];
      assert.throws(
        () => decoders(c)[group](bytes(digits)),
        invalid(code, new RegExp(`^${group} on ${c.name}: `, "i")),
        why,
      );
    }
  });

  for (const [base, theirs] of [
    [c.g1, noble.G1.Point.BASE],
    [c.g2, noble.G2.Point.BASE],
  ]) {
    test(`${c.name}: the law of ${base.group}`, () => {
      const [a, b] = [seeded("a"), seeded("b")];
      const [p, q] = [base.mul(a), base.mul(b)];
      const [np, nq] = [theirs.multiplyUnsafe(a), theirs.multiplyUnsafe(b)];
      assert.deepEqual(
        [p.add(q), p.sub(q), p.add(p), p.neg(), p.mul(-1), c.sum([p, q, p])].map((x) =>
          x.coordinates(),
        ),
        [
          np.add(nq),
          np.subtract(nq),
          np.double(),
          np.negate(),
          np.negate(),
          np.double().add(nq),
        ].map(coordinatesOf),
      );
      assert.deepEqual(c[`${base.group}From`](...coordinatesOf(np)), p);
      assert.notDeepEqual(p, q);
      assert(p.mul((c.order << 300n) + 1n).equals(p) && !p.equals(q) && !p.isIdentity);
      assert(p.sub(p).isIdentity && p.mul(0).equals(c[`${base.group}Identity`]));
      assert.equal(p.mul(c.order).coordinates(), null);
    });

    test(`${c.name}: sums of multiples in ${base.group}, short and in buckets`, () => {
      const points = [base];
      while (points.length < 300) points.push(points.at(-1).add(base));
      for (const count of [1, 2, 17, 70, 300]) {
        const scalars = Array.from({ length: count }, (_, k) =>
          k % 7 === 3 ? -1n : seeded(count, k),
        );
        const total = scalars.reduce((sum, k, place) => sum + k * BigInt(place + 1), 0n) % c.order;
        const sum = c.multiMulVartime(points.slice(0, count).values(), scalars);
        assert.deepEqual(sum.coordinates(), coordinatesOf(theirs.multiplyUnsafe(total)));
      }
    });
  }

  test(`${c.name}: products and checks`, () => {
    const [p, q, e] = [c.g1.mul(5), c.g2.mul(7), c.pair(c.g1, c.g2)];
    const prepared = q.prepare();
    assert(
      c
        .pairProduct(
          Array(40).fill(p),
          Array.from({ length: 40 }, (_, k) => (k % 2 ? q : prepared)),
        )
        .equals(e.pow(1400)),
    );
    assert.equal(c.pairingCheck([p, c.g1.mul(-35)], [prepared, c.g2]), true);
    assert.equal(c.pairingCheck([p, c.g1.mul(-34)], [prepared, c.g2]), false);
    assert(
      c.pairingCheck([], []) && c.pairProduct([], []).equals(c.gtIdentity) && c.sum([]).isIdentity,
    );
    assert(c.multiMulVartime([], []).equals(c.g1Identity));
    assert(e.mul(e).div(e.inv()).equals(e.pow(3)) && e.pow(-1).equals(e.inv()) && !e.isIdentity);
  });
}

test("other libraries' formats", () => {
  for (const [c, file] of [
    [bn, "points"],
    [bls, "points_bls12_381"],
  ]) {
    for (const { k, ...formats } of atLeast(6, vectors(file))) {
      for (const [name, encodings] of Object.entries(formats)) {
        const format = name.replace("_uncompressed", "");
        for (const group of ["g1", "g2"]) {
          const point = c[group].mul(BigInt(k));
          const compressed = encodings[group].length < 2 * point.toBytes().length;
          assert.equal(hex(point.toBytes({ format, compressed })), encodings[group]);
          assert.deepEqual(decoders(c)[group](bytes(encodings[group]), { format }), point);
        }
      }
    }
  }
});

test("hashes to bls12_381 are noble's", () => {
  for (const message of [new Uint8Array(), utf8("abc"), new Uint8Array(100_000).fill(7)]) {
    for (const DST of ["a tag", "x".repeat(300)]) {
      assert.deepEqual(
        bls.hashToG1(message, DST).coordinates(),
        coordinatesOf(bls12_381.G1.hashToCurve(message, { DST })),
      );
      assert.deepEqual(
        bls.hashToG2(message, utf8(DST)).coordinates(),
        coordinatesOf(bls12_381.G2.hashToCurve(message, { DST })),
      );
    }
  }
});

test("the hashes and maps of RFC 9380 and gnark", NEEDS_PUBLIC, () => {
  const element = (text) => (text.includes(",") ? text.split(",").map(BigInt) : BigInt(text));
  const suites = atLeast(4, publicJson("gnark-crypto/bn254_svdw.json").suites).map((suite) => [
    bn,
    suite,
  ]);
  for (const group of ["G1", "G2"]) {
    for (const kind of ["RO", "NU"])
      suites.push([bls, publicJson(`rfc9380/BLS12381${group}_XMD_SHA-256_SSWU_${kind}_.json`)]);
  }
  for (const [c, { dst, vectors: cases }] of suites) {
    const group = dst.includes("G1_") ? "G1" : "G2";
    for (const { msg, u, P } of atLeast(5, cases)) {
      const point = dst.endsWith("RO_")
        ? c[`hashTo${group}`](utf8(msg), dst)
        : c[`mapTo${group}`](element(u[0]));
      assert.deepEqual(point.coordinates(), [element(P.x), element(P.y)]);
    }
  }
});

test("toMcl gives the value in snarkjs's keys", () => {
  const key = vectors("provers/snarkjs/verification_key");
  const [alpha, beta] = [key.vk_alpha_1.map(BigInt), key.vk_beta_2.map((x) => x.map(BigInt))];
  const value = bn.pair(bn.g1From(alpha[0], alpha[1]), bn.g2From(beta[0], beta[1])).toMcl();
  const expected = key.vk_alphabeta_12
    .flat(2)
    .reverse()
    .map((x) => BigInt(x).toString(16).padStart(64, "0"));
  assert.equal(hex(value.toBytes()), expected.join(""));
});

test("bytes may be a view, a Buffer, or of another realm", () => {
  const encoding = bn.g1.toBytes();
  const foreign = runInNewContext("new Uint8Array(70)").subarray(3, 67);
  foreign.set(encoding);
  for (const data of [foreign, Buffer.from(encoding)]) assert(bn.decodeG1(data).equals(bn.g1));
});

test("a bad argument names its cause, and the module works afterwards", async () => {
  const empty = new Uint8Array();
  const endless = {
    *[Symbol.iterator]() {
      for (;;) yield bn.g1;
    },
  };
  const cases = [
    [() => bn.g1.add(bn.g2), TypeError, /expected a point of G1, found a point of G2/],
    [() => bn.g1.equals(undefined), TypeError, /found undefined/],
    [() => bn.g1.add(bls.g1), RangeError, /on alt_bn128, found one on bls12_381/],
    [() => bn.g1.mul(1.5), TypeError, /safe integer, found 1.5/],
    [() => bn.g1.mul(2 ** 60), TypeError, /safe integer/],
    [() => bn.g1.mul("3"), TypeError, /found "3"/],
    [() => bn.pair(bn.g2, bn.g1), TypeError, /expected a point of G1/],
    [() => bn.pairingCheck([bn.g1], []), RangeError, /differ in length: 1 and 0/],
    [() => bn.pairingCheck(bn.g1, bn.g2), TypeError, /ps: expected a list/],
    [() => bn.pairingCheck("", ""), TypeError, /ps: expected a list/],
    [() => bn.sum([bn.g1, bn.g2]), TypeError, /^points\[1\]: /],
    [() => bn.multiMulVartime([bn.g1], [1n, 2n]), RangeError, /differ in length/],
    [() => bn.decodeG1("00"), TypeError, /expected a Uint8Array/],
    [() => bn.decodeG1(new Uint16Array(64)), TypeError, /Uint16Array/],
    [() => bn.decodeG1(empty, { format: "toString" }), RangeError, /the choices are dodeca, gnark/],
    [() => bn.g1.toBytes({ compresed: true }), RangeError, /no option "compresed"/],
    [() => bn.g1.toBytes(true), TypeError, /object of options/],
    [() => bn.g1.toBytes({ format: "zcash" }), RangeError, /leaves none to spare/],
    [() => bn.hashToG1(empty, ""), RangeError, /tag is empty/],
    [() => bn.hashToG1("abc", "tag"), TypeError, /the message/],
    [() => bn.hashToG2(empty, "tag", { hash: "md5" }), RangeError, /no hash "md5"/],
    [() => bn.g2From(1n, 2n), TypeError, /x: expected \[real, imaginary\]/],
    [() => new Curve("alt_bn128"), TypeError, /Curve.load/],
  ];
  for (const [call, { name }, message] of cases) assert.throws(call, { name, message });
  assert.throws(() => bn.g1From(1n + bn.fieldModulus, 2n), invalid("Range"));
  assert.throws(() => bn.g1From(1n + (1n << 256n), 2n), invalid("Range"));
  assert.throws(() => bn.mapToG1(-1), invalid("Range"));
  assert.throws(() => bn.g1From(1, 3), invalid("NotOnCurve"));
  assert.throws(() => bn.sum(endless), invalid("Limit", /1,048,576 items/));
  assert.throws(() => bn.hashToG1(new Uint8Array(2 ** 28 + 1), "tag"), invalid("Limit"));
  await assert.rejects(Curve.load("bn254"), /Ethereum's is alt_bn128/);
  await assert.rejects(Curve.load("bn256"), /no curve "bn256"/);
  assert.equal(hex(bn.pair(bn.g1, bn.g2).toBytes()), vectors("alt_bn128").pairings[0].gt);
});
