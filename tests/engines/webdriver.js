// Just enough WebDriver for the browsers that Playwright drives only in builds of its own.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { tool } from "./tools.js";

const PATIENCE_MS = 30_000;
const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";

async function until(what, attempt) {
  let failure = "";
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(50)) {
    const result = await attempt().catch((error) => {
      failure = `: ${error.message}`;
    });
    if (result) return result;
  }
  assert.fail(`waited in vain for ${what}${failure}`);
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export class Browser {
  #children = [];
  #address;
  #session = "";

  /** `home` takes the profile and the caches. */
  constructor(home) {
    this.env = { PATH: process.env.PATH, HOME: home, TMPDIR: home };
  }

  async startFirefox() {
    // With no name lookups, Firefox cannot call its maker's services.
    const prefs = { "network.dns.disabled": true, "network.proxy.type": 0 };
    const flags = ["--websocket-port=0"];
    await this.#connect(tool("geckodriver"), flags, { "moz:firefoxOptions": { args: ["-headless"], prefs } });
  }

  async startWebKit() {
    const screen = await this.#spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1366x900x24", "-nolisten", "tcp"]);
    const [display] = await once(screen.stdout, "data", { signal: AbortSignal.timeout(PATIENCE_MS) });
    // Compositing in software is slow, and there is no desktop bus to talk to.
    const plain = { WEBKIT_DISABLE_COMPOSITING_MODE: "1", NO_AT_BRIDGE: "1", DBUS_SESSION_BUS_ADDRESS: "disabled:" };
    Object.assign(this.env, plain, { DISPLAY: `:${`${display}`.trim()}` });
    await this.#connect("WebKitWebDriver", [], {});
  }

  async stop() {
    if (this.#session) await this.#send("DELETE", "").catch(() => {});
    for (const child of this.#children.reverse()) if (child.kill()) await once(child, "exit");
  }

  async #spawn(program, flags) {
    const child = spawn(program, flags, { env: this.env, stdio: ["ignore", "pipe", "ignore"] });
    await once(child, "spawn");
    this.#children.push(child);
    return child;
  }

  async #connect(driver, flags, alwaysMatch) {
    const port = await freePort();
    this.#address = `http://127.0.0.1:${port}`;
    (await this.#spawn(driver, [`--port=${port}`, "--host=127.0.0.1", ...flags])).stdout.resume();
    await until(driver, () => this.#send("GET", "/status"));
    const { sessionId } = await this.#send("POST", "/session", { capabilities: { alwaysMatch } });
    this.#session = `/session/${sessionId}`;
  }

  async #send(method, path, body) {
    const headers = { "content-type": "application/json" };
    const request = { method, headers, body: JSON.stringify(body), signal: AbortSignal.timeout(2 * PATIENCE_MS) };
    const response = await fetch(this.#address + this.#session + path, request);
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  }

  open(url) {
    return this.#send("POST", "/url", { url });
  }

  /** Calls `action` in the page. */
  run(action, ...args) {
    return this.#send("POST", "/execute/sync", { script: `return (${action})(...arguments)`, args });
  }

  /** Waits for an element. */
  find(selector) {
    return until(selector, () => this.#send("POST", "/element", { using: "css selector", value: selector }));
  }

  async text(selector) {
    return this.run((element) => element.textContent, await this.find(selector));
  }

  async type(selector, text) {
    await this.#send("POST", `/element/${(await this.find(selector))[ELEMENT]}/value`, { text });
  }

  /** Presses the mouse on the first element, moves it over the others and lets go. With one element, that is a click. */
  async stroke(...selectors) {
    const moves = [];
    for (const selector of selectors)
      moves.push({ type: "pointerMove", origin: await this.find(selector), x: 0, y: 0 });
    const [down, up] = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
    const actions = [moves[0], down, ...moves.slice(1), up];
    await this.#send("POST", "/actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
  }
}
