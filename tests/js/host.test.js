// What the package asks of its host, and what it leaves there. Each test has a process of its own.
import assert from "node:assert/strict";
import { test } from "node:test";
import { node, snarkjsFiles, vectors } from "./support.js";

const PRELUDE = `
  import assert from "node:assert/strict";
  import { bls, Curve, eth, groth16 } from "dodeca";
  const [vk, publicSignals, proof] = ${JSON.stringify(snarkjsFiles())};
  const instances = [];
  const instantiate = globalThis.WebAssembly?.instantiate;
  if (instantiate) {
    WebAssembly.instantiate = async (...args) => {
      const result = await instantiate(...args);
      if (result.instance?.exports.dodeca_curve_init) instances.push(result.instance);
      return result;
    };
  }`;
const inNode = (source, flags) => node(`${PRELUDE}\n${source}`, flags);

test("a curve loads alone and once, with no worker, and the process ends", () => {
  const printed = inNode(`
    process.on("worker", () => console.log("a worker"));
    console.log(instances.length);
    await Promise.all([groth16.verify(vk, publicSignals, proof), Curve.load("bn128"), groth16.Key.prepare(vk)]);
    console.log(instances.length);
    await Curve.load("bls12-381");
    console.log(instances.length);`);
  assert.equal(printed, "0\n1\n2");
});

test("memory stays flat over 100,000 calls", () => {
  const printed = inNode(
    `const [c, key] = [await Curve.load("alt_bn128"), await groth16.Key.prepare(vk)];
    const [point, bad] = [c.g1.toBytes(), new Uint8Array(64).fill(1)];
    Error.stackTraceLimit = 0;
    async function usedAfter(calls) {
      for (let k = 0; k < calls; k += 4) {
        eth.precompileVartime(c, 6, c.decodeG1(point).toBytes());
        assert.throws(() => c.decodeG1(bad));
        if (k % 2000 > 0) continue;
        assert(await groth16.verify(vk, publicSignals, proof));
        assert(key.verifyMany([{ publicSignals, proof }])[0] && key.verify(publicSignals, proof));
        c.pair(c.hashToG1(point, "tag"), c.g2.prepare());
      }
      for (const _ of [1, 2]) await new Promise((resume) => setTimeout(resume, 20, gc()));
      const { heapUsed, arrayBuffers } = process.memoryUsage();
      return { module: instances[0].exports.memory.buffer.byteLength, heap: heapUsed + arrayBuffers };
    }
    console.log(JSON.stringify([await usedAfter(8000), await usedAfter(100_000)]));`,
    ["--expose-gc"],
  );
  const [before, after] = JSON.parse(printed);
  assert.equal(after.module, before.module);
  assert(after.module < 2 ** 21 && after.heap - before.heap < 400_000, printed);
});

const SHOW_THE_ERROR =
  "await groth16.verify(vk, publicSignals, proof).catch((error) => console.log(error.message));";

test("an engine without SIMD says so", {
  skip: process.arch !== "x64" && "V8 drops SIMD only on amd64",
}, () => {
  assert.match(
    inNode(SHOW_THE_ERROR, ["--no-enable-sse4-1"]),
    /^dodeca needs WebAssembly with SIMD/,
  );
});

test("so does one without WebAssembly, and a failed load is tried again", () => {
  const printed = inNode(`
    const kept = WebAssembly;
    delete globalThis.WebAssembly;
    ${SHOW_THE_ERROR}
    globalThis.WebAssembly = kept;
    console.log(await groth16.verify(vk, publicSignals, proof));`);
  assert.match(printed, /^dodeca needs WebAssembly with SIMD.*\ntrue$/);
});

test("the weights' seed is the host's, and without one there is no verdict", () => {
  const printed = inNode(`
    const [c, key] = [await Curve.load("alt_bn128"), await groth16.Key.prepare(vk)];
    const scheme = new bls.Scheme(c, "basic", { dst: "tag" });
    const message = new Uint8Array(1);
    const calls = [
      () => key.verifyMany([{ publicSignals, proof }]),
      () => scheme.verifyMany([{ publicKey: c.g1, message, signature: c.hashToG2(message, "tag") }]),
    ];
    const host = (value) => Object.defineProperty(globalThis, "crypto", { value, configurable: true });
    for (const [k, call] of calls.entries()) {
      host({ getRandomValues: (seed) => seed.fill(0xa5 + k) });
      assert.deepEqual(call(), [true]);
      assert(Buffer.from(instances[0].exports.memory.buffer).includes(Buffer.alloc(32, 0xa5 + k)));
      host({ getRandomValues: () => assert.fail("no entropy") });
      assert.throws(call, /no entropy/);
      host(undefined);
      assert.throws(call, /needs crypto.getRandomValues/);
    }
    console.log(key.verify(publicSignals, proof));`);
  assert.equal(printed, "true");
});

test("the module works after the stack has run out inside it", () => {
  const printed = inNode(`
    const c = await Curve.load("alt_bn128");
    const pointer = instances[0].exports.__stack_pointer;
    const empty = pointer.value;
    let inside = 0;
    c.pair(c.g1, c.g2);
    function dive() {
      try {
        return dive();
      } catch (error) {
        inside += pointer.value === empty ? 0 : 1;
        return c.pair(c.g1, c.g2);
      }
    }
    dive();
    assert(inside > 0 && pointer.value === empty);
    console.log(Buffer.from(c.pair(c.g1, c.g2).toBytes()).toString("hex"));`);
  assert.equal(printed, vectors("alt_bn128").pairings[0].gt);
});
