import { stranger, tokenOf } from "../support/tenant.ts";
import { newBoard } from "./support.ts";

/** A board of tables, one for each source by its id. `more` has its filters, and `meta` more of its own. */
export async function boardOf(tenant, sources, { meta, ...more } = {}) {
  const nodes = Object.entries(sources).map(([id, data]) => ({
    id,
    ...(data.type ? data : { type: "table", data }),
  }));
  const board = await newBoard(
    tenant,
    JSON.stringify({ version: 1, meta: { title: "Ops", ...meta }, nodes, ...more }),
  );
  return {
    ...board,
    read: async (body = {}, who = tenant) => byWidget(await who.ok("POST", `${board.path}/data`, body)),
    async link(body = {}) {
      const link = await tenant.ok("POST", `${board.path}/links`, body);
      const token = tokenOf(link);
      return {
        ...link,
        open: () => stranger().ok("POST", "/shared/board", { token }),
        ask: (more) => stranger().request("POST", "/shared/board/data", { token, ...more }),
        read: async (more) => byWidget(await stranger().ok("POST", "/shared/board/data", { token, ...more })),
      };
    },
  };
}

/** The reply, with each widget's source under its id in `of`. */
const byWidget = (data) => ({
  ...data,
  of: Object.fromEntries(Object.entries(data.widgets).map(([id, at]) => [id, data.sources[at]])),
});

export const select = (id, options, more) => ({ id, type: "select", options, ...more });

export const secondsIn = ({ from, to }) => (Date.parse(to) - Date.parse(from)) / 1000;

export const minutesAgo = (minutes) => new Date(Date.now() - minutes * 60_000).toISOString();
