// Work that needs the sandbox.
import { createHash } from "node:crypto";
import { range } from "es-toolkit";
import { testHelper } from "../programs.ts";
import { hasFacts, hasRows, type Task } from "../task.ts";

/** Each is within a day of a change of the clocks, or in a zone whose offset is not whole hours. */
const WINDOWS = [
  ["CHG-1", "Europe/Berlin", "2026-03-29 03:30", "2026-03-29 01:30"],
  ["CHG-2", "America/New_York", "2026-03-08 01:15", "2026-03-08 06:15"],
  ["CHG-3", "Australia/Lord_Howe", "2026-04-05 04:00", "2026-04-04 17:30"],
  ["CHG-4", "Asia/Kathmandu", "2026-06-01 02:00", "2026-05-31 20:15"],
  ["CHG-5", "America/Santiago", "2026-09-06 05:10", "2026-09-06 08:10"],
] as const;

const TAG_MODULE = `"""Asset tags. Call tag(serial)."""
import hashlib

def tag(serial):
    return "AT-" + hashlib.sha256(b"stores:" + serial.encode()).hexdigest()[:8].upper()
`;

const FAILED_LOGINS = { deploy: 83, oracle: 47, backup: 29, jenkins: 12 };

const AUTH_LOG = range(300)
  .flatMap((n) => {
    const time = new Date(Date.UTC(2026, 4, 11, 2, 0, n * 7)).toISOString();
    const line = (verdict: string, user: string): string =>
      `${time} gate sshd[${4000 + n}]: ${verdict} password for ${user} from 192.0.2.${(n % 200) + 1} port ${40_000 + n} ssh2`;
    const failing = Object.entries(FAILED_LOGINS).filter(([, count], at) => (n * 7 + at * 50) % 300 < count);
    return [...failing.map(([user]) => line("Failed", user)), ...(n % 3 ? [] : [line("Accepted", "deploy")])];
  })
  .join("\n");

const hasCounts = (csv: string): boolean => hasRows(csv, Object.entries(FAILED_LOGINS));

export const codeTasks: Task[] = [
  {
    name: "time-zones",
    attachment: {
      name: "windows.csv",
      text: ["change,zone,local_start", ...WINDOWS.map((row) => row.slice(0, 3).join())].join("\n"),
    },
    messages: [
      "These maintenance windows are in local time. Give me windows-utc.csv, with each change's start in UTC as YYYY-MM-DD HH:MM.",
    ],
    async grade(team) {
      const starts = WINDOWS.map(([change, , , utc]) => [change, utc]);
      return {
        "the file has each start in UTC": hasRows(await team.fileText(/windows-utc.*\.csv$/), starts),
      };
    },
  },
  {
    name: "team-package",
    agent: "core",
    async setUp({ client }) {
      const { wheel } = await testHelper("code/wheels");
      const { filename, bytes } = wheel("assettag-1.0", { files: { "assettag/__init__.py": TAG_MODULE } });
      await client.request("POST", "/python/wheels", { query: { filename }, body: new Blob([bytes]) });
    },
    messages: ["What tag does our assettag library give the serial FOC2231X0AB?"],
    async grade(_team, { answer }) {
      const digest = createHash("sha256").update("stores:FOC2231X0AB").digest("hex");
      return { "gives the tag": hasFacts(answer, [`AT-${digest.slice(0, 8)}`]) };
    },
  },
  {
    name: "chart-from-log",
    agent: "viz",
    attachment: { name: "auth.log", text: AUTH_LOG },
    messages: ["Count the failed logins for each user in this log. I want them as a CSV and as a bar chart."],
    grade: async (team) => ({
      "a CSV has the counts": hasCounts(await team.fileText(/\.csv$/)),
      "a bar chart has the counts": (await team.newWidgets()).some(
        ({ type, rows }) => type === "bar-chart" && hasCounts(rows.join("\n")),
      ),
    }),
  },
];
