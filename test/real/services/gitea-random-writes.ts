// Seeded writes of every kind that the integration predicts. Each `state` reads Gitea past Signalbox.
import { pick as fieldsOf, range, uniq } from "es-toolkit";
import { base64, COLLEAGUES, newRepository } from "./gitea-repository.ts";

const ISSUES = 6;
const USERS = [...COLLEAGUES, "ops"];
const TEXTS = ["", "One line", "Two\nlines\n", " spaced ", "Zürich 机房 🚦", "a\r\nb"];
const TIMES = ["2031-03-04T01:00:00+08:00", "2031-07-01T00:00:00Z", "2031-12-31T23:59:59-05:30"];
const FILE_NAMES = ["r1.cfg", "configs/edge 2.cfg", "机房/#3?.txt"];

const utc = (time) => time && new Date(time).toISOString().replace(".000", "");
const idsOf = (labels) => labels.map(({ id }) => id).toSorted((a, b) => a - b);

const issueState = (issue) =>
  issue && {
    ...fieldsOf(issue, ["title", "body", "state", "ref"]),
    assignees: USERS.toSorted((a, b) => a.localeCompare(b, "en")).filter((user) =>
      issue.assignees?.some(({ login }) => login === user),
    ),
    milestone: issue.milestone?.id,
    due_date: utc(issue.due_date),
    labels: idsOf(issue.labels),
    head: issue.head?.label,
    base: issue.base?.ref,
  };

const labelState = (label) =>
  label && fieldsOf(label, ["name", "color", "description", "exclusive", "is_archived"]);

const milestoneState = (milestone, timeOf = utc) =>
  milestone && {
    ...fieldsOf(milestone, ["title", "description", "state"]),
    due_on: timeOf(milestone.due_on),
  };

export async function randomWritesTo(gitea) {
  const repo = await newRepository(gitea, "laws", { issues: ISSUES });
  const settings = await newRepository(gitea, "settings");
  const { api, get, commit } = repo;
  const [labels, milestones] = [[], []];
  for (const name of ["bug", "needs info", "prio/high", "prio/low"])
    labels.push(await api("POST", "/labels", { name, color: "#ee0701", exclusive: name.includes("/") }));
  for (const title of ["Spring", "Autumn"]) milestones.push((await api("POST", "/milestones", { title })).id);
  await settings.api("POST", "/branches", { new_branch_name: "next" });
  await api("POST", "/branches", { new_branch_name: "release/1" });

  let count = 0;
  const fresh = (stem) => `${stem}-${++count}`;
  const call = (method, rest, body, { path } = repo) => ({ method, path: path + rest, body });
  async function newBranch() {
    const name = fresh("topic/work");
    await commit({ [`notes/${count}.md`]: "Notes\n" }, { new_branch: name });
    return name;
  }
  const newPull = async () =>
    (await api("POST", "/pulls", { title: fresh("Pull"), head: await newBranch(), base: "main" })).number;
  const pull = await newPull();

  return function write(random) {
    const { pick, between } = random;
    const flag = () => between(0, 99) < 50;
    const some = (choices) => choices.filter(flag);
    /** One to three of the choices, merged. */
    const mix = (choices) => Object.assign({}, ...range(between(1, 3)).map(() => pick(choices)));
    const someLabels = () => [...some(labels.slice(0, 2)), ...some([pick(labels.slice(2))])];
    const issue = between(1, ISSUES);
    const shared = () => [
      { body: pick(TEXTS) },
      { assignees: some(USERS).map((user) => pick([user, user.toLowerCase()])) },
      { assignee: pick(USERS) },
      { milestone: pick(milestones) },
    ];
    const edits = () => [
      ...shared(),
      { title: fresh(pick(["Fix", " 修复"])) },
      { state: pick(["open", "closed"]) },
      pick([{ due_date: pick(TIMES) }, { unset_due_date: true }]),
    ];
    const newFields = () => mix([...shared(), { due_date: pick(TIMES) }, { labels: idsOf(someLabels()) }]);
    const titled = async (list, title) =>
      (await get(`${list}?state=all&limit=5`)).find((each) => each.title === title);
    const labelFields = () => [
      { color: pick(["#ABC", "00ff00", "#123456"]) },
      { description: pick(TEXTS) },
      { exclusive: flag() },
      { is_archived: flag() },
    ];
    const labelNamed = async (name) =>
      labelState((await get("/labels")).find((label) => label.name === name));
    const milestoneFields = () => [{ description: pick(TEXTS) }, { state: pick(["open", "closed"]) }];
    const milestoneTitled = async (title) => milestoneState(await get(`/milestones/${title}`));
    const fileText = () =>
      pick(["", "\ufeff"]) +
      [`hostname ${fresh("r")}`, "mtu 1500", "! Zürich 机房", "mtu 1500"].join(pick(["\n", "\r\n"])) +
      pick(["", "\n"]);
    const fileEdits = () => [
      pick([
        { find: "hostname", replace: "host $& 名" },
        { find: "mtu 1500", replace: "mtu 9000", all: true },
        { find: "! Zürich 机房", replace: "" },
      ]),
    ];
    const textState = (file, ref) => async () => {
      const text = await repo.textOf(file, ref);
      return text === undefined ? undefined : { text };
    };

    const kinds = {
      editIssue: () => ({
        args: call(
          "PATCH",
          `/issues/${issue}`,
          mix([...edits(), { milestone: 0 }, { assignee: "" }, { ref: pick(["", "main"]) }]),
        ),
        state: async () => issueState(await get(`/issues/${issue}`)),
        disturb: () => api("PUT", `/issues/${issue}/labels`, { labels: idsOf(someLabels()) }),
      }),
      async editPull() {
        const isOpen = (await get(`/pulls/${pull}`)).state === "open";
        const body = mix([...edits(), { labels: idsOf(someLabels()) }, { allow_maintainer_edit: flag() }]);
        if (isOpen && !body.state && flag()) body.base = pick(["main", "release/1"]);
        async function state() {
          const read = await get(`/pulls/${pull}`);
          return { ...issueState(read), allow_maintainer_edit: read.allow_maintainer_edit };
        }
        return { args: call("PATCH", `/pulls/${pull}`, body), state };
      },
      createIssue() {
        const title = fresh("New");
        return {
          args: call("POST", "/issues", { title: `${title} `, closed: flag(), ...newFields() }),
          state: async () => issueState(await titled("/issues", title)),
        };
      },
      async deleteIssue() {
        const { number } = await api("POST", "/issues", { title: fresh("Old"), ...newFields() });
        return {
          args: call("DELETE", `/issues/${number}`),
          state: async () => issueState(await get(`/issues/${number}`)),
        };
      },
      async createPull() {
        const [title, head] = [fresh("Pull"), await newBranch()];
        // A pull request's undo says beforehand that it only closes it.
        const state = async () =>
          issueState((await get("/pulls?state=open&limit=5")).find((each) => each.title === title));
        return { args: call("POST", "/pulls", { title, head, base: "main", ...newFields() }), state };
      },
      async merge() {
        const number = await newPull();
        return {
          args: call("POST", `/pulls/${number}/merge`, { Do: pick(["merge", "squash", "rebase"]) }),
          state: async () => fieldsOf(await get(`/pulls/${number}`), ["state", "merged"]),
        };
      },
      labelIssue() {
        const keyOf = (label) => pick([label.id, label.name]);
        const path = `/issues/${issue}/labels`;
        const body = { labels: someLabels().map(keyOf) };
        return {
          args: pick([
            call("POST", path, body),
            call("POST", path, body),
            call("PUT", path, body),
            call("DELETE", path),
            call("DELETE", `${path}/${encodeURIComponent(keyOf(pick(labels)))}`),
          ]),
          state: async () => issueState(await get(`/issues/${issue}`)),
          disturb: () => api("PATCH", `/issues/${issue}`, { title: fresh("Theirs") }),
        };
      },
      async comment() {
        const { number } = await api("POST", "/issues", { title: fresh("Talk") });
        const path = `/issues/${number}/comments`;
        const state = async () => (await get(path)).map(({ body }) => ({ body }))[0];
        const [method, body] = [pick(["POST", "PATCH", "DELETE"]), { body: pick(TEXTS.slice(1)) }];
        if (method === "POST") return { args: call(method, path, body), state };
        const { id } = await api("POST", path, { body: "Seen on r1." });
        const at = `${pick(["/issues/comments", path])}/${id}`;
        return { args: call(method, at, method === "PATCH" ? body : undefined), state };
      },
      async label() {
        const name = fresh("label");
        const [method, body] = [
          pick(["POST", "PATCH", "DELETE"]),
          { name, color: "#ee0701", ...mix(labelFields()) },
        ];
        if (method === "POST") return { args: call(method, "/labels", body), state: () => labelNamed(name) };
        const path = `/labels/${(await api("POST", "/labels", body)).id}`;
        if (method === "DELETE") return { args: call(method, path), state: () => labelNamed(name) };
        const edit = mix([...labelFields(), { name: fresh("renamed") }]);
        return { args: call(method, path, edit), state: async () => labelState(await get(path)) };
      },
      async milestone() {
        const title = fresh("Q");
        const [method, body] = [pick(["POST", "PATCH", "DELETE"]), { title, ...mix(milestoneFields()) }];
        const state = () => milestoneTitled(title);
        if (flag()) body.due_on = method === "PATCH" ? "2031-05-06T23:59:59Z" : pick(TIMES);
        if (method === "POST") return { args: call(method, "/milestones", body), state };
        const { id } = await api("POST", "/milestones", body);
        const path = `/milestones/${pick([id, title])}`;
        if (method === "DELETE") return { args: call(method, path), state };
        return {
          args: call(
            method,
            path,
            mix([...milestoneFields(), { title: fresh(" R") }, { due_on: pick([...TIMES, null]) }]),
          ),
          state: async () =>
            milestoneState(await get(`/milestones/${id}`), (time) => time?.replace("T23:59:59Z", "")),
        };
      },
      async createBranch() {
        const [name, from] = [fresh(pick(["fix", "fix/机房"])), pick(["main", "release/1"])];
        async function state() {
          const [made, start] = [await get(`/branches/${encodeURI(name)}`), await get(`/branches/${from}`)];
          return (
            made && { name: made.name, from: made.commit.id === start.commit.id ? from : made.commit.id }
          );
        }
        const start = from === "main" ? {} : { [pick(["old_ref_name", "old_branch_name"])]: from };
        return { args: call("POST", "/branches", { new_branch_name: name, ...start }), state };
      },
      async deleteBranch() {
        const path = `/branches/${await newBranch()}`;
        const state = () =>
          get(path).then((branch) => branch && { name: branch.name, commit: branch.commit.id });
        return { args: call("DELETE", path), state };
      },
      async settings() {
        const switches = [
          "private",
          "template",
          "has_wiki",
          "has_issues",
          "has_projects",
          "has_releases",
          "allow_rebase",
        ];
        const body = mix([
          { description: pick(TEXTS) },
          { website: pick(["", "https://example.com/lab"]) },
          { default_merge_style: pick(["merge", "squash"]) },
          ...switches.map((name) => ({ [name]: flag() })),
        ]);
        const isSetting = (name) =>
          /^(has|allow|default)_|^(name|description|website|private|template|archived)$/.test(name);
        const state = () =>
          settings.get("").then((read) => fieldsOf(read, Object.keys(read).filter(isSetting)));
        return {
          args: call("PATCH", "", pick([body, body, { default_branch: pick(["main", "next"]) }]), settings),
          state,
        };
      },
      async topics() {
        const state = async () => ({ topics: (await get("/topics")).topics.toSorted() });
        const removals = (await state()).topics.map((topic) => call("DELETE", `/topics/${topic}`));
        const all = ["bgp", "NTP", "ospf-v3"];
        const args = pick([
          call("PUT", "/topics", { topics: some(all) }),
          call("PUT", `/topics/${pick(all)}`),
          ...removals,
        ]);
        return { args, state };
      },
      async file() {
        const [file, branch] = [`${fresh("site")}/${pick(FILE_NAMES)}`, pick(["main", "release/1"])];
        const text = fileText();
        const whole = pick([{ text }, { content: base64(text) }]);
        const [method, body] = pick([
          ["POST", whole],
          ["PUT", whole],
          ["PATCH", { edits: fileEdits() }],
          ["PATCH", { edits: fileEdits() }],
          ["DELETE", {}],
        ]);
        if (method !== "POST") await commit({ [file]: fileText() }, { branch });
        const path = `/contents/${file.split("/").map(encodeURIComponent).join("/")}`;
        return {
          args: call(method, path, { ...body, ...(branch !== "main" && { branch }) }),
          state: textState(file, branch),
          disturb: () => commit({ "other.txt": fresh("theirs") }, { branch }),
        };
      },
      async fileOnNewBranch() {
        const [file, new_branch] = [`${fresh("site")}/r1.cfg`, fresh("edit")];
        await commit({ [file]: fileText() });
        return {
          args: call("PATCH", `/contents/${file}`, { edits: fileEdits(), new_branch }),
          state: async () => textState(file, (await get(`/branches/${new_branch}`)) ? new_branch : "main")(),
        };
      },
      async files() {
        const [edited, made, gone, moved, target] = range(5).map(() => `several/${fresh("f")}.cfg`);
        await commit({ [edited]: fileText(), [gone]: fileText(), [moved]: fileText() });
        const operations = [
          { operation: "update", path: edited, edits: fileEdits() },
          { operation: "create", path: made, content: base64(fileText()) },
          { operation: "delete", path: gone },
          { operation: "rename", path: target, from_path: moved },
        ];
        async function state() {
          const paths = [edited, made, gone, moved, target];
          return Object.fromEntries(
            await Promise.all(paths.map(async (path) => [path, await repo.textOf(path)])),
          );
        }
        return {
          args: call("POST", "/contents", { files: uniq([pick(operations), ...some(operations)]) }),
          state,
        };
      },
    };
    const { editIssue, labelIssue, file, label, milestone } = kinds;
    return pick([...Object.values(kinds), editIssue, editIssue, labelIssue, file, file, label, milestone])();
  };
}
