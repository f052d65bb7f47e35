import { createSocket } from "node:dgram";
import { once } from "node:events";
import { createServer } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { describeInBrowser, newPage } from "../../support/browser.ts";
import { shared } from "../../support/tenant.ts";

// The code here goes straight to a frame on the sign-in page, so it is not scanned.

/** Time for a connection that was started to arrive. */
const STRAGGLERS_MS = 1000;

/** Counts connections and datagrams, since even a connection with no request leaks information. */
async function listener() {
  const heard = [];
  const tcp = createServer((socket) => heard.push("tcp") && socket.destroy()).listen(0, "127.0.0.1");
  const udp = createSocket("udp4", () => heard.push("udp")).bind(0, "127.0.0.1");
  await Promise.all([once(tcp, "listening"), once(udp, "listening")]);
  onTestFinished(() => void [tcp.close(), udp.close()]);
  return {
    heard,
    url: `http://127.0.0.1:${tcp.address().port}/`,
    stun: `stun:127.0.0.1:${udp.address().port}`,
  };
}

async function frameRunning(code) {
  const page = await newPage(shared().url);
  // Violations of the content security policy are expected here.
  for (const event of ["console", "request"]) page.removeAllListeners(event);
  await page.goto("/app/");
  await page.evaluate((code) => {
    const frame = Object.assign(document.createElement("iframe"), { src: "/app/widget-frame" });
    addEventListener("message", ({ data }) => {
      if (data.type === "ready") frame.contentWindow.postMessage({ code, props: { theme: "light" } }, "*");
      else document.title = data.message;
    });
    document.body.prepend(frame);
  }, code);
  return { page, body: page.frameLocator("iframe").locator("body") };
}

/** Code that bypasses Preact, and tells the frame what to draw. */
const forging = (nodes) => `exports.default = () => null;
  setTimeout(() => postMessage({ type: "drawn", nodes: ${JSON.stringify(nodes)} }), 100);`;

let lastId = 0;
const element = (tag, attributes, ...children) => ({ id: ++lastId, tag, attributes, events: [], children });

describeInBrowser(
  "a custom widget's frame",
  () => {
    test("its code reaches no network, page or storage", async () => {
      const { heard, url, stun } = await listener();
      const { page, body } = await frameRunning(`
      const url = ${JSON.stringify(url)};
      const opened = (source) => new Promise((ok, no) => Object.assign(source, { onopen: ok, onerror: no }));
      const nested = "fetch('" + url + "', { mode: 'no-cors' }).then(() => postMessage(1), () => postMessage(0))";
      const tries = {
        nothing: () => 1,
        fetch: () => fetch(url, { mode: "no-cors" }),
        api: () => fetch(${JSON.stringify(`${shared().url}/health`)}, { mode: "no-cors" }),
        xhr: () => { const xhr = new XMLHttpRequest(); xhr.open("GET", url, false); xhr.send(); },
        socket: () => opened(new WebSocket(url.replace("http", "ws"))),
        events: () => opened(new EventSource(url)),
        transport: () => new WebTransport(${JSON.stringify(stun.replace("stun:", "https://"))}).ready,
        rtc: () => new RTCPeerConnection({ iceServers: [{ urls: ${JSON.stringify(stun)} }] }),
        script: () => importScripts(url),
        module: () => import(url),
        font: () => new FontFace("f", "url(" + url + ")").load(),
        worker: () => new Promise((ok, no) => Object.assign(new Worker(URL.createObjectURL(new Blob([nested]))), {
          onmessage: ({ data }) => (data ? ok() : no()), onerror: (event) => no(event.preventDefault()),
        })),
        beacon: () => navigator.sendBeacon(url),
        cookie: () => document.cookie,
        parent: () => parent.document,
        navigate: () => location.assign(url),
        database: () => indexedDB.open("d"),
        cache: () => caches.open("c"),
      };
      const { useEffect, useState } = require("preact/hooks");
      exports.default = () => {
        const [worked, setWorked] = useState("");
        useEffect(() => {
          const each = Object.entries(tries).map(([name, run]) => Promise.try(run).then(() => name, () => []));
          Promise.all(each).then((names) => setWorked("worked: " + names.flat()));
        }, []);
        return worked;
      };`);
      await expect.poll(() => body.innerText()).toBe("worked: nothing");
      expect(await body.evaluate(() => origin)).toBe("null");
      await page.waitForTimeout(STRAGGLERS_MS);
      expect(heard).toEqual([]);

      // A control: the listener does detect a browser that is allowed to connect.
      await page.goto(url).catch(() => {});
      expect(heard).toContain("tcp");
    });

    test("what it draws loads nothing and runs nothing", async () => {
      const { heard, url } = await listener();
      const css = `@import url(${url}); @font-face { font-family: f; src: url(${url}) } p { font-family: f; cursor: url(${url}), auto }`;
      const { page, body } = await frameRunning(
        forging([
          element("style", {}, css),
          element(
            "p",
            { style: `background: url(${url})`, onclick: "this.remove()", innerHTML: "<b>" },
            "drawn",
          ),
          element("input", { type: "image", src: url }),
          element("table", { background: url }, element("tr", {}, element("td", {}, "cell"))),
          element("button", { formaction: url, type: "submit" }, "send"),
          element(
            "svg",
            {},
            element("rect", { width: "9", height: "9", fill: `url(${url}#a)`, mask: `url(${url}#a)` }),
          ),
        ]),
      );
      await body.getByText("drawn").click();
      await body.getByText("send").click();
      await page.waitForTimeout(STRAGGLERS_MS);
      expect(await body.getByText("drawn").count()).toBe(1);
      expect(heard).toEqual([]);
    });

    test.each(["a", "form", "iframe", "img", "link", "meta", "script"])("<%s> is refused", async (tag) => {
      const { heard, url } = await listener();
      const { page } = await frameRunning(
        forging([element(tag, { rel: "preconnect", href: url, src: url })]),
      );
      await expect.poll(() => page.title()).toContain(`cannot use <${tag}>`);
      expect(heard).toEqual([]);
    });

    test("the page lets the frame itself go nowhere else", async () => {
      const { url } = await listener();
      const { page, body } = await frameRunning('exports.default = () => "here";');
      await body.getByText("here").waitFor();
      const refusal = page.waitForEvent("console", (line) => line.text().includes("frame-src"));
      await body.evaluate((_, to) => location.assign(to), url);
      expect((await refusal).text()).toContain("blocked");
    });

    test("a loop is stopped", async () => {
      const { page } = await frameRunning("for (;;) {}");
      await expect.poll(() => page.title()).toContain("too long");
    });
  },
  // The attempts include connections that a browser opens speculatively.
  { mayBeShell: false },
);
