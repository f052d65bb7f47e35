// Signalbox and the LangGraph JS server in turn, under the same load.
import { medianBy } from "es-toolkit";
import type { Figure } from "./figure.ts";
import { runMany, type Target } from "./load.ts";
import { withPeer, withSignalbox } from "./servers.ts";

interface Speed {
  aloneMs: number;
  crowdedMs: number;
  runsPerSecond: number;
  kilobytes: number;
}

async function measure(target: Target): Promise<Speed> {
  await runMany(target, 5, 1);
  const alone = await runMany(target, 100, 1);
  const startedAt = performance.now();
  const crowded = await runMany(target, 640, 32);
  return {
    aloneMs: medianBy(alone, (turn) => turn.firstTokenMs),
    crowdedMs: medianBy(crowded, (turn) => turn.firstTokenMs),
    runsPerSecond: crowded.length / ((performance.now() - startedAt) / 1000),
    kilobytes: medianBy(alone, (turn) => turn.bytes) / 1024,
  };
}

export async function benchChat(modelUrl: string): Promise<Figure[]> {
  const ours = await withSignalbox(modelUrl, (_server, tenant) => measure(tenant));
  const theirs = await withPeer(modelUrl, measure);
  const compare = (name: string, field: keyof Speed, unit: string, bound: Partial<Figure>): Figure[] => [
    { name, value: ours[field], unit },
    { name: "  the peer", value: theirs[field], unit },
    { name: "  ratio", value: ours[field] / theirs[field], unit: "×", ...bound },
  ];
  return [
    ...compare("First token, one client, p50", "aloneMs", "ms", { target: 1 / 3 }),
    ...compare("First token, 32 clients, p50", "crowdedMs", "ms", { target: 1 / 2 }),
    ...compare("Runs a second, 32 clients", "runsPerSecond", "", { floor: 1 }),
    ...compare("Bytes a run", "kilobytes", "KB", { target: 1 / 5 }),
  ];
}
