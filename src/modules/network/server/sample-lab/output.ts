// What the sample lab's devices would print.
import type { Output } from "../../contract/network.ts";
import { asOf, LAB_DEVICES, type LabDevice, type LabPort, portsOf, UNCOLLECTED } from "./devices.ts";

interface Scene {
  device: LabDevice;
  ports: LabPort[];
  /** How long the lab has been running. */
  days: number;
  at: Date;
}

const each = <T>(items: T[], write: (item: T) => string): string => items.map(write).join("\n");

const peerings = (ports: LabPort[]) =>
  ports.flatMap(({ session, peerAddress }) => (session ? { ...session, peerAddress } : []));

const short = (port: string): string => port.replace("GigabitEthernet", "Gi");

const colons = (mac: string): string => mac.replaceAll(".", "").replace(/..(?!$)/g, "$&:");

const junos = ({ device, ports, days, at }: Scene): Record<string, string> => ({
  "show version": `Hostname: ${device.hostname}
Model: ${device.model}
Junos: ${device.os_version}`,

  "show interfaces": each(
    ports,
    (port) => `Physical interface: ${port.name}, Enabled, Physical link is Up
  Description: to ${port.peer.hostname}
  Link-level type: Ethernet, MTU: 1514, Speed: 1000mbps
  Current address: ${colons(port.mac)}, Hardware address: ${colons(port.mac)}

  Logical interface ${port.name}.0 (Index 330) (SNMP ifIndex 520)
    Protocol inet, MTU: 1500
      Addresses, Flags: Is-Preferred Is-Primary
        Destination: ${port.address.replace(/\d+$/, "0")}/30, Local: ${port.address}
`,
  ),

  "show lldp neighbors": `Local Interface    Parent Interface    Chassis Id          Port info          System Name
${each(ports, (port) => `${port.name.padEnd(19)}${"-".padEnd(20)}${colons(port.mac.replace(/0$/, "2")).padEnd(20)}${short(port.peerPort).padEnd(19)}${port.peer.hostname}.lab.example`)}`,

  "show bgp summary": `Groups: 1 Peers: ${peerings(ports).length} Down peers: 0
Peer                     AS      InPkt     OutPkt    OutQ   Flaps Last Up/Dwn State|#Active/Received/Accepted/Damped...
${each(peerings(ports), ({ peerAddress, remoteAs }) => `${peerAddress.padEnd(22)}${remoteAs}      ${days * 2880}      ${days * 2881}       0       0 ${days}d 2:10:04 Establ\n  inet.0: 3/4/4/0`)}`,

  "show configuration | display set": `## Last commit: ${at.toISOString().slice(0, 10)} 00:00:00 UTC by lab
set system host-name ${device.hostname}
set system root-authentication encrypted-password [redacted]
${each(ports, (port) => `set interfaces ${port.name} description "to ${port.peer.hostname}"\nset interfaces ${port.name} unit 0 family inet address ${port.address}/30`)}
set routing-options autonomous-system ${asOf(device)}
${each(peerings(ports), ({ peerAddress, remoteAs }) => `set protocols bgp group lab neighbor ${peerAddress} peer-as ${remoteAs}`)}
set protocols lldp interface all`,
});

const iosBgp = ({
  device,
  ports,
  days,
}: Scene): string => `BGP router identifier ${device.ip_address}, local AS number ${asOf(device)}
BGP table version is ${days}, main routing table version ${days}

Neighbor        V           AS MsgRcvd MsgSent   TblVer  InQ OutQ Up/Down  State/PfxRcd
${each(peerings(ports), ({ peerAddress, remoteAs, isUp }) => `${peerAddress.padEnd(16)}4        ${remoteAs} ${isUp ? `  ${days * 1440}   ${days * 1441}       ${days}    0    0 ${days}d02h          4` : "      0       0        1    0    0 05:12:40 Idle"}`)}`;

const iosNtp = ({
  days,
}: Scene): string => `  address         ref clock       st   when   poll reach  delay  offset   disp
*~192.168.100.10  .GPS.            1     ${days}     64   377  1.204   0.${days}1  1.062
+~192.168.100.11  192.168.100.10   2     41     64   377  1.877  -0.${days}4  2.113
 * sys.peer, # selected, + candidate, - outlyer, x falseticker, ~ configured`;

function ios(scene: Scene): Record<string, string> {
  const { device, ports, days } = scene;
  const isRouter = device.role === "router";
  const [juniper, cisco] = [true, false].map((is) =>
    ports.filter(({ peer }) => (peer.vendor === "Juniper") === is),
  );
  return {
    "show version": `Cisco IOS XE Software, Version ${device.os_version}
Cisco IOS Software, Lab Software (LAB-UNIVERSALK9-M), Version ${device.os_version}, RELEASE SOFTWARE (fc1)

${device.hostname} uptime is ${days} days, 2 hours, 14 minutes
cisco ${device.model} (1RU) processor with 1048576K/6147K bytes of memory.
Processor board ID ${device.serial}

Configuration register is 0x2102`,

    "show interfaces": each(
      ports,
      (port) => `${port.name} is up, line protocol is up
  Hardware is Gigabit Ethernet, address is ${port.mac} (bia ${port.mac})
  Description: to ${port.peer.hostname}
  Internet address is ${port.address}/30
  MTU 1500 bytes, BW 1000000 Kbit/sec, DLY 10 usec,
     ${days * 86_113} packets input, ${days * 41_200_771} bytes, 0 no buffer
     ${port.crcErrors} input errors, ${port.crcErrors} CRC, 0 frame, 0 overrun, 0 ignored
     ${days * 79_406} packets output, ${days * 38_950_112} bytes, 0 underruns
     0 output errors, 0 collisions, 1 interface resets`,
    ),

    "show cdp neighbors detail": each(
      cisco ?? [],
      (port) => `-------------------------
Device ID: ${port.peer.hostname}.lab.example
Entry address(es):
  IP address: ${port.peer.ip_address}
Platform: cisco ${port.peer.model},  Capabilities: Router Switch IGMP
Interface: ${port.name},  Port ID (outgoing port): ${port.peerPort}
Holdtime : 1${days} sec
`,
    ),

    ...(juniper?.length && {
      "show lldp neighbors": `Device ID           Local Intf     Hold-time  Capability      Port ID
${each(juniper, (port) => `${port.peer.hostname.padEnd(20)}${short(port.name).padEnd(15)}120        R               ${port.peerPort}`)}

Total entries displayed: ${juniper.length}`,
    }),

    "show ip bgp summary": isRouter ? iosBgp(scene) : "% BGP not active",
    ...(isRouter && { "show ntp associations": iosNtp(scene) }),

    "show running-config": `hostname ${device.hostname}
!
enable secret 9 [redacted]
!
${each(ports, (port) => `interface ${port.name}\n description to ${port.peer.hostname}\n ip address ${port.address} 255.255.255.252\n!`)}
${isRouter ? `router bgp ${asOf(device)}\n${each(peerings(ports), ({ peerAddress, remoteAs }) => ` neighbor ${peerAddress} remote-as ${remoteAs}`)}` : "ip routing"}
!
snmp-server community [redacted] RO
ntp server 192.168.100.10
ntp server 192.168.100.11
end`,
  };
}

export function labOutputs(hasFaults: boolean, at: Date): Output[] {
  return LAB_DEVICES.filter(({ hostname }) => hostname !== UNCOLLECTED).flatMap((device) => {
    const scene = { device, ports: portsOf(device, hasFaults), days: hasFaults ? 13 : 12, at };
    return Object.entries(device.vendor === "Juniper" ? junos(scene) : ios(scene)).map(([command, text]) => ({
      device: device.hostname,
      platform: device.platform,
      command,
      text,
      refusal: text.startsWith("%") ? { status: "not_running" as const, reason: text } : undefined,
    }));
  });
}
