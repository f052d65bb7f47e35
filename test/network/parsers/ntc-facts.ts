// Compares a built-in template's rows with those of ntc-templates, field by field and in both directions.

/** For each of our values, their names for the same fact. The first that has a value counts. */
const SAME_FACT = {
  version: {
    hostname: ["hostname"],
    model: ["model", "hardware", "platform"],
    os_version: ["version", "os", "image", "junos_version"],
    serial: ["serial", "serial_number"],
    uptime: ["uptime"],
  },
  interfaces: {
    interface: ["interface", "port"],
    description: ["description", "interface_description", "name"],
    ip_address: ["ip_address", "local", "main_ip"],
    mac_address: ["mac_address", "hw_address"],
    mtu: ["mtu"],
    link_status: ["link_status", "line_status", "link", "phy", "status"],
    protocol_status: ["protocol_status", "proto", "protocol"],
    input_errors: ["input_errors", "inerrors"],
    crc_errors: ["crc"],
    output_errors: ["output_errors", "outerrors"],
  },
  neighbors: {
    local_interface: ["local_interface"],
    neighbor: ["neighbor_name", "chassis_id"],
    neighbor_interface: ["neighbor_port_id", "neighbor_interface"],
    neighbor_ip: ["mgmt_address"],
    neighbor_platform: ["platform"],
  },
  bgp: {
    router_id: ["router_id", "local_router_id"],
    local_as: ["local_as", "local_as_number"],
    vrf: ["vrf"],
    neighbor: ["bgp_neigh", "bgp_neighbor", "peer_ip", "peer"],
    remote_as: ["neigh_as", "neighbor_as", "peer_as", "asn", "remote_asn"],
    uptime: ["up_down"],
    state: ["state"],
    prefixes_received: ["state_pfxrcd", "received", "pref_rcvd", "prefixes_received"],
  },
};

/** Their row, where it splits or joins facts otherwise than ours. */
function regrouped(row) {
  const outcome = row.state_or_prefixes_received || row.state_pfxrcd;
  return {
    ...row,
    ...(outcome &&
      (/^\d+$/.test(outcome)
        ? { state_pfxrcd: outcome, state: row.state ?? "" }
        : { state: outcome, state_pfxrcd: "" })),
    ...(row.last_flap && { up_down: `${row.last_flap} ${row.up_down}` }),
    ...(row.vrp_version && { version: `${row.vrp_version} (${row.product_version})` }),
  };
}

/** Each of these is a way in which we differ on purpose, and why. */
const REASONS = {
  "A placeholder is no value, and would be wrong in a column of addresses or numbers": ({ ours, theirs }) =>
    ours === "" && /^(unassigned|--|Unlimited)$/.test(theirs),
  "An address is kept without its prefix length, so that it joins with the inventory's": ({
    field,
    ours,
    theirs,
  }) => field === "ip_address" && ours === theirs.replace(/\/\d+$/, ""),
  "A status is kept without its label or its remark, unless the remark is that it was shut": ({
    field,
    ours,
    theirs,
  }) =>
    field.endsWith("_status") &&
    ours ===
      (/Administratively down/.exec(theirs)?.[0] ?? theirs.replace(/^(link|protocol)-| ?\(.*\)$/g, "")),
  "A speed or a serial number is no part of a name, which must match that in other output": ({
    field,
    ours,
    theirs,
  }) => ["interface", "neighbor"].includes(field) && ours === theirs.replace(/\(\w+\)$/, ""),
  "A model is named without its maker, and with its family if it is only a number": ({
    field,
    ours,
    theirs,
  }) =>
    ["model", "neighbor_platform"].includes(field) &&
    [theirs.replace(/^cisco ?/i, ""), `Nexus ${theirs}`].includes(ours),
  "neighbor_ip is IPv4, and theirs is the last management address of any kind": ({ field, theirs }) =>
    field === "neighbor_ip" && /:|^\w{4}\.\w{4}\.\w{4}$/.test(theirs),
  "Where a port's id is a number or a MAC address, its name is in its description": ({
    field,
    ours,
    theirs,
    row,
  }) => field === "neighbor_interface" && /^[\da-f.]+$/.test(theirs) && ours === row.neighbor_interface,
  "The longest frame of a switch port is not its MTU": ({ field, ours, theirs, text }) =>
    field === "mtu" && ours === "" && text.includes(`Maximum Frame Length is ${theirs}`),
  "Theirs reads output errors only where collisions follow": ({ field, ours, theirs, text }) =>
    field === "output_errors" && theirs === "" && text.includes(`${ours} output errors, 0 interface resets`),
  "Theirs loses records whose first line or heading is indented, as some are in simnos": ({
    field,
    ours,
    theirs,
    text,
  }) => field === "rows" && ours > theirs && /^ (Device ID|Chassis id|-{20})/m.test(text),
};

/** How many fields were compared and differ, and the differences that have no reason. */
export function compareFacts(kind, rows, { text, rows: ntcRows }) {
  const pairs = ntcRows.map(regrouped).flatMap((row, at) =>
    Object.entries(SAME_FACT[kind])
      .filter(([, names]) => names.some((name) => name in row))
      .map(([field, names]) => ({
        field,
        ours: rows[at]?.[field],
        theirs: (names.flatMap((name) => row[name] ?? []).find(Boolean) ?? "").trim(),
        row,
      })),
  );
  const counts = { field: "rows", ours: rows.length, theirs: ntcRows.length };
  const compared = counts.ours === counts.theirs ? pairs : [counts];
  const differences = compared.filter(({ ours, theirs }) => ours !== theirs);
  return {
    compared: compared.length,
    differing: differences.length,
    unexplained: differences.filter(
      (pair) => !Object.values(REASONS).some((fits) => fits({ ...pair, text })),
    ),
  };
}
