// Loads a curve's module when it is first needed, and that one alone.
import { type CurveName, Engine } from "./engine.js";
import { chosen, joined } from "./values.js";

const MODULES = {
  alt_bn128: () => import("./modules/alt_bn128.js"),
  bls12_381: () => import("./modules/bls12_381.js"),
};

export const CURVES = Object.keys(MODULES) as CurveName[];

const NAMES = {
  alt_bn128: "alt_bn128",
  bn128: "alt_bn128",
  bls12_381: "bls12_381",
  "bls12-381": "bls12_381",
} as const;

export type AnyCurveName = keyof typeof NAMES;

export function ownName(name: unknown): CurveName {
  if (name === "bn254") {
    throw new RangeError("libraries use the name bn254 for two curves; Ethereum's is alt_bn128");
  }
  return chosen(NAMES, name, "curve");
}

/** `(module (func (result v128) (i8x16.splat (i32.const 0))))` */
const WITH_SIMD =
  "\0asm\x01\0\0\0\x01\x05\x01\x60\0\x01\x7b\x03\x02\x01\0\x0a\x08\x01\x06\0\x41\0\xfd\x0f\x0b";

function bytesOf(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(text.length);
  for (let k = 0; k < text.length; ++k) bytes[k] = text.charCodeAt(k);
  return bytes;
}

/** `Response` would collect the pieces, but Node takes longer to load it than all of this. */
async function gunzipped(bytes: Uint8Array<ArrayBuffer>): Promise<Uint8Array<ArrayBuffer>> {
  const reader = new Blob([bytes])
    .stream()
    .pipeThrough(new DecompressionStream("gzip"))
    .getReader();
  const pieces: Uint8Array[] = [];
  for (let next = await reader.read(); !next.done; next = await reader.read())
    pieces.push(next.value);
  return joined(pieces);
}

async function instantiate(name: CurveName): Promise<Engine> {
  if (typeof WebAssembly !== "object" || !WebAssembly.validate(bytesOf(WITH_SIMD))) {
    throw new Error(
      "dodeca needs WebAssembly with SIMD, which this engine lacks or has turned off. " +
        "Node 20, Chrome 93, Firefox 113 and Safari 16.4 are new enough.",
    );
  }
  const code = await gunzipped(bytesOf(atob((await MODULES[name]()).default)));
  return new Engine(name, (await WebAssembly.instantiate(code)).instance);
}

const engines = new Map<CurveName, Promise<Engine>>();

/** @internal A load that has failed is tried again by the next call. */
export function engineOf(name: CurveName): Promise<Engine> {
  let engine = engines.get(name);
  if (engine === undefined) {
    engine = instantiate(name);
    engines.set(name, engine);
    engine.catch(() => engines.delete(name));
  }
  return engine;
}
