// The package as users get it, outside the checkout, and the manual's snippets on top of it.
import assert from "node:assert/strict";
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { buildSync } from "esbuild";
import {
  atLeast,
  CURVES,
  node,
  PROVERS,
  ROOT,
  run,
  snarkjsFiles,
  temporaryFolder,
  textAt,
} from "./support.js";

const { version } = JSON.parse(textAt("package.json"));
const VERIFY = `import { groth16 } from "dodeca";
  console.log(${CURVES.map((curve) => `await groth16.verify(...${JSON.stringify(snarkjsFiles(curve))})`)});`;

function projectWith(t, specifier, env = {}) {
  const cwd = temporaryFolder(t);
  writeFileSync(join(cwd, "package.json"), '{ "type": "module" }');
  run("npm", ["install", "--prefer-offline", "--no-audit", "--no-fund", specifier], { cwd, env });
  assert.deepEqual(
    readdirSync(join(cwd, "node_modules")).filter((name) => !name.startsWith(".")),
    ["dodeca"],
  );
  assert.equal(node(VERIFY, [], { cwd }), "true true");
  return cwd;
}

test("from the tarball", async (t) => {
  const cwd = projectWith(t, join(ROOT, `build/dodeca-${version}.tgz`));
  const manual = textAt("docs/javascript.md");
  const program = atLeast(5, [...manual.matchAll(/^```js\n(.*?)^```/gms)])
    .map((match) => match[1])
    .join("\n");

  await t.test("the manual's snippets run", () => {
    cpSync(join(PROVERS, "snarkjs"), cwd, { recursive: true });
    cpSync(join(PROVERS, "gnark-1-public"), join(cwd, "gnark"), { recursive: true });
    node(program, [], { cwd });
  });

  await t.test("its links lead somewhere", () => {
    const targets = atLeast(3, [
      ...manual.replace(/^```.*?^```/gms, "").matchAll(/\]\(([^)#]+)/g),
    ]).map((match) => match[1]);
    assert.deepEqual(
      targets.filter((target) => !existsSync(join(ROOT, "docs", target))),
      [],
    );
  });

  await t.test("the types take the snippets, and refuse a mix of groups", () => {
    const mistakes = [
      "c.g1.add(c.g2)",
      "c.pair(c.g2, c.g1)",
      "c.sum([c.g1]).prepare()",
      'Curve.load("bn256")',
    ];
    writeFileSync(
      join(cwd, "main.ts"),
      program + mistakes.map((line) => `\n// @ts-expect-error\n${line};`).join(""),
    );
    const options = [
      "--noEmit",
      "--strict",
      "--module",
      "nodenext",
      "--lib",
      "es2022",
      "--types",
      "node",
    ];
    run(
      join(ROOT, "node_modules/.bin/tsc"),
      [...options, "--typeRoots", join(ROOT, "node_modules/@types"), "main.ts"],
      { cwd },
    );
  });

  await t.test("a bundler needs no help, and gives each curve a file of its own", () => {
    writeFileSync(join(cwd, "app.js"), VERIFY);
    const outdir = join(cwd, "out");
    const { warnings } = buildSync({
      entryPoints: [join(cwd, "app.js")],
      outdir,
      bundle: true,
      splitting: true,
      minify: true,
      format: "esm",
      platform: "browser",
    });
    assert.deepEqual(warnings, []);
    assert.deepEqual(
      readdirSync(outdir)
        .filter((name) => readFileSync(join(outdir, name)).length > 50_000)
        .map((name) => name.split("-")[0]),
      CURVES,
    );
    assert.equal(run(process.execPath, [join(outdir, "app.js")]), "true true\n");
  });
});

// npm builds a fresh clone. It shares this checkout's compiler, and its cache of objects, which serves
// only if the clone has every source, byte for byte.
test("from a local Git URL", (t) => {
  const cwd = temporaryFolder(t);
  const files = run("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]).split(
    "\0",
  );
  assert.deepEqual(
    files.filter((path) => /\.(wasm|tgz)$|^js\/dist|node_modules/.test(path)),
    [],
  );
  for (const path of files.filter((path) => path && existsSync(join(ROOT, path))))
    cpSync(join(ROOT, path), join(cwd, path));
  const author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"];
  for (const step of [["init"], ["add", "."], ["commit", "-m", "All"]])
    run("git", [...author, ...step], { cwd });
  const cache = process.env.DODECA_WASM_CACHE || join(ROOT, "build-npm");
  projectWith(t, `git+${pathToFileURL(cwd)}`, { DODECA_WASM_CACHE: cache });
});

test("the lock file names no registry", () => {
  assert.doesNotMatch(textAt("package-lock.json"), /"resolved"/);
});
