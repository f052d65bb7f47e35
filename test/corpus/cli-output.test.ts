import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { corpusFiles, readCorpus } from "../support/corpus.ts";
import { newTenant } from "../support/tenant.ts";

const tenant = await newTenant({ sample_data: false });
const read = (name) => readCorpus("cli-output", name);
const files = corpusFiles("cli-output");
const samples = files.filter((name) => name.endsWith(".raw")).map((name) => name.slice(0, -4));
const builtIn = (await tenant.ok("GET", "/parsers")).items;

const rowsOf = async (template, sample) =>
  (await tenant.ok("POST", "/parsers/test", { template, text: read(`${sample}.raw`) })).rows;

const expected = (sample) => parse(read(`${sample}.yml`)).parsed_sample;

test.each(samples)("%s gives its expected rows", async (sample) => {
  expect(await rowsOf(read(`${sample}.textfsm`), sample)).toEqual(expected(sample));
});

/** For each standard value, the corpus's names for the same fact. */
const SAME_FACT = {
  version: {
    hostname: ["hostname"],
    model: ["model", "hardware", "platform"],
    os_version: ["version", "os", "image", "junos_version"],
    serial: ["serial", "serial_number"],
    uptime: ["uptime"],
  },
  interfaces: {
    interface: ["interface"],
    description: ["description"],
    ip_address: ["ip_address", "local"],
    mac_address: ["mac_address"],
    mtu: ["mtu"],
    link_status: ["link_status"],
    protocol_status: ["protocol_status"],
    input_errors: ["input_errors"],
    crc_errors: ["crc"],
    output_errors: ["output_errors"],
  },
  neighbors: {
    local_interface: ["local_interface"],
    neighbor: ["neighbor_name", "chassis_id"],
    neighbor_interface: ["neighbor_interface"],
    neighbor_ip: ["mgmt_address"],
  },
  bgp: {
    router_id: ["router_id"],
    local_as: ["local_as"],
    vrf: ["vrf"],
    neighbor: ["bgp_neigh", "bgp_neighbor", "peer_ip"],
    remote_as: ["neigh_as", "neighbor_as", "peer_as"],
    uptime: ["up_down", "last_flap"],
    outcome: ["state_pfxrcd", "state_or_prefixes_received", "received"],
  },
};

/** The part of a fact that a standard value keeps. A fact with no such part is not compared. */
const KEPT = {
  link_status: /^[^(]*[^ (]/,
  protocol_status: /^\w+/,
  ip_address: /^[^/]+/,
  mtu: /^\d+$/,
  neighbor_ip: /^\d+(\.\d+){3}$/,
};

function standardFact(value, row, theirs) {
  if (value === "uptime" && row.last_flap) return `${row.last_flap} ${row.up_down}`;
  // The corpus gives IOS's port description, and the port id is taken where that is a bare number.
  if (value === "neighbor_interface" && row.neighbor_port_id && /^\d+$/.test(row[value]))
    return row.neighbor_port_id;
  const fact = theirs.flatMap((each) => row[each] ?? []).find(Boolean);
  return fact && KEPT[value] ? KEPT[value].exec(fact)?.[0] : fact;
}

test.each(builtIn.filter(({ name }) => samples.includes(name)))(
  "the built-in $name finds the same facts",
  async ({ id, name, kind }) => {
    const { templates } = await tenant.ok("GET", `/parsers/${id}`);
    const rows = (await rowsOf(templates[0].text, name)).map((row) => ({
      ...row,
      outcome: row.prefixes_received || row.state,
    }));
    const facts = expected(name).map((row) =>
      Object.fromEntries(
        Object.entries(SAME_FACT[kind]).flatMap(([ours, theirs]) => {
          const fact = standardFact(ours, row, theirs);
          return fact ? [[ours, fact]] : [];
        }),
      ),
    );
    expect(rows).toMatchObject(facts);
  },
);

test("the index is read whole, and only its missing files are refused", async () => {
  const wanted = files.filter((name) => name === "index" || name.endsWith(".textfsm"));
  const zip = zipSync(Object.fromEntries(wanted.map((name) => [name, Buffer.from(read(name))])));
  const { imported, refused } = await tenant.ok("POST", "/parsers/imported", zip);
  expect(imported).toBeGreaterThanOrEqual(samples.length);
  expect(refused.filter(({ reason }) => !reason.endsWith("not in the folder."))).toEqual([]);
});
