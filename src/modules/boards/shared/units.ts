// The units that are understood. Any other is text, which is shown beside the number as it is.

export interface Unit {
  /** From the smallest up: what to write after a number, and how much of the data's own unit that is. */
  steps: [suffix: string, size: number][];
  isPercent?: boolean;
}

const powers = (base: number, names: string, tail = ""): Unit => ({
  steps: names.split(" ").map((name, at) => [` ${name}${tail}`, base ** at]),
});

const BINARY = "B KiB MiB GiB TiB PiB EiB";
const NANOSECONDS = { ns: 1, µs: 1e3, ms: 1e6, s: 1e9, min: 60e9, h: 3600e9, d: 86_400e9 };

const duration = (own: keyof typeof NANOSECONDS): Unit => ({
  steps: Object.entries(NANOSECONDS).map(([name, size]) => [` ${name}`, size / NANOSECONDS[own]]),
});

const SPELLINGS: [string, Unit][] = [
  ["bytes byte", powers(1024, BINARY)],
  ["bytes/s bytes/sec B/s Bps", powers(1024, BINARY, "/s")],
  ["bits/s bits/sec bit/s b/s bps", powers(1000, "bps kbps Mbps Gbps Tbps Pbps")],
  ["seconds second sec s duration", duration("s")],
  ["milliseconds ms", duration("ms")],
  ["microseconds us µs", duration("µs")],
  ["nanoseconds ns", duration("ns")],
  ["% percent", { steps: [["%", 1]], isPercent: true }],
  ["ratio fraction percentunit", { steps: [["%", 0.01]], isPercent: true }],
];

const UNITS = new Map(SPELLINGS.flatMap(([names, unit]) => names.split(" ").map((name) => [name, unit])));

export const unitOf = (name: unknown): Unit | undefined => UNITS.get(String(name));
