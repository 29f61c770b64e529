// Verifies the files that are dropped on the page, and times a pairing. With a bundler, the import
// is from "dodeca". Whatever comes from a file is shown through `textContent`, and so stays text.
import { Curve, groth16 } from "../../js/dist/index.js";

const PARTS = /** @type {const} */ (["key", "proof", "publicSignals"]);
const TITLES = { key: "a key", proof: "a proof", publicSignals: "public inputs" };
const MOST_FILE_BYTES = 2 ** 26;

/** @param {string} id */
const element = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @param {string} id @param {string} kind @param {string} text */
function show(id, kind, text) {
  element(id).className = kind;
  element(id).textContent = text;
}

/** @param {unknown} error */
const causeOf = (error) => (error instanceof Error ? error.message : String(error));

// ---- The verdict ----

/** @type {groth16.Contents} */
let held = {};

/** @param {File} file */
async function contentsOf(file) {
  try {
    // One byte past the limit is enough for `read` to refuse a huge file.
    return await groth16.read(
      new Uint8Array(await file.slice(0, MOST_FILE_BYTES + 1).arrayBuffer()),
    );
  } catch (error) {
    throw new Error(`${file.name}: ${causeOf(error)}`);
  }
}

/** Each file takes the place of an earlier one with the same part. @param {File[]} files */
async function take(files) {
  const sources = new Map();
  for (const file of files) {
    const contents = await contentsOf(file);
    for (const part of PARTS.filter((part) => part in contents)) {
      if (sources.has(part)) {
        throw new Error(`both ${sources.get(part)} and ${file.name} hold ${TITLES[part]}`);
      }
      sources.set(part, file.name);
      const values = Array.isArray(contents[part]) ? `\n${JSON.stringify(contents[part])}` : "";
      show(part, "", file.name + (values.length > 400 ? `${values.slice(0, 400)}…` : values));
    }
    Object.assign(held, contents);
  }
}

async function judge() {
  const { key, proof, publicSignals } = held;
  if (key === undefined || proof === undefined || publicSignals === undefined) {
    const missing = PARTS.filter((part) => held[part] === undefined).map((part) => TITLES[part]);
    return show(
      "verdict",
      "waiting",
      `Waiting\nfor ${new Intl.ListFormat("en-GB").format(missing)}.`,
    );
  }
  const trust = element("trust").checked;
  /** @param {string} cause */
  const error = (cause) => show("verdict", "invalid", `Invalid\n${cause}`);
  if (await groth16.verify(key, publicSignals, proof, { trust, error })) {
    const doubt = trust ? " The key was taken on trust." : "";
    show("verdict", "valid", `Valid\nThe proof holds for this key and these inputs.${doubt}`);
  }
}

let queue = Promise.resolve();

/** Changes take turns, so that a verdict is always that of the files shown. @param {File[]} files */
function update(files) {
  queue = queue.then(async () => {
    show("verdict", "busy", "Checking…");
    try {
      await take(files).catch((error) => {
        held = {};
        for (const part of PARTS) show(part, "", "");
        throw error;
      });
      await judge();
    } catch (error) {
      show("verdict", "error", `Cannot verify\n${causeOf(error)}`);
    }
  });
}

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  update([...(event.dataTransfer?.files ?? [])]);
});
element("files").addEventListener("change", () => {
  update([...(element("files").files ?? [])]);
  element("files").value = ""; // The same file may be chosen again, after an edit.
});
element("trust").addEventListener("change", () => update([]));
update([]);

// ---- The stopwatch ----

/**
 * The least time of a pairing in ms. A round is long, since browsers blur their clocks, and the
 * first few rounds run before the engine has optimised the module.
 * @param {Curve} curve
 */
async function timeOfPairing(curve) {
  const [p, q] = [curve.g1.mul(2010n), curve.g2.mul(12n)];
  let least = Infinity;
  for (let round = 0; round < 16; ++round) {
    await new Promise((resume) => setTimeout(resume));
    const start = performance.now();
    let count = 0;
    for (; performance.now() - start < 50; ++count) curve.pair(p, q);
    least = Math.min(least, (performance.now() - start) / count);
  }
  return least;
}

element("time").addEventListener("click", async () => {
  element("time").disabled = true;
  show("times", "busy", "Timing…");
  try {
    const lines = [];
    for (const name of /** @type {const} */ (["alt_bn128", "bls12_381"])) {
      lines.push(`${name}: ${(await timeOfPairing(await Curve.load(name))).toFixed(2)} ms`);
    }
    show("times", "done", lines.join("\n"));
  } catch (error) {
    show("times", "error", causeOf(error));
  }
  element("time").disabled = false;
});
