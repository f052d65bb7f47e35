// The made-up network from which the sample lab's device output is written.

export const LAB_DEVICES = [
  ["R1", "juniper_junos", "Juniper", "MX204", "23.4R2", "hq", "router"],
  ["R2", "cisco_ios", "Cisco", "ISR4451", "17.9.5", "hq", "router"],
  ["R3", "cisco_ios", "Cisco", "ISR4331", "17.9.5", "branch", "router"],
  ["R4", "cisco_ios", "Cisco", "ISR4331", "17.6.4", "branch", "router"],
  ["SW1", "cisco_ios", "Cisco", "C9300-48P", "17.9.5", "hq", "switch"],
  ["SW2", "cisco_ios", "Cisco", "C9200-24T", "17.6.4", "branch", "switch"],
].map(
  ([hostname = "", platform = "", vendor = "", model = "", os_version = "", site = "", role = ""], at) => ({
    hostname,
    ip_address: `192.168.100.${101 + at}`,
    platform,
    vendor,
    model,
    os_version,
    site,
    role,
    serial: `LAB0000${101 + at}`,
  }),
);

export type LabDevice = (typeof LAB_DEVICES)[number];

const CABLES = [
  ["R1", "ge-0/0/0", "R2", "GigabitEthernet0/0/0"],
  ["R1", "ge-0/0/1", "R3", "GigabitEthernet0/0/0"],
  ["R1", "ge-0/0/2", "SW1", "GigabitEthernet1/0/1"],
  ["R2", "GigabitEthernet0/0/1", "R4", "GigabitEthernet0/0/0"],
  ["R2", "GigabitEthernet0/0/2", "SW1", "GigabitEthernet1/0/2"],
  ["R3", "GigabitEthernet0/0/1", "R4", "GigabitEthernet0/0/1"],
  ["R4", "GigabitEthernet0/0/2", "SW2", "GigabitEthernet1/0/1"],
];

/** The faults. Nothing was ever collected from SW2, R2's cable to R4 is bad, and R4 was given a wrong AS for R3. */
export const UNCOLLECTED = "SW2";
const BAD_CABLE_AT = "R4 GigabitEthernet0/0/0";
const BROKEN_SESSION = ["R3", "R4"];

export interface LabPort {
  name: string;
  address: string;
  mac: string;
  crcErrors: number;
  peer: LabDevice;
  peerPort: string;
  peerAddress: string;
  /** Absent unless both ends are routers. */
  session?: { remoteAs: number; isUp: boolean };
}

export const asOf = (device: LabDevice): number => 65001 + LAB_DEVICES.indexOf(device);

export function portsOf(device: LabDevice, hasFaults: boolean): LabPort[] {
  return CABLES.flatMap((cable, index) => {
    const side = cable.indexOf(device.hostname);
    const peer = LAB_DEVICES.find(({ hostname }) => hostname === cable[2 - side]);
    if (side < 0 || !peer) return [];
    const name = cable[side + 1] ?? "";
    const isBroken = hasFaults && [device, peer].every(({ hostname }) => BROKEN_SESSION.includes(hostname));
    const remoteAs = isBroken && device.hostname === "R4" ? 65030 : asOf(peer);
    return {
      name,
      address: `10.0.${index + 1}.${1 + side / 2}`,
      mac: `0200.0000.0${index + 1}0${side}`,
      crcErrors: hasFaults && `${device.hostname} ${name}` === BAD_CABLE_AT ? 1842 : 0,
      peer,
      peerPort: cable[3 - side] ?? "",
      peerAddress: `10.0.${index + 1}.${2 - side / 2}`,
      session: device.role === "router" && peer.role === "router" ? { remoteAs, isUp: !isBroken } : undefined,
    };
  });
}
