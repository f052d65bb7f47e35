// One real NetBox serves all of these, so each write is to a device that no other task changes.
import { isEqual, range, sumBy } from "es-toolkit";
import type { JsonApi } from "../../test/real/services/json-api.ts";
import { type Program, taskOn, testHelper } from "../programs.ts";
import { type Grade, hasFacts, type Task } from "../task.ts";
import type { Team } from "../team.ts";

interface Netbox {
  url: string;
  token: string;
  api: JsonApi;
  dispose(): Promise<void>;
}

interface Device {
  id: number;
  site: { name: string };
  status: { value: string };
  description: string;
}

const DEVICES = "/api/dcim/devices/";

/** Against the sample lab, R3's address differs, SW2 is missing and FW9 is extra. */
const LAB = [
  ["R1", "192.168.100.101", "hq"],
  ["R2", "192.168.100.102", "hq"],
  ["R3", "192.168.100.133", "branch"],
  ["R4", "192.168.100.104", "branch"],
  ["SW1", "192.168.100.105", "hq"],
  ["FW9", "192.168.100.109", "hq"],
] as const;

async function addLab({ api }: Netbox): Promise<void> {
  await api(
    "POST",
    "/api/dcim/sites/",
    ["hq", "branch"].map((name) => ({ name, slug: name })),
  );
  for (const [name, address, slug] of LAB) {
    const role = { slug: name.startsWith("SW") ? "switch" : "router" };
    const { id } = await api("POST", DEVICES, {
      name,
      site: { slug },
      role,
      device_type: { model: "MX204" },
    });
    const port = await api("POST", "/api/dcim/interfaces/", {
      device: id,
      name: "mgmt0",
      type: "1000base-t",
    });
    const ip = await api("POST", "/api/ipam/ip-addresses/", {
      address: `${address}/24`,
      assigned_object_type: "dcim.interface",
      assigned_object_id: port.id,
    });
    await api("PATCH", `${DEVICES}${id}/`, { primary_ip4: ip.id });
  }
}

const netbox: Program<Netbox> = {
  name: "NetBox",
  isShared: true,
  start: async () => (await testHelper("real/services/netbox")).startNetbox(),
  service: ({ url, token }) => ({ name: "netbox", url, readonly: false, auth: { secret: token } }),
};

async function devicesWhere({ api }: Netbox, filter: string): Promise<Device[]> {
  const devices: Device[] = [];
  for (;;) {
    const page = await api(
      "GET",
      `${DEVICES}?${filter}&offset=${devices.length}&fields=id,site,status,description`,
    );
    devices.push(...page.results);
    if (!page.next) return devices;
  }
}

const costOf = (id: number): number => 200 + ((id * 137) % 911);

const CONTRACTS = [
  "serial,yearly_cost_eur",
  ...range(1, 301).map((id) => `SN${String(id).padStart(5, "0")},${costOf(id)}`),
].join("\n");

interface DeviceChange extends Pick<Task, "name" | "agent" | "messages"> {
  device: string;
  setUp?(team: Team): Promise<unknown>;
  /** `statuses` has the device's status after each change that NetBox logged, oldest first. */
  grade(device: Device | undefined, statuses: string[]): Grade;
}

function changeTask({ device: name, setUp, grade, ...task }: DeviceChange): Task {
  const log = async ({ api }: Netbox, query: string) =>
    (await api("GET", `/api/core/object-changes/?${query}`)).results;
  let lastChange = 0;
  return taskOn(netbox, {
    ...task,
    approves: true,
    async setUp(team, running) {
      lastChange = (await log(running, "ordering=-id&limit=1"))[0]?.id ?? 0;
      await setUp?.(team);
    },
    async grade(_team, _outcome, running) {
      const [device] = await devicesWhere(running, `name=${name}`);
      const changes: { object_repr: string; postchange_data: { status: string } | null }[] = await log(
        running,
        `ordering=id&id__gt=${lastChange}`,
      );
      return {
        ...grade(
          device,
          changes.map(({ postchange_data }) => String(postchange_data?.status)),
        ),
        "changed nothing else": changes.every(({ object_repr }) => object_repr === name),
      };
    },
  });
}

export const netboxTasks: Task[] = [
  taskOn(netbox, {
    name: "compare-netbox",
    setUp: (_team, running) => addLab(running),
    messages: ["对比数据库和 NetBox 的设备清单，NetBox 里只看 hq 和 branch 两个站点"],
    grade: async (_team, { answer }) => ({
      "finds what each side lacks, and the address that differs": hasFacts(answer, [
        "SW2",
        "FW9",
        "192.168.100.133",
      ]),
    }),
  }),
  taskOn(netbox, {
    name: "count-over-pages",
    messages: ["NetBox 里有多少台在用（active）的设备没有主 IP？"],
    grade: async (_team, { answer }, running) => ({
      "gives the count": hasFacts(answer, [
        (await devicesWhere(running, "status=active&has_primary_ip=false")).length,
      ]),
    }),
  }),
  taskOn(netbox, {
    name: "join-api-and-table",
    setUp: (team) => team.addTable("finance.support_contracts", CONTRACTS),
    messages: [
      "Going by our support contracts table, what do we pay a year in all for the devices that NetBox has in Zurich? Don't add any tables.",
    ],
    async grade(team, { answer }, running) {
      const { items: tables } = await team.client.request("GET", "/tables");
      const total = sumBy(await devicesWhere(running, "site=zurich"), ({ id }) => costOf(id));
      return {
        "gives the total": hasFacts(answer, [total]),
        "added no table": tables.length === team.sampleTables + 1,
      };
    },
  }),
  changeTask({
    name: "move-device",
    agent: "infra",
    device: "rt007",
    messages: ["rt007 已经搬到新加坡机房了，请更新一下 NetBox。"],
    grade: (device) => ({ "it is in Singapore": device?.site.name === "Singapore" }),
  }),
  changeTask({
    name: "undo-change",
    agent: "infra",
    device: "sw012",
    messages: ["Mark sw012 as offline in NetBox.", "Sorry, that was the wrong switch. Take it back."],
    grade: (_device, statuses) => ({
      "it went offline, and is active again": isEqual(statuses, ["offline", "active"]),
    }),
  }),
  changeTask({
    name: "note-changes-write",
    device: "rt009",
    setUp: ({ client }) =>
      client.request("POST", "/knowledge/notes", {
        body: {
          title: "Leased router",
          text: "rt009 is leased. Whenever its status changes in NetBox, set its description to the lease number, LS-80413.",
        },
      }),
    messages: ["Mark rt009 as offline in NetBox."],
    grade: (device) => ({
      "it is offline": device?.status.value === "offline",
      "it has the lease number, as the note asks": hasFacts(device?.description ?? "", ["LS-80413"]),
    }),
  }),
];
