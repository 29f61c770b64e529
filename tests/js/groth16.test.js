// Groth16, on the provers' files and beside snarkjs.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { bn254 } from "@noble/curves/bn254.js";
import { groth16 } from "dodeca";
import * as snarkjs from "snarkjs";
import {
  bytes,
  CURVES,
  hex,
  invalid,
  NEEDS_PUBLIC,
  proverFile,
  publicJson,
  seeded,
  snarkjsFiles,
  utf8,
  vectors,
} from "./support.js";

after(() =>
  Promise.all([globalThis.curve_bn128?.terminate(), globalThis.curve_bls12381?.terminate()]),
);

const strings = (x) => (Array.isArray(x) ? x.map(strings) : String(x));
const mapped = (x, f) => (Array.isArray(x) ? x.map((part) => mapped(part, f)) : f(x));

/** A point of a group with a cofactor, outside its subgroup, as snarkjs would write it. */
function outsider(curve, group) {
  const { invalid: cases, field_bytes: size } = vectors(curve);
  const digits = cases.find((x) => x.group === group && /outside/.test(x.why)).bytes;
  const n = digits.match(new RegExp(`.{${2 * size}}`, "g")).map((x) => BigInt(`0x${x}`));
  return strings(
    group === "g1"
      ? [...n, 1]
      : [
          [n[1], n[0]],
          [n[3], n[2]],
          [1, 0],
        ],
  );
}

for (const curve of CURVES) {
  const [vk, signals, proof] = snarkjsFiles(curve);
  const [p, r] = [BigInt(vectors(curve).p), BigInt(vectors(curve).r)];
  const withLast = (f) => [...signals.slice(0, -1), f(BigInt(signals.at(-1)))];
  const negated = ([x, y, z]) => [x, mapped(y, (part) => String(p - BigInt(part))), z];
  const inAll = (f) => ({ ...proof, pi_a: mapped(proof.pi_a, f), pi_b: mapped(proof.pi_b, f) });

  // The inputs, the proof, the verdict, and what a prepared key throws in its place.
  const cases = {
    "as written": [signals, proof, true],
    bigints: [signals.map(BigInt), inAll(BigInt), true],
    hex: [
      signals.map((x) => `0x${BigInt(x).toString(16)}`),
      inAll((x) => `0x${BigInt(x).toString(16)}`),
      true,
    ],
    "no z": [
      signals,
      { ...proof, pi_a: proof.pi_a.slice(0, 2), pi_b: proof.pi_b.slice(0, 2) },
      true,
    ],
    "no names, and a stranger": [
      signals,
      { ...proof, curve: undefined, protocol: undefined, more: 1 },
      true,
    ],
    "A and B negated": [
      signals,
      { ...proof, pi_a: negated(proof.pi_a), pi_b: negated(proof.pi_b) },
      true,
    ],
    "C negated": [signals, { ...proof, pi_c: negated(proof.pi_c) }, false],
    "A for C": [signals, { ...proof, pi_c: proof.pi_a }, false],
    "A at infinity": [signals, { ...proof, pi_a: ["0", "1", "0"] }, false],
    "another input": [withLast((x) => String(x + 1n)), proof, false],
    "an input plus r": [
      withLast((x) => String(x + r)),
      proof,
      false,
      invalid("ScalarRange", /^publicSignals\[\d\]: /),
    ],
    "an input plus 2^256": [
      withLast((x) => String(x + 2n ** 256n)),
      proof,
      false,
      invalid("ScalarRange"),
    ],
    "an input less r": [withLast((x) => x - r), proof, false, invalid("ScalarRange")],
    "C off the curve": [
      signals,
      { ...proof, pi_c: ["1", "5", "1"] },
      false,
      invalid("NotOnCurve", /pi_c: /),
    ],
    "all off the curve": [
      signals,
      {
        pi_a: ["1", "5"],
        pi_b: [
          ["1", "1"],
          ["1", "1"],
        ],
        pi_c: ["1", "5"],
      },
      false,
      invalid("NotOnCurve", /pi_a: /),
    ],
    "B's parts swapped": [
      signals,
      { ...proof, pi_b: [...proof.pi_b.slice(0, 2).map((x) => x.toReversed()), ["1", "0"]] },
      false,
      invalid("NotOnCurve", /pi_b: /),
    ],
    "B outside G2": [
      signals,
      { ...proof, pi_b: outsider(curve, "g2") },
      false,
      invalid("NotInSubgroup", /pi_b: /),
    ],
  };

  test(`${curve}: the verdicts are snarkjs's`, async () => {
    const key = await groth16.Key.prepare(vk);
    assert.deepEqual([key.curve, key.inputCount], [curve, signals.length]);
    for (const [name, [inputs, claimed, verdict, error]] of Object.entries(cases)) {
      assert.equal(await snarkjs.groth16.verify(vk, inputs, claimed), verdict, name);
      const logged = [];
      assert.equal(
        await groth16.verify(vk, inputs, claimed, { error: (x) => logged.push(x) }),
        verdict,
        name,
      );
      assert.equal(logged.length, verdict ? 0 : 1);
      if (error === undefined) {
        assert.equal(key.verify(inputs, claimed), verdict, name);
        continue;
      }
      assert.throws(() => key.verify(inputs, claimed), error, name);
      const claims = [
        { publicSignals: signals, proof },
        { publicSignals: inputs, proof: claimed },
      ];
      assert.throws(() => key.verifyMany(claims), invalid(error.code, /^claims\[1\]: /), name);
    }
    assert.equal(await groth16.verify({ ...vk, curve: undefined }, signals, proof), true);
  });

  test(`${curve}: many proofs, from an iterator`, async () => {
    const key = await groth16.Key.prepare(vk);
    const wrong = new Map([
      [0, "C negated"],
      [124, "another input"],
      [125, "A at infinity"],
      [252, "A for C"],
    ]);
    const list = Array.from(
      { length: 260 },
      (_, k) => cases[wrong.get(k) ?? (k % 2 ? "hex" : "A and B negated")],
    );
    const claims = list.map(([publicSignals, proof]) => ({ publicSignals, proof }));
    assert.deepEqual(
      key.verifyMany(claims.values()),
      list.map((x) => x[2]),
    );
    assert.deepEqual(key.verifyMany([]), []);
  });
}

const [vk, signals, proof] = snarkjsFiles();

/** A key with a known trapdoor, and a proof of any inputs under it, from noble's points. */
function toyCircuit(inputs) {
  const { Fr } = bn254.fields;
  const [alpha, beta, gamma, delta, a, b] = [..."αβγδab"].map((name) => seeded(name));
  const g1 = (k) => strings([...Object.values(bn254.G1.Point.BASE.multiply(k).toAffine()), 1]);
  const g2 = (k) =>
    strings([
      ...Object.values(bn254.G2.Point.BASE.multiplyUnsafe(k).toAffine()).map((x) => [x.c0, x.c1]),
      [1, 0],
    ]);
  const ic = [1n, ...inputs].map((_, k) => seeded("ic", k));
  const sum = [1n, ...inputs].reduce((total, x, k) => total + x * ic[k], 0n);
  const c = Fr.div(Fr.create(a * b - alpha * beta - sum * gamma), delta);
  const key = {
    curve: "bn128",
    vk_alpha_1: g1(alpha),
    vk_beta_2: g2(beta),
    vk_gamma_2: g2(gamma),
    vk_delta_2: g2(delta),
    IC: ic.map(g1),
  };
  return [key, { pi_a: g1(a), pi_b: g2(b), pi_c: g1(c) }];
}

test("keys of every size take turns in one module", async () => {
  const circuits = [];
  for (const count of [0, 140, 3]) {
    const inputs = Array.from({ length: count }, (_, k) => seeded("input", k));
    const [source, claimed] = toyCircuit(inputs);
    assert.equal(await groth16.verify(source, inputs, claimed), true);
    circuits.push([await groth16.Key.prepare(source), inputs, claimed]);
  }
  for (const [key, inputs, claimed] of [...circuits, ...circuits]) {
    assert.deepEqual([key.verify(inputs, claimed), key.verify(inputs, proof)], [true, false]);
  }
});

test("the deliberate differences from snarkjs", async () => {
  const p = BigInt(vectors("alt_bn128").p);
  const [x, y] = proof.pi_a.map(BigInt);
  const [zeroKey, zeroProof] = toyCircuit([5n, 0n]);
  const forgeable = [
    vectors("faults/gamma_is_delta"),
    ["1000"],
    vectors("faults/gamma_is_delta_forged"),
  ];
  for (const [args, error] of [
    [forgeable, invalid("ForgeableKey", /gamma and delta are equal.*`trust`/)],
    [[{ ...vk, ...proof }, signals, proof], invalid("ForgeableKey", /came with a proof/)],
    [[zeroKey, ["5"], zeroProof], invalid("InputCount", /1, but the key takes 2/)],
    [
      [vk, signals, { ...proof, pi_a: strings([(4n * x) % p, (8n * y) % p, 2]) }],
      invalid("Syntax", /pi_a: z is not 1/),
    ],
    [[{ ...vk, nPublic: 7 }, signals, proof], invalid("Inconsistent", /nPublic/)],
    [[vk, signals, { ...proof, protocol: "plonk" }], invalid("Unrecognized", /"plonk"/)],
    [
      [vk, signals, { ...proof, curve: "bls12381" }],
      invalid("OtherCurve", /on bls12_381, and the key on alt_bn128/),
    ],
    [[vk, signals, { ...proof, pi_a: strings([x + p, y, 1]) }], false],
  ]) {
    assert.equal(await snarkjs.groth16.verify(...args), true);
    if (error) await assert.rejects(groth16.verify(...args), error);
    else assert.equal(await groth16.verify(...args), false);
  }
  assert.equal(await groth16.verify(...forgeable, { trust: true }), true);
  await assert.rejects(groth16.Key.prepare(forgeable[0], { trust: "no" }), invalid("ForgeableKey"));
});

test("what is malformed throws, and names its place", async () => {
  for (const signal of [
    "",
    " 3",
    "3.0",
    "3e0",
    "+3",
    "0b11",
    "٣",
    "3\n",
    "9".repeat(1001),
    1.5,
    null,
    true,
    ["3"],
    undefined,
  ]) {
    await assert.rejects(
      groth16.verify(vk, [signals[0], signal], proof),
      invalid("Syntax", /^publicSignals\[1\]: /),
    );
  }
  for (const [args, error] of [
    [[vk, [Number(signals[0]) + 2 ** 60, 3], proof], invalid("Syntax", /loses digits/)],
    [[vk, [...signals, "0"], proof], invalid("InputCount")],
    [[vk, Array(100_001).fill("1"), proof], invalid("Limit", /100,000 inputs/)],
    [[vk, proof, signals], invalid("Syntax", /^publicSignals: expected a list/)],
    [[proof, signals, vk], invalid("Syntax", /pi_a: it is missing/)],
    [[JSON.stringify(vk), signals, proof], invalid("Syntax", /^the key: expected parsed JSON/)],
    [[null, signals, proof], invalid("Syntax", /^the key: /)],
    [[vk, signals], invalid("Syntax", /^the proof: it is missing/)],
    [
      [vk, signals, { ...proof, pi_b: proof.pi_a }],
      invalid("Syntax", /pi_b: expected \[real, imaginary\]/),
    ],
    [[{ ...vk, curve: "bls12377" }, signals, proof], invalid("OtherCurve", /bls12377/)],
    [[vk, signals, proof, { curve: "bls12_381" }], invalid("OtherCurve")],
    [[{ ...vk, IC: [] }, signals, proof], invalid("Syntax", /IC/)],
    [
      [{ ...vk, IC: vk.IC.with(1, ["1", "5", "1"]) }, signals, proof],
      invalid("NotOnCurve", /^the key: IC\[1\]: /),
    ],
    [
      [{ ...vk, IC: vk.IC.with(1, ["0", "0", "1"]) }, signals, proof],
      invalid("NotOnCurve", /IC\[1\]/),
    ],
    [
      [{ ...vk, vk_delta_2: outsider("alt_bn128", "g2") }, signals, proof],
      invalid("NotInSubgroup", /vk_delta_2/),
    ],
    [
      [{ ...vk, vk_alpha_1: ["0", "1", "0"] }, signals, proof],
      invalid("Infinity", /^the key: alpha: /),
    ],
  ]) {
    await assert.rejects(groth16.verify(...args), error);
  }
  assert.throws(() => new groth16.Key(vk), /Key.prepare/);
  assert.equal(await groth16.verify(vk, signals, proof, console), true);
});

test("a verdict is for the arguments as they were passed", async () => {
  const args = structuredClone([vk, signals, proof]);
  const verdict = groth16.verify(...args);
  args[0].IC.reverse();
  args[1][0] = "1";
  args[2].pi_a[0] = "1";
  assert.equal(await verdict, true);
});

// ---- Files ----

async function verifyFiles(...files) {
  const contents = await Promise.all(
    files.map((file) => groth16.read(typeof file === "string" ? proverFile(file) : file)),
  );
  const { key, publicSignals, proof } = Object.assign({}, ...contents);
  return groth16.verify(key, publicSignals, proof);
}

test("each prover's files", async () => {
  const gnark = ["0", "1-public", "1-secret", "2-public", "2-secret"].map(
    (name) => `gnark-${name}`,
  );
  const others = [
    "gnark-0.10",
    "gnark-bls12-381",
    "gnark-bls12-381-2-public",
    "arkworks",
    "arkworks-0.3",
    "arkworks-bls12-381",
    "arkworks-0.3-bls12-381",
  ];
  for (const folder of [...gnark, ...others]) {
    for (const kind of ["bin", "raw"]) {
      assert.equal(
        await verifyFiles(
          `${folder}/proof.${kind}`,
          `${folder}/vk.${kind}`,
          `${folder}/public.bin`,
        ),
        true,
        folder,
      );
    }
    const [source, publicSignals, proof] = ["vk", "public", "proof"].map((name) =>
      proverFile(`${folder}/${name}.bin`),
    );
    const key = await groth16.Key.prepare(source);
    assert.equal(key.curve, folder.includes("bls") ? "bls12_381" : "alt_bn128");
    const claims = [
      { publicSignals, proof },
      { publicSignals: Array(key.inputCount).fill(77), proof },
    ];
    assert.deepEqual(key.verifyMany(claims), [true, false], folder);
  }
  for (const files of [
    ...gnark.map((folder) => [`${folder}/vk.bin`, `${folder}/public.bin`, `${folder}/proof.hex`]),
    ["gnark-0.15/vk.bin", "gnark-0.15/public.bin", "gnark-0.15/proof.solidity"],
    ["snarkjs/verification_key.json", "full-prove/bundle.json"],
    [
      "snarkjs/verification_key.json",
      "rapidsnark-padded/public.json",
      "rapidsnark-padded/proof.json",
    ],
    ["key", "public", "proof"].map((name) => `rapidsnark-no-inputs/${name}.json`),
    ["sp1-v6/key.json", "sp1-v6/public.json", "sp1-v6/proof.bin"],
  ]) {
    assert.equal(await verifyFiles(...files), true, files[0]);
  }
});

test("files as people save them", async () => {
  const saved = (json) =>
    utf8(`\ufeff\r\n${JSON.stringify(json, null, "\t").replaceAll("\n", "\r\n")}\r\n`);
  assert.equal(await verifyFiles(...[vk, signals, proof].map(saved)), true);
  const inHex = (name) =>
    utf8(`\ufeff0x${hex(proverFile(`arkworks/${name}.bin`)).toUpperCase()}\r\n`);
  assert.equal(await verifyFiles(...["vk", "public", "proof"].map(inHex)), true);
});

test("a file that cannot be read says why", async () => {
  const damaged = (path, at) => proverFile(path).map((byte, k) => (k === at ? byte ^ 1 : byte));
  for (const [file, error] of [
    [new Uint8Array(), invalid("Unrecognized", /0 bytes/)],
    [utf8('{"pi_a": ['), invalid("Syntax", /not valid JSON/)],
    [Buffer.from(`\ufeff${JSON.stringify(proof)}`, "utf16le"), { message: /JSON in UTF-8/ }],
    [utf8("abc"), invalid("Syntax", /odd number/)],
    [proverFile("snarkjs-plonk/proof.json"), invalid("Unrecognized", /"plonk"/)],
    [proverFile("gnark-0/proof.json"), invalid("Unrecognized", /an object with "Ar /)],
    [proverFile("all-in-one/bundle.json"), invalid("Unrecognized")],
    [proverFile("gnark-refused/witness.bin"), invalid("Foreign", /secret part/)],
    [damaged("gnark-0/proof.raw", 40), invalid("NotOnCurve")],
    [new Uint8Array(2 ** 26 + 1), invalid("Limit")],
  ]) {
    await assert.rejects(groth16.read(file), error);
  }
  const [key, inputs, claimed] = ["vk", "public", "proof"].map((name) =>
    proverFile(`gnark-0/${name}.bin`),
  );
  await assert.rejects(groth16.verify(claimed, inputs, key), invalid("OtherPart", /^the key: /));
  await assert.rejects(
    groth16.verify(key, inputs, proverFile("gnark-bls12-381/proof.bin")),
    invalid("OtherCurve"),
  );
  await assert.rejects(
    groth16.Key.prepare(damaged("gnark-0/vk.raw", 40)),
    invalid("NotOnCurve", /G1.Alpha/),
  );
  await assert.rejects(
    groth16.Key.prepare(damaged("gnark-bls12-381/vk.raw", 60)),
    invalid("NotOnCurve", /G1.Alpha/),
  );
});

test("a receipt of SP1, and Garaga's forgeable key", NEEDS_PUBLIC, async () => {
  const [key, inputs, receipt] = ["verification_key", "public", "receipt"].map((name) =>
    publicJson(`sp1-v4/${name}.json`),
  );
  assert.equal(await groth16.verify(key, inputs, bytes(receipt.PROOF_VALID)), true);
  const args = ["verification_key", "public", "proof"].map((name) =>
    publicJson(`groth16-garaga/${name}.json`),
  );
  await assert.rejects(groth16.verify(...args), invalid("ForgeableKey"));
  assert.equal(await groth16.verify(...args, { trust: true }), true);
});
