// Rewrites prices/table.json from genai-prices: npm run prices [-- --offline]
// With --offline it reads the copy in the installed package instead of the latest.
import { writeFileSync } from "node:fs";
import * as source from "@pydantic/genai-prices";
import manifest from "../package.json" with { type: "json" };
import type { Rates } from "../src/core/models/prices.ts";

const PROVIDERS = ["openai", "anthropic", "openrouter"];

const FIELDS = {
  input: "input_mtok",
  output: "output_mtok",
  cached: "cache_read_mtok",
  cache_write: "cache_write_mtok",
  reasoning: "output_reasoning_mtok",
};

const date = new Date().toISOString().slice(0, 10);
const isOffline = process.argv.includes("--offline");

async function readSource(): Promise<source.Provider[]> {
  if (isOffline) return (await source.waitForUpdate()) ?? [];
  const response = await fetch(source.REMOTE_DATA_JSON_URL);
  if (!response.ok) throw new Error(`${source.REMOTE_DATA_JSON_URL} answered HTTP ${response.status}`);
  return (await response.json()) as source.Provider[];
}

function pricesToday({ prices }: source.ModelInfo): source.ModelPrice {
  if (!Array.isArray(prices)) return prices;
  const hasBegun = ({ constraint }: source.ConditionalPrice): boolean =>
    !constraint || ("start_date" in constraint && constraint.start_date <= date);
  return prices.findLast(hasBegun)?.prices ?? {};
}

/** The source gives each rate its own tiers. The table has one set of rates for each tier. */
function tiersOf(prices: source.ModelPrice): Rates[] {
  const starts = Object.values(prices).flatMap((price) => (typeof price === "object" ? price.tiers : []));
  return [...new Set([0, ...starts.map(({ start }) => start)])]
    .sort((a, b) => a - b)
    .map((above) => {
      const rates = Object.entries(FIELDS).map(([name, field]) => {
        const price = prices[field];
        if (typeof price !== "object") return [name, price];
        return [name, price.tiers.findLast(({ start }) => start <= above)?.price ?? price.base];
      });
      return { ...(above > 0 && { above }), ...Object.fromEntries(rates) };
    });
}

const aliasesOf = (match: source.MatchLogic): string[] =>
  "or" in match ? match.or.flatMap(aliasesOf) : "equals" in match ? [match.equals] : [];

const table = new Map<string, Rates[]>();
const windows = new Map<string, number>();
for (const provider of (await readSource()).filter(({ id }) => PROVIDERS.includes(id))) {
  for (const model of provider.models) {
    const tiers = tiersOf(pricesToday(model));
    if (tiers.some(({ input, output }) => input === undefined || output === undefined)) continue;
    for (const alias of [model.id, ...aliasesOf(model.match)]) {
      const name = `${provider.id}/${alias}`.toLowerCase();
      table.set(name, tiers);
      if (model.context_window) windows.set(name, model.context_window);
    }
  }
}
if (table.size === 0) throw new Error("The source listed no prices, so the table was left as it was");

const edition = isOffline ? ` ${manifest.devDependencies["@pydantic/genai-prices"]}` : "";
const about = {
  date,
  source: `genai-prices${edition} by Pydantic (MIT), https://github.com/pydantic/genai-prices`,
};
// One model to a line, so that a refresh reads well as a diff.
const linesOf = (byModel: Map<string, unknown>): string =>
  [...byModel]
    .sort()
    .map(([name, value]) => `${JSON.stringify(name)}: ${JSON.stringify(value)}`)
    .join(",\n");
writeFileSync(
  "prices/table.json",
  `{"about": ${JSON.stringify(about)}, "models": {\n${linesOf(table)}\n}, "context": {\n${linesOf(windows)}\n}}\n`,
);
console.log(`Wrote ${table.size} prices to prices/table.json`);
