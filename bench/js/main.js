// Times the npm package beside mcl-wasm, snarkjs and noble-curves in one process, against targets.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { gzipSync } from "node:zlib";
import { bls12_381 as nobleBls } from "@noble/curves/bls12-381.js";
import { bn254 as nobleBn } from "@noble/curves/bn254.js";
import { bls, Curve, groth16 } from "dodeca";
import * as snarkjs from "snarkjs";

const ROUNDS = Number(process.env.ROUNDS || 15);
const ROUND_MS = 20;
const WARM_UP_MS = 300;
/** Its threads take longer to reach their speed. */
const SNARKJS_WARM_UP_MS = 2000;
const MOST_MODULE_BYTES = 150_000;

/** @typedef {() => unknown} Call */

/** @param {string} path */
const fileAt = (path) => readFileSync(new URL(`../../${path}`, import.meta.url));
/** @param {Uint8Array} bytes */
const hexOf = (bytes) => Buffer.from(bytes).toString("hex");
const anyScalar = () => BigInt(`0x${hexOf(randomBytes(31))}`);

/**
 * The least time of a call in ms, among those that fill `duration`. Wall time counts other
 * processes and CPU time counts other threads, so each call gets the smaller.
 * @param {Call} call
 * @param {number} duration
 */
async function leastTime(call, duration) {
  let least = Infinity;
  for (let spent = 0; spent < duration; ) {
    const usage = process.cpuUsage();
    const start = performance.now();
    const result = call();
    assert(result instanceof Promise ? await result : result);
    const wall = performance.now() - start;
    const { user, system } = process.cpuUsage(usage);
    const time = Math.min(wall, (user + system) / 1000 || wall);
    least = Math.min(least, time);
    spent += time;
  }
  return least;
}

/** @param {string} name @param {string[]} cells @param {boolean} [isMissed] */
function print(name, cells, isMissed) {
  const columns = cells.map((cell) => cell.padStart(10)).join("");
  console.log(name.padEnd(44) + columns + (isMissed ? "  missed" : ""));
  if (isMissed) process.exitCode = 1;
}

/**
 * Prints a row from interleaved rounds. Every call must return something true.
 * @param {string} name
 * @param {{ours: Call, peer: [string, Call], noble?: Call, target?: number, each?: number}} row
 */
async function compare(name, { ours, peer, noble, target, each = 1 }) {
  const subjects = [ours, peer[1], noble].map((call) => ({ call, least: Infinity }));
  for (let round = 0; round <= ROUNDS; ++round) {
    for (const subject of subjects) {
      if (subject.call === undefined) continue;
      const time = await leastTime(subject.call, round === 0 ? WARM_UP_MS : ROUND_MS);
      subject.least = Math.min(subject.least, time);
    }
  }
  const [own = NaN, theirs = NaN, nobles = NaN] = subjects.map(({ least }) => least);
  const ratio = own / each / theirs;
  const times = [own / each, theirs, ratio].map((x) => x.toFixed(3));
  const last = [target?.toFixed(2) ?? "", noble ? nobles.toFixed(2) : ""];
  print(name, [peer[0], ...times, ...last], !(ratio <= (target ?? Infinity)));
}

/** @param {Curve} curve @param {typeof nobleBn | typeof nobleBls} noble @param {number} target */
async function groups(curve, noble, target) {
  /** @type {typeof import("mcl-wasm")} */
  const mcl = createRequire(import.meta.url)("mcl-wasm");
  await mcl.init(curve.name === "alt_bn128" ? mcl.BN_SNARK1 : mcl.BLS12_381);
  const [a, b] = [anyScalar(), anyScalar()];
  const [p, q] = [curve.g1.mul(a), curve.g2.mul(b)];
  const mcls = /** @type {const} */ ({ format: "mcl", compressed: true });
  const [mp, mq] = [new mcl.G1(), new mcl.G2()];
  mp.deserialize(p.toBytes(mcls));
  mq.deserialize(q.toBytes(mcls));
  const [np, nq] = [noble.G1.Point.BASE.multiply(a), noble.G2.Point.BASE.multiply(b)];

  const constant = BigInt(
    `0x${hexOf(
      curve
        .pair(p, q)
        .toMcl()
        .toBytes()
        .slice(-p.toBytes().length / 2),
    )}`,
  );
  assert.equal(String(constant), mcl.pairing(mp, mq).getStr().split(" ")[0]);

  await compare(`${curve.name}: a pairing`, {
    ours: () => curve.pair(p, q),
    peer: ["mcl-wasm", () => mcl.pairing(mp, mq)],
    noble: () => noble.pairing(np, noble.G2.Point.fromAffine(nq.toAffine())), // It would keep the lines.
    target,
  });
  const k = anyScalar();
  const mk = new mcl.Fr();
  mk.setStr(String(k));
  await compare(`${curve.name}: a multiple in G1`, {
    ours: () => p.mul(k),
    peer: ["mcl-wasm", () => mcl.mul(mp, mk)],
    noble: () => np.multiplyUnsafe(k),
  });
  await compare(`${curve.name}: a multiple in G2`, {
    ours: () => q.mul(k),
    peer: ["mcl-wasm", () => mcl.mul(mq, mk)],
    noble: () => nq.multiplyUnsafe(k),
  });
}

/** @param {string} name @param {string} folder @param {(number | undefined)[]} targets */
async function proofs(name, folder, [prepared, whole]) {
  const [vk, publicSignals, proof] = ["verification_key", "public", "proof"].map((part) =>
    JSON.parse(fileAt(`tests/vectors/provers/${folder}/${part}.json`).toString()),
  );
  const key = await groth16.Key.prepare(vk);
  const claims = Array(50).fill({ publicSignals, proof });
  /** @type {[string, Call]} */
  const peer = ["snarkjs", () => snarkjs.groth16.verify(vk, publicSignals, proof)];
  await leastTime(peer[1], SNARKJS_WARM_UP_MS);
  await compare(`${name}: Groth16, a prepared key`, {
    ours: () => key.verify(publicSignals, proof),
    peer,
    target: prepared,
  });
  await compare(`${name}: Groth16, key included`, {
    ours: () => groth16.verify(vk, publicSignals, proof),
    peer,
    target: whole,
  });
  await compare(`${name}: Groth16, each of ${claims.length}`, {
    ours: () => key.verifyMany(claims).every(Boolean),
    peer,
    each: claims.length,
  });
}

/** @param {Curve} curve */
async function signatures(curve) {
  const theirs = nobleBls.longSignatures;
  const { secretKey, publicKey } = theirs.keygen();
  const [key, message] = [publicKey.toBytes(), randomBytes(32)];
  const signature = theirs.sign(theirs.hash(message), secretKey).toBytes();
  const scheme = new bls.Scheme(curve, "basic");
  await compare(`${curve.name}: a signature, from bytes`, {
    ours: () => scheme.verify(key, message, signature),
    peer: ["noble", () => theirs.verify(signature, theirs.hash(message), key)],
  });
}

print(`Node ${process.versions.node}, in ms`, [
  "peer",
  "dodeca",
  "the peer",
  "ratio",
  "target",
  "noble",
]);
const [bn, bls12] = [await Curve.load("alt_bn128"), await Curve.load("bls12_381")];
await groups(bn, nobleBn, 0.25);
await groups(bls12, nobleBls, 0.32);
await signatures(bls12);
await proofs(bn.name, "snarkjs", [0.08, 0.25]);
await proofs(bls12.name, "snarkjs-bls12-381", []);
for (const { name } of [bn, bls12]) {
  const size = gzipSync(fileAt(`js/dist/modules/${name}.js`)).length;
  const cells = ["", (size / 1000).toFixed(1), "", "", String(MOST_MODULE_BYTES / 1000)];
  print(`${name}: the module, gzipped, in KB`, cells, size > MOST_MODULE_BYTES);
}
process.exit(); // snarkjs's workers would keep it alive.
