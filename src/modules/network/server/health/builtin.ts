import type { Profile } from "../../contract/health-profiles.ts";
import { REMOVED } from "../../contract/network.ts";

const WEEK = { builtin: true, max_age_hours: 168 };

const IS_ACTIVE = "lower(coalesce(nullif(status, ''), 'active')) = 'active'";

/** A table of the team's own may lack any of these columns. Of two columns with one name, the first counts. */
const devicesWith = (...columns: string[]): string =>
  `(SELECT *, ${columns.map((name) => `NULL AS ${name}`).join(", ")} FROM netops.devices)`;

export const ACTIVE_DEVICES = `SELECT hostname FROM ${devicesWith("status", "role")} WHERE ${IS_ACTIVE}`;

export const REMOVED_DEVICES = `SELECT lower(hostname) FROM ${devicesWith("status")} WHERE status = '${REMOVED}' AND hostname NOT NULL`;

/**
 * Leaves removed devices out of a check on their output. It is not part of the checks themselves, which also run where
 * there is no inventory.
 */
export const withoutRemoved = (sql: string): string =>
  sql.startsWith("SELECT device,")
    ? `SELECT * FROM (${sql})\nWHERE lower(device) NOT IN (${REMOVED_DEVICES})`
    : sql;

/** A device whose role is unknown may be a router. */
const ROUTERS = `${ACTIVE_DEVICES}
  AND (coalesce(role, '') = '' OR role LIKE '%router%' OR role LIKE '%spine%' OR role LIKE '%leaf%')`;

const lacking = (condition: string): string =>
  `SELECT hostname, ip_address, platform, site, role, source
FROM ${devicesWith("ip_address", "platform", "site", "role", "source", "status")}
WHERE status IS NOT '${REMOVED}' AND (${condition}) ORDER BY hostname`;

export const BUILTIN_PROFILES: Profile[] = [
  {
    ...WEEK,
    name: "interface-errors",
    description: "Interfaces that count errors, or that have a signal and no line protocol.",
    checks: [
      {
        name: "CRC errors",
        severity: "critical",
        sql: `SELECT device, interface, crc_errors, input_errors, description FROM netops.interfaces
WHERE crc_errors > 0 ORDER BY crc_errors DESC`,
      },
      {
        name: "Other input or output errors",
        severity: "warning",
        sql: `SELECT device, interface, input_errors, output_errors, description FROM netops.interfaces
WHERE input_errors > coalesce(crc_errors, 0) OR output_errors > 0 ORDER BY device, interface`,
      },
      {
        name: "Link up and protocol down",
        severity: "warning",
        sql: `SELECT device, interface, protocol_status, description FROM netops.interfaces
WHERE link_status = 'up' AND protocol_status LIKE 'down%' ORDER BY device, interface`,
      },
    ],
  },
  {
    ...WEEK,
    name: "bgp-down",
    description: "BGP sessions that are down and were not shut on purpose, or that receive nothing.",
    checks: [
      {
        name: "Sessions that are down",
        severity: "critical",
        sql: `SELECT device, vrf, neighbor, remote_as, state, uptime FROM netops.bgp_sessions
WHERE coalesce(state, '') <> 'Established' AND coalesce(state, '') NOT LIKE '%(Admin)'
ORDER BY device, neighbor`,
        devices_sql: ROUTERS,
      },
      {
        name: "Sessions with no prefixes",
        severity: "info",
        sql: `SELECT device, vrf, neighbor, remote_as, uptime FROM netops.bgp_sessions
WHERE state = 'Established' AND prefixes_received = 0 ORDER BY device, neighbor`,
        devices_sql: ROUTERS,
      },
    ],
  },
  {
    ...WEEK,
    name: "inventory-gaps",
    description:
      "Devices that lack details or output, share an address, or are seen as neighbours and not listed.",
    checks: [
      {
        name: "Neighbours that are not in the inventory",
        severity: "warning",
        // A table of the team's own may have no `state`.
        sql: `WITH links AS (SELECT * FROM (SELECT *, NULL AS state FROM netops.topology_links) WHERE state IS NOT 'down'
AND lower(local_device) NOT IN (${REMOVED_DEVICES}) AND lower(remote_device) NOT IN (${REMOVED_DEVICES}))
SELECT remote_device AS neighbor, local_device AS seen_from, local_interface AS interface
FROM links WHERE lower(remote_device) NOT IN (SELECT lower(hostname) FROM netops.devices WHERE hostname NOT NULL)
UNION SELECT local_device, remote_device, remote_interface
FROM links WHERE lower(local_device) NOT IN (SELECT lower(hostname) FROM netops.devices WHERE hostname NOT NULL)`,
      },
      {
        name: "Active, and never collected from",
        severity: "warning",
        sql: lacking(
          `${IS_ACTIVE}\nAND lower(hostname) NOT IN (SELECT lower(device) FROM netops.collections)`,
        ),
      },
      {
        name: "No address or platform",
        severity: "warning",
        sql: lacking("coalesce(ip_address, '') = '' OR coalesce(platform, '') = ''"),
      },
      {
        name: "Addresses in use twice",
        severity: "critical",
        sql: `SELECT ip_address, group_concat(hostname, ', ') AS devices FROM ${devicesWith("ip_address", "status")}
WHERE ip_address <> '' AND status IS NOT '${REMOVED}' GROUP BY 1 HAVING count(*) > 1`,
      },
      {
        name: "No site or role",
        severity: "info",
        sql: lacking("coalesce(site, '') = '' OR coalesce(role, '') = ''"),
      },
    ],
  },
];
