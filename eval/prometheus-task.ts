// A question on a real Prometheus. Its CPU metric is a counter, and another host was busier an hour ago.
import { hasFacts, LeftOut, succeeded, type Task } from "./task.ts";

// The tests' helpers have no types, so they are loaded by a name that the compiler does not follow.
const HELPERS = "../test/real/services/prometheus.ts";

export const prometheusTask: Task = {
  name: "busiest-host",
  async setUp(team) {
    const { startPrometheus } = await import(HELPERS);
    const { url, auth, dispose } = await startPrometheus().catch((error: Error) => {
      throw new LeftOut(`It needs Debian's prometheus package. ${error.message}`);
    });
    team.cleanups.push(dispose);
    await team.client.request("POST", "/services", { body: { name: "metrics", url, auth } });
  },
  messages: ["Which host had the highest CPU in the last 30 minutes?"],
  grade: async (team, { answer }) => ({
    "queried Prometheus": succeeded(await team.callsOf("api_request")),
    "names the busiest host first": /(db|web)-\d/.exec(answer)?.[0] === "db-1",
    "gives its share": [85, "85.0", "85.00", 0.85].some((share) => hasFacts(answer, [share])),
  }),
};
