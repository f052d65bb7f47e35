import { complain, countTrial, range, textOf, trial } from "../limits/trial.ts";
import { newEmail, operatorOf, stranger } from "../support/tenant.ts";

const adding = (path, bodyOf) => (tenant) => (n) => tenant.ok("POST", path, bodyOf(n));

const agent = (id, more = {}) => ({
  files: {
    "MANIFEST.yaml": `id: ${id}\nname: A\ndescription: An agent.\nversion: 1.0.0`,
    "PROMPT.md": "Help.",
    ...more,
  },
});

const install = (tenant, more) => tenant.ok("POST", "/packages", agent("big", more));

async function assistantVersions(tenant, count) {
  const path = `/assistants/${(await tenant.ok("POST", "/assistants", { graph_id: "core" })).assistant_id}`;
  for (const n of range(count - 1)) await tenant.ok("PATCH", path, { name: `v${n}` });
  const { length } = await tenant.ok("POST", `${path}/versions`, { limit: 1000 });
  complain(length < count && `kept ${length}`);
}

/** One stranger's wrong passwords, for the accounts that `emailOf` gives. */
const guessing = (emailOf) => (tenant) => {
  const [guesser, first] = [stranger(tenant.url), newEmail()];
  return async () => {
    const { status, body } = await guesser.request("POST", "/auth/sign-in", {
      email: emailOf(first),
      password: "not this one",
    });
    complain(status !== 401 && body.message);
  };
};

const profileOf = (checks) => ({
  checks: range(checks, (n) => ({ name: `c${n}`, severity: "info", sql: "SELECT 1" })),
});

export const TRIALS = [
  countTrial(
    "assistants",
    /100 assistants/,
    adding("/assistants", () => ({ graph_id: "core" })),
  ),
  trial("assistantVersions", /kept 50$/, assistantVersions, { far: 2 }),
  countTrial(
    "packages",
    /50 agents and skills/,
    adding("/packages", (n) => agent(`a${n}`)),
  ),
  trial("packageFiles", /100 files/, (tenant, n) =>
    install(tenant, Object.fromEntries(range(n - 2, (at) => [`r${at}.md`, "x"]))),
  ),
  trial("packageBytes", /512 KB/, (tenant, n) => install(tenant, { "r.md": textOf(n - 200) }), { far: 1.9 }),
  trial("promptChars", /10,?000/, (tenant, n) => install(tenant, { "PROMPT.md": "好".repeat(n) })),
  // The owner has one key already.
  countTrial(
    "keysPerMember",
    /100 keys/,
    adding("/keys", () => ({ name: "Key" })),
    { near: 0.99 },
  ),
  countTrial(
    "openInvitations",
    /200 open invitations/,
    adding("/invitations", () => ({ role: "member" })),
    { slow: true },
  ),
  countTrial(
    "wrongPasswordsPerAccount",
    /Too many tries/,
    guessing((first) => first),
    { slow: true },
  ),
  countTrial("wrongPasswordsPerAddress", /Too many tries/, guessing(newEmail), { slow: true }),
  countTrial(
    "signUpsPerAddress",
    /Too many tries/,
    async ({ url, server }) => {
      await operatorOf(server).ok("PATCH", "/operator/settings", { sign_up: true });
      const visitor = stranger(url);
      return () =>
        visitor.ok("POST", "/auth/sign-up", {
          email: newEmail(),
          password: "correct horse battery",
          tenant_name: "New",
        });
    },
    { slow: true },
  ),
  trial(
    "credits",
    /1,?000,?000,?000/,
    ({ id, server }, amount) =>
      operatorOf(server).ok("POST", `/operator/tenants/${id}/credits`, { amount }, { "idempotency-key": id }),
    { near: 0.999 },
  ),
  countTrial(
    "healthProfiles",
    /100 health profiles/,
    (tenant) => (n) => tenant.ok("PUT", `/health-profiles/p${n}`, profileOf(1)),
    { slow: true },
  ),
  trial("checksPerProfile", /30/, (tenant, n) => tenant.ok("PUT", "/health-profiles/p", profileOf(n))),
  trial("noteChars", /20,?000/, (tenant, n) =>
    tenant.ok("POST", "/knowledge/notes", { title: "Long", text: "好".repeat(n) }),
  ),
  countTrial(
    "knowledgeEntries",
    /5,?000 notes/,
    adding("/knowledge/notes", (n) => ({ title: `Note ${n}`, text: "Text" })),
    { slow: true },
  ),
];

export const ELSEWHERE = {
  "nothing, since it takes minutes of waiting": ["signInWindowSeconds", "signUpWindowSeconds"],
};
