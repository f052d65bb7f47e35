import { button, openApp } from "../support/browser.ts";
import { newTenant } from "../support/tenant.ts";
import { DESKTOP, makeBoard, widget } from "./page-support.ts";

/** Rows from a line of columns and a list for each row. */
export const records = (columns, ...rows) =>
  rows.map((row) => Object.fromEntries(columns.split(" ").map((name, at) => [name, row[at]])));

export const node = (id, type, data, config, more = {}) => ({
  id,
  type,
  title: id,
  data: Array.isArray(data) ? { rows: data } : typeof data === "string" ? { sql: data } : data,
  config,
  ...more,
});

export const counting = (count, columns) =>
  `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${count}) SELECT ${columns} FROM n`;

/** Has each canvas keep the texts of its last drawing, with their places. It runs in the page. */
function recordTexts() {
  const { fillText, clearRect } = CanvasRenderingContext2D.prototype;
  Object.assign(CanvasRenderingContext2D.prototype, {
    clearRect(...args) {
      this.canvas.texts = [];
      return clearRect.apply(this, args);
    },
    fillText(text, x, y) {
      const place = this.getTransform().transformPoint({ x, y });
      this.canvas.texts ??= [];
      this.canvas.texts.push({ text, x: place.x / devicePixelRatio, y: place.y / devicePixelRatio });
      return fillText.call(this, text, x, y);
    },
  });
}

/** A board of these widgets, three to a row, open in a page whose canvases can be read. */
export async function openCharts(nodes, { tenant: given, options, ...more } = {}) {
  const tenant = given ?? (await newTenant());
  const placed = nodes.map((each, at) => ({
    position: { x: (at % 3) * 380, y: Math.floor(at / 3) * 280 },
    size: { width: 364, height: 264 },
    ...each,
  }));
  const { id } = await makeBoard(tenant, placed, more);
  const page = await openApp(tenant, { ...DESKTOP, timezoneId: "UTC", ...options });
  await page.addInitScript(recordTexts);
  await page.goto(`/app/boards/${id}`);
  await button(page, "Add widget").waitFor();
  return { tenant, id, page };
}

/** Reads a chart from its pixels and from the text that was drawn. Places are in the canvas's own pixels. */
export async function chartIn(page, id) {
  const card = widget(page, id);
  const canvas = card.locator("canvas").first();
  await page.waitForFunction((element) => element.texts?.length, await canvas.elementHandle());
  const texts = () => canvas.evaluate((element) => element.texts);
  const placeOf = async (text) => {
    const all = await texts();
    const found = all.find((each) => each.text === text);
    if (!found) throw new Error(`"${text}" is not among ${all.map((each) => each.text).join(" | ")}`);
    return found;
  };
  return {
    card,
    plot: card.locator("[data-plot]"),
    placeOf,
    texts: async () => (await texts()).map(({ text }) => text),
    /** From a height to a value, by two of the axis's labels: `{ "0%": 0, "60%": 60 }`. */
    async valueAt(y, labels) {
      const [[low, a], [high, b]] = await Promise.all(
        Object.entries(labels).map(async ([text, value]) => [(await placeOf(text)).y, value]),
      );
      return a + ((y - low) / (high - low)) * (b - a);
    },
    /** The unbroken stretches, left to right, that have a colour or with none any strong colour, above `floor`. */
    stretches: (colour, floor) =>
      canvas.evaluate(
        (element, [hex, lowest]) => {
          const scale = devicePixelRatio;
          const height = Math.floor(lowest ? lowest * scale : element.height);
          const { data, width } = element.getContext("2d").getImageData(0, 0, element.width, height);
          const wanted = hex?.match(/\w\w/g).map((pair) => Number.parseInt(pair, 16));
          const has = (x, y) => {
            const [r, g, b, alpha] = data.subarray(4 * (y * width + x), 4 * (y * width + x) + 4);
            if (alpha < 120) return false;
            if (!wanted) return Math.max(r, g, b) - Math.min(r, g, b) > 50;
            return [r, g, b].every((part, at) => Math.abs(part - wanted[at]) < 12);
          };
          const found = [];
          let open;
          for (let x = 0; x < width; x++) {
            const ys = Array.from({ length: height }, (_, y) => y).filter((y) => has(x, y));
            if (ys.length === 0) open = undefined;
            else {
              open ??= { left: x / scale, top: Number.POSITIVE_INFINITY, bottom: 0 };
              if (found.at(-1) !== open) found.push(open);
              open.right = (x + 1) / scale;
              open.top = Math.min(open.top, ys[0] / scale);
              open.bottom = Math.max(open.bottom, (ys.at(-1) + 1) / scale);
            }
          }
          return found;
        },
        [colour, floor],
      ),
  };
}

/** The point of the window that is this far across a chart's plot. */
export async function across({ plot }, share) {
  const { x, y, width, height } = await plot.boundingBox();
  return [x + Math.min(width - 1, Math.max(1, share * width)), y + height / 2];
}

export const tooltipOf = async (page) => (await page.getByRole("tooltip").innerText()).replace(/\s+/g, " ");
