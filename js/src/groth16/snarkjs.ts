// snarkjs's JSON. It is first copied into integers, which needs no curve, and then written in the
// library's plain form, which include/dodeca.h describes.
import { MAX_INPUTS, WORD_BYTES } from "../abi.js";
import type { CurveName, Engine } from "../engine.js";
import { InvalidInput, shown } from "../errors.js";
import { decoded, type PointGroup } from "../groups.js";
import { joined, packed, pastLimit } from "../values.js";

interface NamedPoint {
  group: PointGroup;
  place: string;
  /** In the order of our encoding. Infinity has none. */
  numbers: bigint[];
}

export interface ParsedProof {
  curve: CurveName | undefined;
  points: NamedPoint[];
}

export interface ParsedKey {
  curve: CurveName;
  /** α, β, γ, δ and then IC. */
  points: NamedPoint[];
}

const POINTS_BEFORE_IC = 4;
const NUMBER = /^(-?\d{1,1000}|0x[\da-f]{1,1000})$/i;
const CURVE_NAMES = new Map<string, CurveName>([
  ["bn128", "alt_bn128"],
  ["bn254", "alt_bn128"],
  ["altbn128", "alt_bn128"],
  ["bls12381", "bls12_381"],
]);

function unexpected(place: string, expected: string, found: unknown): InvalidInput {
  const cause =
    found === undefined ? "it is missing" : `expected ${expected}, found ${shown(found)}`;
  return new InvalidInput("Syntax", `${place}: ${cause}`);
}

// ---- Into integers ----

function numberAt(place: string, value: unknown): bigint {
  if (typeof value === "bigint") return value;
  if (typeof value === "string" ? NUMBER.test(value) : Number.isSafeInteger(value)) {
    return BigInt(value as string | number);
  }
  const hasLostDigits = Number.isInteger(value);
  throw unexpected(
    place,
    hasLostDigits ? "a string, since a number this large loses digits" : "an integer",
    value,
  );
}

function pointAt(group: PointGroup, place: string, value: unknown): NamedPoint {
  if (!Array.isArray(value) || value.length < 2 || value.length > 3) {
    throw unexpected(place, "[x, y, z]", value);
  }
  // Each coordinate's parts, with the real one last.
  const [x, y, z] = Array.from(value, (coordinate: unknown) => {
    if (group === "g1") return [numberAt(place, coordinate)];
    if (!Array.isArray(coordinate) || coordinate.length !== 2) {
      throw unexpected(place, "[real, imaginary]", coordinate);
    }
    return [numberAt(place, coordinate[1]), numberAt(place, coordinate[0])];
  }) as [bigint[], bigint[], bigint[]?];

  const is = (parts: bigint[], real: bigint): boolean =>
    parts.every((part, k) => part === (k === parts.length - 1 ? real : 0n));
  const isInfinity = is(x, 0n) && (z ? is(z, 0n) && (is(y, 1n) || is(y, 0n)) : is(y, 0n));
  if (!isInfinity && z && !is(z, 1n)) throw new InvalidInput("Syntax", `${place}: z is not 1`);
  return { group, place, numbers: isInfinity ? [] : [...x, ...y] };
}

/** The members of a key or a proof, and the curve that it names. */
function headOf(what: string, value: unknown): [Record<string, unknown>, CurveName | undefined] {
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    throw unexpected(what, "parsed JSON of snarkjs, or the bytes of a binary file", value);
  }
  const members = value as Record<string, unknown>;
  const { protocol = "groth16", curve } = members;
  if (protocol !== "groth16" && protocol !== "groth") {
    throw new InvalidInput(
      "Unrecognized",
      `${what}: its protocol is ${shown(protocol)}, and not groth16`,
    );
  }
  const name =
    typeof curve === "string"
      ? CURVE_NAMES.get(curve.toLowerCase().replace(/[-_ ]/g, ""))
      : undefined;
  if (curve !== undefined && name === undefined) {
    throw new InvalidInput(
      "OtherCurve",
      `${what}: its curve is ${shown(curve)}, and not bn128 or bls12381`,
    );
  }
  return [members, name];
}

export function parseKey(value: unknown): ParsedKey {
  const [members, named] = headOf("the key", value);
  const at = (group: PointGroup, name: string): NamedPoint =>
    pointAt(group, `the key: ${name}`, members[name]);
  const first = [
    at("g1", "vk_alpha_1"),
    at("g2", "vk_beta_2"),
    at("g2", "vk_gamma_2"),
    at("g2", "vk_delta_2"),
  ];
  const { IC, nPublic } = members;
  if (!Array.isArray(IC) || IC.length === 0)
    throw unexpected("the key: IC", "a list of points", IC);
  if (IC.length - 1 > MAX_INPUTS) throw pastLimit("the key", MAX_INPUTS, "inputs");
  if (nPublic !== undefined && numberAt("the key: nPublic", nPublic) !== BigInt(IC.length - 1)) {
    throw new InvalidInput(
      "Inconsistent",
      `the key: nPublic is not ${IC.length - 1}, as IC would have it`,
    );
  }
  const isLong = first.some(({ numbers }) => numbers.some((x) => x >> 256n > 0n));
  return {
    curve: named ?? (isLong ? "bls12_381" : "alt_bn128"),
    points: first.concat(Array.from(IC, (point, k) => pointAt("g1", `the key: IC[${k}]`, point))),
  };
}

export function parseProof(value: unknown): ParsedProof {
  const [members, curve] = headOf("the proof", value);
  const at = (group: PointGroup, name: string): NamedPoint =>
    pointAt(group, `the proof: ${name}`, members[name]);
  return { curve, points: [at("g1", "pi_a"), at("g2", "pi_b"), at("g1", "pi_c")] };
}

export function parseSignals(value: unknown): bigint[] {
  if (!Array.isArray(value)) throw unexpected("publicSignals", "a list of integers", value);
  if (value.length > MAX_INPUTS) throw pastLimit("publicSignals", MAX_INPUTS, "inputs");
  return Array.from(value, (signal, k) => numberAt(`publicSignals[${k}]`, signal));
}

// ---- Into the plain form ----

function encoded(engine: Engine, { group, place, numbers }: NamedPoint): Uint8Array {
  if (numbers.length === 0) return new Uint8Array(engine.fieldBytes * (group === "g1" ? 2 : 4));
  if (numbers.every((x) => x === 0n)) {
    // Our encoding would take it for infinity.
    throw new InvalidInput("NotOnCurve", `${place}: the point is not on the curve`);
  }
  return engine.elements(numbers, place);
}

const count = (n: number): Uint8Array => packed([BigInt(n)], 8).subarray(4);

export function plainKey(engine: Engine, { points }: ParsedKey): Uint8Array {
  const name = new TextEncoder().encode(engine.name.padEnd(16, "\0"));
  const pieces = points.map((point) => encoded(engine, point));
  const ic = pieces.splice(POINTS_BEFORE_IC);
  return joined([name, ...pieces, count(ic.length), ...ic, count(0)]);
}

export function plainProof(
  engine: Engine,
  { curve = engine.name, points }: ParsedProof,
): Uint8Array {
  if (curve !== engine.name) {
    throw new InvalidInput("OtherCurve", `the proof is on ${curve}, and the key on ${engine.name}`);
  }
  const selector = count(0); // With it, the bytes are read in no other format.
  return joined([selector, ...points.map((point) => encoded(engine, point))]);
}

/** None is reduced, or one proof would serve several inputs. */
export function plainSignals(engine: Engine, signals: bigint[]): Uint8Array {
  const k = signals.findIndex((x) => x < 0n || x >= engine.order);
  if (k < 0) return packed(signals, WORD_BYTES);
  throw new InvalidInput("ScalarRange", `publicSignals[${k}]: the number is not from 0 to r − 1`);
}

/** Once the library has refused a plain form, this throws for its first bad point, by snarkjs's
 * name for it. */
export function blamePoints(engine: Engine, { points }: ParsedKey | ParsedProof): void {
  for (const point of points) decoded(engine, point.group, encoded(engine, point), point.place);
}
