// examples/browser in headless Chromium. It leaves screenshots in build-npm/.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { PROVERS, proverFile, ROOT, run, snarkjsFiles, vectors } from "./support.js";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
const server = createServer(async (request, response) => {
  const { pathname } = new URL(request.url, "http://localhost");
  const body = await readFile(join(ROOT, pathname)).catch(() => undefined);
  response
    .writeHead(body ? 200 : 404, { "Content-Type": TYPES[extname(pathname)] ?? "" })
    .end(body);
}).listen(0, "127.0.0.1");
await once(server, "listening");
const origin = `http://127.0.0.1:${server.address().port}`;

const browser = await chromium.launch({
  executablePath: run("sh", ["-c", 'command -v "$0"', process.env.CHROMIUM || "chromium"]).trim(),
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ],
});
after(async () => {
  await browser.close();
  server.close();
});

/** Runs `body` on a new page, which must ask for nothing but its own scripts and style. */
function onPage(name, body, viewport = { width: 800, height: 860 }) {
  test(name, async () => {
    const page = await browser.newPage({ viewport });
    page.setDefaultTimeout(120_000);
    const [requests, complaints] = [[], []];
    page.on("request", (request) =>
      requests.push(`${request.method()} ${request.url().replace(origin, "")}`),
    );
    page.on("pageerror", (error) => complaints.push(error));
    page.on("console", (message) => complaints.push(message.text()));
    await page.goto(`${origin}/examples/browser/index.html`);
    await body(page, requests);
    assert.deepEqual(
      requests.filter(
        (line) => !/^GET \/(examples\/browser|js\/dist)\/[\w/]+\.(html|css|js)$/.test(line),
      ),
      [],
    );
    assert.deepEqual(complaints, []);
    await page.close();
  });
}

const verdictOn = (page) => page.locator("#verdict[class]:not(.busy)").innerText();
const asJson = (name, value) => [name, Buffer.from(JSON.stringify(value))];

async function drop(page, ...files) {
  const dataTransfer = await page.evaluateHandle(
    (list) => {
      const transfer = new DataTransfer();
      for (const [name, bytes] of list)
        transfer.items.add(new File([Uint8Array.from(bytes)], name));
      return transfer;
    },
    files.map(([name, bytes]) => [name, [...bytes]]),
  );
  await page.dispatchEvent("#target", "drop", { dataTransfer });
  return verdictOn(page);
}

const [vk, signals, proof] = snarkjsFiles();

onPage("snarkjs's files, dropped in turns, and the stopwatch", async (page, requests) => {
  assert.match(
    await drop(page, asJson("proof.json", proof)),
    /^Waiting\nfor a key and public inputs/,
  );
  assert.match(
    await drop(page, asJson("public.json", ["1", "2"]), asJson("verification_key.json", vk)),
    /^Invalid\n/,
  );
  assert.match(await drop(page, asJson("public.json", signals)), /^Valid\n/);
  assert.deepEqual(
    requests.filter((line) => line.includes("modules")),
    ["GET /js/dist/modules/alt_bn128.js"],
  );

  await page.click("#time");
  const times = await page.locator("#times:not(.busy)").innerText();
  assert.match(times, /^alt_bn128: (?!0\.00)\d+\.\d\d ms\nbls12_381: (?!0\.00)\d+\.\d\d ms$/);
  await page.screenshot({ path: join(ROOT, "build-npm/page.png") });
});

onPage("gnark's files from the chooser, and keys that need trust", async (page) => {
  await page.setInputFiles(
    "#files",
    ["proof", "public", "vk"].map((name) => join(PROVERS, `gnark-bls12-381/${name}.bin`)),
  );
  assert.match(await verdictOn(page), /^Valid\n/);
  assert.match(
    await drop(page, ["other", proverFile("gnark-0/proof.bin")]),
    /^Cannot verify\nthe proof: .*another curve/,
  );

  const forged = ["gamma_is_delta", "gamma_is_delta_forged", "public_1000"].map((name) =>
    asJson(name, vectors(`faults/${name}`)),
  );
  assert.match(await drop(page, ...forged), /^Cannot verify\n.*anyone can forge/);
  await page.check("#trust");
  assert.match(await verdictOn(page), /^Valid\n.*taken on trust/);
  assert.match(
    await drop(page, asJson("a", signals), asJson("b", signals)),
    /both a and b hold public inputs/,
  );
  assert.equal(await page.innerText("#key"), "");
});

onPage(
  "on a phone, text from a file stays text",
  async (page) => {
    const markup = "<img src=x onerror=alert(1)>";
    const elements = await page.locator("*").count();
    assert((await drop(page, asJson(markup, { [markup]: 1 }))).includes(`${markup}: this JSON`));
    const verdict = await drop(
      page,
      asJson(markup, vk),
      asJson("proof.json", proof),
      asJson("public.json", [signals[0], markup]),
    );
    assert(verdict.includes(`publicSignals[1]: expected an integer, found "${markup}"`), verdict);
    assert.equal(await page.innerText("#key"), markup);
    assert.equal(await page.locator("*").count(), elements);
    assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    await page.screenshot({ path: join(ROOT, "build-npm/phone.png"), fullPage: true });
  },
  { width: 360, height: 740 },
);
