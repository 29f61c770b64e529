// What the shipped modules hold: the arithmetic that `make prove` proves, and nothing that signs.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import loadWabt from "wabt";
import * as abi from "../../js/dist/abi.js";
import { atLeast, CURVES, ROOT, run, temporaryFolder, textAt } from "./support.js";

const wabt = await loadWabt();
const commands = JSON.parse(textAt("build-npm/commands.json"));
const builtFile = (path) => readFileSync(join(ROOT, path));

async function shipped(curve) {
  return gunzipSync(
    Buffer.from((await import(`../../js/dist/modules/${curve}.js`)).default, "base64"),
  );
}

/** The instructions on floating-point numbers, each once. */
function floatsIn(code) {
  const text = wabt.readWasm(code, { simd: true, relaxed_simd: true, check: false }).toText({});
  return [...new Set(text.match(/(?<=^ +)\S*f(32|64)[\w.]*(?=\s|\))/gm))].sort();
}

test("the entry on doubles has the text and the constants that the checker is given", (t) => {
  const build = temporaryFolder(t);
  run("cmake", [
    "-S",
    ROOT,
    "-B",
    build,
    "-G",
    "Ninja",
    "-DDODECA_CHECKER=ON",
    `-DDODECA_CURVES=${CURVES.join(" ")}`,
    "-DDODECA_BACKENDS=rns-portable",
  ]);
  run("cmake", ["--build", build, "--target", "dodeca_generated"]);
  const checkers = (path) => readFileSync(join(build, "generated", path), "utf8");

  for (const curve of CURVES) {
    const source = `generated/${curve}_rns_portable_entry.cpp`;
    const declaration = checkers(`${curve}_rns_portable/this_entry.hpp`).split("#pragma once\n")[1];
    assert.match(declaration, /ThisBackend = backends::rns_portable;/);
    const [before, after] = textAt(source).split(declaration);
    assert.deepEqual(before.match(/^#(?!if ).*/gm), [
      '#include "base/prelude.h"',
      '#include "base/no_contraction.hpp"',
      '#include "dispatch/make_table.hpp"',
    ]);
    assert.equal(after, '#include "dispatch/entry.cpp"\n#endif\n');
    assert.equal(
      textAt(`generated/curves/${curve}.hpp`).replace(/.*\n/, ""),
      checkers(`curves/${curve}.hpp`),
    );

    // No option defines a macro, finds another header, or loosens the arithmetic.
    const output = `build-npm/${curve}_rns_portable.o`;
    const harmless =
      /^(--target=wasm32-wasi|-mcpu=[\w+]+|-std=c\+\+20|-g0|-O2|-W\w+|-fno-(exceptions|rtti))$/;
    assert.deepEqual(
      commands[output].slice(2).filter((word) => !harmless.test(word)),
      [
        "-DNDEBUG",
        "-ffp-contract=off",
        "-Iinclude",
        "-Isrc",
        "-Igenerated",
        "-c",
        source,
        "-o",
        output,
      ],
    );
  }
});

test("no arithmetic on doubles has a text of its own for WebAssembly", () => {
  const files = readdirSync(join(ROOT, "src"), { recursive: true }).filter((path) =>
    /\.(h|[ch]pp)$/.test(path),
  );
  assert.deepEqual(files.filter((path) => /__wasm|__wasi/.test(textAt("src", path))).sort(), [
    "base/limbs.hpp", // a product of integers
    "dispatch/entropy.hpp",
    "dispatch/float_guard.hpp",
    "dispatch/schedule.cpp",
  ]);
});

test("no other object computes with doubles", () => {
  const withFloats = atLeast(20, Object.keys(commands)).filter(
    (path) => floatsIn(builtFile(path)).length > 0,
  );
  assert.deepEqual(
    withFloats.sort(),
    CURVES.map((curve) => `build-npm/${curve}_rns_portable.o`),
  );
});

for (const curve of CURVES) {
  test(`${curve}: the module stands alone, and rounds in one way`, async () => {
    const code = await shipped(curve);
    assert(code.equals(builtFile(`build-npm/${curve}.wasm`)));
    assert.deepEqual(WebAssembly.Module.imports(new WebAssembly.Module(code)), []);
    const exact =
      /^(f64(x2)?\.(add|sub|mul|neg|const|load|store|splat|\w+_lane|convert_\w+)|i(32|64)\.(trunc_sat|reinterpret)_f64\w*)$/;
    const floats = floatsIn(code);
    assert(floats.includes("f64x2.mul"));
    assert.deepEqual(
      floats.filter((name) => !exact.test(name)),
      [],
    );
  });

  test(`${curve}: the module neither makes keys nor signs`, async () => {
    const code = await shipped(curve);
    const names = atLeast(50, WebAssembly.Module.exports(new WebAssembly.Module(code))).map(
      ({ name }) => name,
    );
    assert.deepEqual(
      names.filter((name) => /keygen|sign|public_key|prove|scalar/.test(name)),
      [],
    );
    assert(
      builtFile("build-npm/api_bls.o").includes("KEYGEN-SALT") && !code.includes("KEYGEN-SALT"),
    );
  });
}

test("the package's numbers are the header's", () => {
  const header = textAt("include/dodeca.h");
  const numberOf = (name) =>
    Number(header.match(new RegExp(`DODECA_${name}\\b(?: =)? (\\d+)`))?.[1]);
  const tables = {
    ERROR: abi.STATUS,
    FORMAT: abi.FORMATS,
    HASH: abi.HASHES,
    BLS: abi.SCHEMES,
    BLS_KEYS_IN: abi.KEY_GROUPS,
    GROTH16: { ...abi.KEY_OPTIONS, ...abi.PARTS },
  };
  for (const [prefix, table] of Object.entries(tables)) {
    for (const [key, number] of Object.entries(table)) {
      const name = key
        .replace("publicSignals", "inputs")
        .replace(/(?<=.)[A-Z]/g, "_$&")
        .toUpperCase();
      assert.equal(numberOf(`${prefix}_${name}`), number, name);
    }
  }
  assert.deepEqual(
    ["GROTH16_MAX_INPUTS", "ETH_MAX_OUTPUT_BYTES", "GROTH16_SEED_BYTES", "BLS_SEED_BYTES"].map(
      numberOf,
    ),
    [abi.MAX_INPUTS, abi.MAX_OUTPUT_BYTES, abi.WORD_BYTES, abi.WORD_BYTES],
  );
  assert(header.includes(`#define DODECA_VERSION "${JSON.parse(textAt("package.json")).version}"`));

  const layout = textAt("js/wasm/layout.cpp");
  for (const [struct, size] of Object.entries(abi.SIZE))
    assert(layout.includes(`(sizeof(dodeca_${struct}) == ${size})`), struct);
  for (const [struct, members] of Object.entries(abi.OFFSET)) {
    for (const [member, at] of Object.entries(members))
      assert(layout.includes(`(offsetof(dodeca_${struct}, ${member}) == ${at})`), member);
  }
});
