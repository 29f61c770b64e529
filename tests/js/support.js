import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const CURVES = ["alt_bn128", "bls12_381"];
export const PROVERS = join(ROOT, "tests/vectors/provers");

export const textAt = (...path) => readFileSync(join(ROOT, ...path), "utf8");
export const vectors = (name) => JSON.parse(textAt("tests/vectors", `${name}.json`));
export const proverFile = (path) => readFileSync(join(PROVERS, path));

/** The arguments of `verify`, as snarkjs wrote them. */
export function snarkjsFiles(curve = "alt_bn128") {
  const folder = curve === "alt_bn128" ? "snarkjs" : "snarkjs-bls12-381";
  return ["verification_key", "public", "proof"].map((name) =>
    vectors(`provers/${folder}/${name}`),
  );
}

const PUBLIC = process.env.DODECA_PUBLIC_VECTORS ?? join(ROOT, "../shared/vectors/public");

/** The options of a test that reads other projects' data. */
export const NEEDS_PUBLIC = {
  skip: !existsSync(PUBLIC) && "no public vectors here: set DODECA_PUBLIC_VECTORS to their folder",
};
const publicText = (path) => readFileSync(join(PUBLIC, path), "utf8");
export const publicJson = (path) => JSON.parse(publicText(path));

export const bytes = (digits) => new Uint8Array(Buffer.from(digits.replace(/^0x/, ""), "hex"));
export const hex = (data) => Buffer.from(data).toString("hex");
export const utf8 = (text) => new TextEncoder().encode(text);
export const words = (size, ...numbers) =>
  bytes(numbers.map((x) => x.toString(16).padStart(2 * size, "0")).join(""));

/** The same 248 random bits for the same names. */
export const seeded = (...names) =>
  BigInt(`0x${createHash("sha256").update(names.join()).digest("hex").slice(2)}`);

export const invalid = (code, message = /./) => ({ name: "InvalidInput", code, message });

/** The list, which must not be short. */
export function atLeast(count, list) {
  assert(list.length >= count, `only ${list.length} cases`);
  return list;
}

export function run(command, args, options = {}) {
  const env = { ...process.env, NODE_TEST_CONTEXT: undefined, ...options.env };
  return execFileSync(command, args, {
    cwd: ROOT,
    encoding: "utf8",
    stdio: "pipe",
    timeout: 900_000,
    ...options,
    env,
  });
}

/** What a module prints in a process of its own. That process must end by itself. */
export const node = (source, flags = [], options = {}) =>
  run(process.execPath, [...flags, "--input-type=module", "-e", source], {
    timeout: 200_000,
    ...options,
  }).trim();

export function temporaryFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), "dodeca-"));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
