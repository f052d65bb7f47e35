import * as fc from "fast-check";
import { expect, test } from "vitest";
import { readWebPage } from "../../src/modules/files/sandbox/web-page.ts";
import { hideInText } from "../../src/shared/secrets/index.ts";

const textOf = (html, isFromWeb) => readWebPage(html, isFromWeb).text;

test.each([
  [
    "<table><tr><th>Model<th>Bad<th>Fixed<tr><td rowspan=2>X<td>4.1<td>4.1.9<tr><td>4.2<td>4.2.3</table>",
    "Model | Bad | Fixed |\nX | 4.1 | 4.1.9 |\nX | 4.2 | 4.2.3 |",
  ],
  [
    "<table><tr><td><font>a<td><tr><td colspan=2>Core<tr><td><p>x | y<p>z<td>b</table>",
    "a |  |\nCore |  |\nx \\| y <br> z | b |",
  ],
  [
    "<table><caption>Ports</caption><tfoot><tr><td>all<td>3</tfoot><thead><tr><th rowspan=0>a<th>b</thead><tr><td>c<td>d</table>",
    "Ports\n\na | b |\nc | d |\nall | 3 |",
  ],
  [
    "<table><tr><td><h1>Mail</h1><table><tr><td>a<td>b<tr><td>c<td>d</table><td>Side</table>",
    "# Mail\n\na | b |\nc | d |\n\nSide",
  ],
  ["<ol start=3><li>a<ul><li>b</ul><li value=7>c<li><s>d</s></ol>", "3. a\n  - b\n7. c\n8. ~~d~~"],
  [
    "10<sup>6</sup> <img alt=Rack src=r.png><br><input type=checkbox checked>done <input value=r1>",
    "10^6 [image: Rack]\n[x] done [r1]",
  ],
  ["<pre><div>a</div><div>  b</div>c<br>d</pre>", "```\na\n  b\nc\nd\n```"],
  [`<img src="data:image/png;base64,${"A".repeat(5_000_000)}"><p>After`, "After"],
  [
    '<script src="a.js"/><div hidden><h2>Rollback</h2></div><div id=b hidden>Revert</div><nav><p>Call NOC</nav>',
    "## Rollback\n\nRevert\n\nCall NOC",
  ],
  [
    "<table><tr><td>Task<td>Run<td>Who<tr><td><td><pre>a |\n b</pre><td>NOC</table>",
    "Task | Run | Who |\n | a \\| <br> b | NOC |",
  ],
  ["<ol type=a><li>x<li>y<ol type=I start=4><li>z</ol></ol>", "a. x\nb. y\n  IV. z"],
  ["<font>a<br>".repeat(3000), "a\n".repeat(3000).trim()],
])("page %#", (html, text) => {
  expect(textOf(html)).toBe(text);
});

test("a fetched page loses only what it marks as the site's", () => {
  const article = '<article><header>Title</header><div id="community">Kept</div></article>';
  expect(
    textOf(`<header>Site</header><div role="navigation">Menu</div>${article}<footer>Legal</footer>`, true),
  ).toBe("Title\n\nKept");
  expect(textOf(`<div>Cookies</div><main>${article}</main>`, true)).toBe("Title\n\nKept");
});

test("a secret in a table is still found by its column or its line", () => {
  const html = `<table><tr><td>Run<td>User<td>Password<tr><td>a | b<td>bob<td>MadeUp3x!</table>
    <table><tr><td>1<td><pre>conf t\nsnmp-server community MadeUp1 RO</pre></table>`;
  expect(hideInText(textOf(html))).toBe(textOf(html).replace(/MadeUp\S+/g, "[redacted]"));
});

test("however a grid's cells are merged, each value is under its own column", () => {
  const spans = fc.array(fc.tuple(fc.integer({ min: 1, max: 3 }), fc.integer({ min: 1, max: 3 })), {
    minLength: 20,
    maxLength: 20,
  });
  fc.assert(
    fc.property(spans, (wanted) => {
      const grid = Array.from({ length: 5 }, () => Array(4).fill(""));
      let html = "<table>";
      for (const [place, [high, wide]] of wanted.entries()) {
        const [row, column] = [Math.floor(place / 4), place % 4];
        if (column === 0) html += "<tr>";
        if (grid[row][column]) continue;
        let width = 1;
        while (width < wide && grid[row][column + width] === "") width++;
        for (const cells of grid.slice(row, row + high)) cells.fill(`v${place}`, column, column + width);
        html += `<td rowspan=${high} colspan=${width}>v${place}`;
      }
      expect(textOf(html)).toBe(grid.map((cells) => `${cells.join(" | ")} |`).join("\n"));
    }),
    { seed: 1, numRuns: 200 },
  );
});
