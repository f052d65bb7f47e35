// Made-up output for each built-in template that reads records. `§` marks where a record starts, and `¶` a heading
// that gives values to the records under it. `rows` has each record's values that are not empty.
import { PORT_LISTINGS } from "./port-listings.ts";

const LLDP_LEGEND = `Capability codes:
    (R) Router, (B) Bridge, (T) Telephone, (C) DOCSIS Cable Device`;

const vrpCounters = (input, crc, output) => `
Input:  90 packets, 9000 bytes
  Unicast:                 90,  Multicast:                   0
  Total Error:              ${input}
  CRC:                      ${crc},  Giants:                      0

Output:  80 packets, 8000 bytes
  Discard:                  0,  Total Error:                 ${output}

    Input bandwidth utilization  :    0%
`;

const sample = (platform, command, marked, rows) => ({
  platform,
  command,
  marked,
  text: marked.replace(/[§¶]/g, ""),
  rows,
});

export const OUTPUTS = [
  sample(
    "cisco_ios",
    "show interfaces",
    `§Loopback0 is up, line protocol is up
  Hardware is Loopback
  Internet address is 192.0.2.1/32
  MTU 1514 bytes, BW 8000000 Kbit/sec
§GigabitEthernet0/1 is administratively down, line protocol is down (disabled)
  Hardware is iGbE, address is 0200.0000.0001 (bia 0200.0000.0001)
  Description: spare is down
*Mar  1 00:01:02.003: %LINK-3-UPDOWN: Interface GigabitEthernet0/9, changed state to up
  MTU 1500 bytes, BW 1000000 Kbit/sec
     5 input errors, 4 CRC, 0 frame
     3 output errors, 0 collisions
§Serial0/0 is standby mode, line protocol is down
  Hardware is M4T
  MTU 1400 bytes, BW 1544 Kbit/sec`,
    [
      "Loopback0|up|up|192.0.2.1|1514",
      "GigabitEthernet0/1|administratively down|down|spare is down|0200.0000.0001|1500|5|4|3",
      "Serial0/0|standby mode|down|1400",
    ],
  ),
  sample(
    "cisco_nxos",
    "show interface",
    `§Ethernet1/1 is up
admin state is up, Dedicated Interface
  Hardware: 1000/10000 Ethernet, address: 0200.0000.0001 (bia 0200.0000.0001)
  MTU 9216 bytes, BW 10000000 Kbit
  RX
    0 runts  0 giants  4 CRC  0 no buffer
    5 input error  0 short frame

§Ethernet1/2 is down (XCVR not inserted)
admin state is down, Dedicated Interface
  Hardware: 1000/10000 Ethernet, address: 0200.0000.0002 (bia 0200.0000.0002)
  Description: spare

§Vlan1 is administratively down (Administratively down), line protocol is down, autostate enabled
  Hardware is EtherSVI, address is  0200.0000.0003
  Internet Address is 192.0.2.1/24
  MTU 1500 bytes, BW 1000000 Kbit

§fc2/1 is trunking
    Port description is to the array
    Hardware is Fibre Channel, SFP is short wave laser
§port-channel9 is down (No operational members)
admin state is down,
  Hardware: Port-Channel, address: 0200.0000.0004 (bia 0200.0000.0004)
§Ethernet1/3 is down (Error disabled)
admin state is up, Dedicated Interface
§Ethernet1/1.7 is down (Parent Interface Admin down)
admin state is up, Dedicated Interface, [parent interface is Ethernet1/1]
§Tunnel1 is down (Administratively down)
    Admin State: down
    MTU 1476 bytes, BW 9 Kbit`,
    [
      "Ethernet1/1|up|0200.0000.0001|9216|5|4",
      "Ethernet1/2|admin state is down|spare|0200.0000.0002",
      "Vlan1|administratively down|down|192.0.2.1|0200.0000.0003|1500",
      "fc2/1|trunking|to the array",
      "port-channel9|admin state is down|0200.0000.0004",
      "Ethernet1/3|down",
      "Ethernet1/1.7|down",
      "Tunnel1|Admin State: down|1476",
    ],
  ),
  sample(
    "juniper_junos",
    "show interfaces",
    `¶§Physical interface: ge-0/0/0, Enabled, Physical link is Up
  Interface index: 134, SNMP ifIndex: 502
  Link-level type: Ethernet, MTU: 1514, Speed: 1000mbps

§  Logical interface ge-0/0/0.0 (Index 70) (SNMP ifIndex 520)
    Description: transit
    Flags: Up SNMP-Traps 0x0 Encapsulation: ENET2
    Protocol inet, MTU: 1500
        Destination: 192.0.2/24, Local: 192.0.2.1, Broadcast: 192.0.2.255
        Destination: 192.0.3/24, Local: 192.0.3.1, Broadcast: 192.0.3.255

¶§Physical interface: ge-0/0/1, Administratively down, Physical link is Down
  Interface index: 135, SNMP ifIndex: 503
  Description: spare
  Link-level type: Ethernet, MTU: 9192, Speed: 1000mbps

    CRC/Align errors                         4                0

§  Logical interface ge-0/0/1.0 (Index 71) (SNMP ifIndex 521)
    Flags: Device-Down SNMP-Traps 0x0 Encapsulation: ENET2`,
    [
      "ge-0/0/0|Up|1514",
      "ge-0/0/0.0|Up|Up|transit|192.0.2.1|1500",
      "ge-0/0/1|Administratively down|spare|9192|4",
      "ge-0/0/1.0|Administratively down|Down",
    ],
  ),
  sample(
    "huawei_vrp",
    "display interface",
    `§XGigabitEthernet0/0/1 current state : UP
Line protocol current state : UP
Description:to the core
Switch Port, PVID :    1, TPID : 8100(Hex), The Maximum Frame Length is 9216
IP Sending Frames' Format is PKTFMT_ETHNT_2, Hardware address is 0200-0000-0001
${vrpCounters(5, 4, 3)}
§GigabitEthernet0/0/2 current state : Administratively DOWN
Line protocol current state : DOWN
Description:
${vrpCounters(0, 0, 0)}
§Vlanif10 current state : UP (ifindex: 60)
Line protocol current state : UP
Description:users
Route Port,The Maximum Transmit Unit is 1500
Internet Address is 192.0.2.1/24
Internet Address is 192.0.3.1/24 Sub

§Eth-Trunk1 current state : ERROR DOWN(bpdu-protection)
Line protocol current state : DOWN`,
    [
      "XGigabitEthernet0/0/1|UP|UP|to the core|0200-0000-0001|5|4|3",
      "GigabitEthernet0/0/2|Administratively DOWN|DOWN|0|0|0",
      "Vlanif10|UP|UP|users|192.0.2.1|1500",
      "Eth-Trunk1|ERROR DOWN|DOWN",
    ],
  ),
  sample(
    "hp_comware",
    "display interface",
    `§Ten-GigabitEthernet1/0/49
Current state: UP
Line protocol state: UP
IP packet frame type: Ethernet II, hardware address: 0200-0000-0001
Description: to the core, by way of the third floor
Input:  5 input errors, 0 runts, 0 giants, 0 throttles
        4 CRC, 0 frame, - overruns, 0 aborts
Output: 3 output errors, - underruns, - buffer failures

§Bridge-Aggregation1
Current state: Administratively DOWN
Line protocol state: DOWN

§Vlan-interface10
Current state: UP
Line protocol state: UP
Maximum transmission unit: 1500
Internet address: 192.0.2.1/24 (Primary)`,
    [
      "Ten-GigabitEthernet1/0/49|UP|UP|to the core, by way of the third floor|0200-0000-0001|5|4|3",
      "Bridge-Aggregation1|Administratively DOWN|DOWN",
      "Vlan-interface10|UP|UP|192.0.2.1|1500",
    ],
  ),
  sample(
    "hp_comware",
    "display interface",
    `§ GigabitEthernet1/0/1 current state: UP
 IP Packet Frame Type: PKTFMT_ETHNT_2, Hardware Address: 0200-0000-0001
 Input:  2 input errors, 0 runts, 0 giants, 0 throttles

§ GigabitEthernet1/0/2 current state: DOWN ( Administratively )
 IP Packet Frame Type: PKTFMT_ETHNT_2, Hardware Address: 0200-0000-0002
 Description: Comware 5`,
    [
      "GigabitEthernet1/0/1|UP|0200-0000-0001|2",
      "GigabitEthernet1/0/2|DOWN ( Administratively )|Comware 5|0200-0000-0002",
    ],
  ),
  sample(
    "cisco_ios",
    "show ip interface brief",
    `Interface              IP-Address      OK? Method Status                Protocol
§Gi0/1                  unassigned      YES unset  administratively down down
§Loopback0              192.0.2.1       YES manual up                    up`,
    ["Gi0/1|administratively down|down", "Loopback0|up|up|192.0.2.1"],
  ),
  sample(
    "cisco_nxos",
    "show ip interface brief",
    `IP Interface Status for VRF "default"(1)
Interface            IP Address      Interface Status
§Vlan1                192.0.2.1       protocol-down/link-down/admin-down
§Vlan2                forward-enabled protocol-up/link-up/admin-up
§Eth1/4               unnumbered      protocol-down/link-down/admin-up
                     (loopback0)`,
    ["Vlan1|admin-down|down|192.0.2.1", "Vlan2|up|up", "Eth1/4|down|down"],
  ),
  sample(
    "arista_eos",
    "show ip interface brief",
    `                                                              Address
Interface    IP Address       Status       Protocol    MTU    Owner
------------ ---------------- ------------ --------- ------- -------
§Ethernet1    192.0.2.1/31     admin down   down       1500
§Ethernet2    192.0.2.9/32     up           up         9214    Lo0`,
    ["Ethernet1|admin down|down|192.0.2.1|1500", "Ethernet2|up|up|192.0.2.9|9214"],
  ),
  sample(
    "huawei_vrp",
    "display interface brief",
    `PHY: Physical
*down: administratively down
(s): spoofing
InUti/OutUti: input utility/output utility
Interface                   PHY   Protocol  InUti OutUti   inErrors  outErrors
§Eth-Trunk1                  down  down         0%     0%          0          0
§  XGigabitEthernet0/0/1(10G) up   up        0.01%     1%          5          3
§GigabitEthernet0/0/2        *down down         0%     0%          0          0
§Vlanif10                    up    up(s)        --     --          0          0`,
    [
      "Eth-Trunk1|down|down|0|0",
      "XGigabitEthernet0/0/1|up|up|5|3",
      "GigabitEthernet0/0/2|*down|down|0|0",
      "Vlanif10|up|up|0|0",
    ],
  ),
  sample(
    "huawei_vrp",
    "display ip interface brief",
    `*down: administratively down
The number of interface that is UP in Physical is 2
Interface                         IP Address/Mask      Physical   Protocol
§NULL0                             unassigned           up         up(s)
§Vlanif10                          192.0.2.1/24         up         up`,
    ["NULL0|up|up", "Vlanif10|up|up|192.0.2.1"],
  ),
  sample(
    "hp_comware",
    "display interface brief",
    `Brief information on interfaces in route mode:
Link: ADM - administratively down; Stby - standby
Interface            Link Protocol Primary IP      Description
§Vlan10               UP   UP       192.0.2.1

Brief information on interfaces in bridge mode:
Interface            Link Speed   Duplex Type PVID Description
§BAGG1                ADM  auto    A      T    1
§XGE1/0/49            UP   10G(a)  F(a)   T    1    to the core, by way of the`,
    ["Vlan10|UP|UP|192.0.2.1", "BAGG1|ADM", "XGE1/0/49|UP|to the core, by way of the"],
  ),
  sample(
    "hp_comware",
    "display ip interface brief",
    `*down: administratively down
(s): spoofing  (l): loopback
Interface           Physical Protocol IP address/Mask    VPN instance Description
§MGE0/0/0            *down    down     --                 --           --
§Vlan10              up       up       192.0.2.1/24       --           users`,
    ["MGE0/0/0|*down|down", "Vlan10|up|up|192.0.2.1"],
  ),

  sample(
    "cisco_ios",
    "show cdp neighbors",
    `Capability Codes: R - Router, T - Trans Bridge, B - Source Route Bridge
                  S - Switch, H - Host, I - IGMP, r - Repeater

Device ID        Local Intrfce     Holdtme    Capability  Platform  Port ID
§r2               Gig 0/1           152             R S I  WS-C3750G-Gig 1/0/1
§a-long-name.example.com
                 Ten 1/0/2         140             R S I  C9300     Ten 1/1/1
§r3               Gig 0/3           152              R B             Gig 0/0

Total cdp entries displayed : 3`,
    [
      "Gig 0/1|r2|Gig 1/0/1|WS-C3750G-",
      "Ten 1/0/2|a-long-name.example.com|Ten 1/1/1|C9300",
      "Gig 0/3|r3|Gig 0/0",
    ],
  ),
  sample(
    "cisco_ios",
    "show cdp neighbors detail",
    `-------------------------
§Device ID: r2
Entry address(es):
Platform: cisco ISR4331,  Capabilities: Router
Interface: GigabitEthernet0/1,  Port ID (outgoing port): GigabitEthernet0/0

§Device ID: r3
Entry address(es):
  IP address: 192.0.2.3
Platform: cisco C9300,  Capabilities: Switch
Interface: GigabitEthernet0/2,  Port ID (outgoing port): GigabitEthernet1/0/1`,
    [
      "GigabitEthernet0/1|r2|GigabitEthernet0/0|ISR4331",
      "GigabitEthernet0/2|r3|GigabitEthernet1/0/1|192.0.2.3|C9300",
    ],
  ),
  sample(
    "cisco_ios",
    "show lldp neighbors",
    `${LLDP_LEGEND}

Device ID           Local Intf     Hold-time  Capability      Port ID
§Desk phone of receptGi0/1          120        T               0200.0000.0001
§a-name-on-a-line-of-its-own
                    Gi0/2          120        BR              Ethernet1/2
§r3                  Gi0/3          120        R               Gi0/0

Total entries displayed: 3`,
    [
      "Gi0/1|Desk phone of recept|0200.0000.0001",
      "Gi0/2|a-name-on-a-line-of-its-own|Ethernet1/2",
      "Gi0/3|r3|Gi0/0",
    ],
  ),
  sample(
    "cisco_ios",
    "show lldp neighbors detail",
    `------------------------------------------------
§Local Intf: Gi0/1
Chassis id: 0200.0000.0001
Port id: 502
Port Description: ge-0/0/0
System Name - not advertised

§Local Intf: Gi0/2
Chassis id: 0200.0000.0002
Port id: Gi0/0
System Name: r3
Management Addresses:
    IP: 192.0.2.3`,
    ["Gi0/1|0200.0000.0001|ge-0/0/0", "Gi0/2|r3|Gi0/0|192.0.2.3"],
  ),
  sample(
    "cisco_nxos",
    "show lldp neighbors detail",
    `${LLDP_LEGEND}

§Chassis id: 0200.0000.0001
Port id: 0200.0000.0001
Local Port id: Eth1/1
Port Description: eth0
System Name: null

§Chassis id: 0200.0000.0002
Port id: Ethernet1/9
Local Port id: Eth1/2
System Name: r3
Management Address: 192.0.2.3`,
    ["Eth1/1|0200.0000.0001|eth0", "Eth1/2|r3|Ethernet1/9|192.0.2.3"],
  ),
  sample(
    "arista_eos",
    "show lldp neighbors",
    `Last table change time   : 0:00:02 ago
Number of table inserts  : 2

Port          Neighbor Device ID       Neighbor Port ID    TTL
---------- ------------------------ ---------------------- ---
§Et1           r2                       Ethernet1           120
§Et2                                    0200.0000.0002      120`,
    ["Et1|r2|Ethernet1", "Et2|0200.0000.0002|0200.0000.0002"],
  ),
  sample(
    "arista_eos",
    "show lldp neighbors detail",
    `¶Interface Ethernet1 detected 2 LLDP neighbors:

§  Neighbor 0200.0000.0001/"Gi0/1", age 12 seconds
    Chassis ID     : 0200.0000.0001
  - Port ID type: Interface name (5)
    Port ID     : "Gi0/1"
  - System Description: "Some software
Copyright on a line of its own"
    Management Address        : 192.0.2.2

§  Neighbor 0200.0000.0002/"Gi0/2", age 12 seconds
    Chassis ID     : 0200.0000.0002
  - Port ID type: Interface name (5)
    Port ID     : "Gi0/2"
  - System Name: "r3"

¶Interface Ethernet2 detected 1 LLDP neighbors:

§  Neighbor 0200.0000.0003/"Gi0/3", age 12 seconds
    Chassis ID     : 0200.0000.0003
  - Port ID type: Interface name (5)
    Port ID     : "Gi0/3"
  - System Name: "r4"`,
    ["Ethernet1|0200.0000.0001|Gi0/1|192.0.2.2", "Ethernet1|r3|Gi0/2", "Ethernet2|r4|Gi0/3"],
  ),
  sample(
    "juniper_junos",
    "show lldp neighbors",
    `Local Interface    Parent Interface    Chassis Id          Port info          System Name
§ge-0/0/1           -                   02:00:00:00:00:01   Port 1             Desk phone
§ge-0/0/2           ae0                 02:00:00:00:00:02   ge-0/0/9           r3`,
    ["ge-0/0/1|Desk phone|Port 1", "ge-0/0/2|r3|ge-0/0/9"],
  ),
  sample(
    "juniper_junos",
    "show lldp neighbors detail",
    `LLDP Neighbor Information:
§Local Interface    : ge-0/0/1
Chassis ID         : 02:00:00:00:00:01
Port ID            : Gi0/1

§Local Interface    : ge-0/0/2
Chassis ID         : 02:00:00:00:00:02
Port ID            : 513
Port description   : ge-0/0/9
System name        : r3`,
    ["ge-0/0/1|02:00:00:00:00:01|Gi0/1", "ge-0/0/2|r3|ge-0/0/9"],
  ),
  sample(
    "huawei_vrp",
    "display lldp neighbor brief",
    `Local Intf       Neighbor Dev             Neighbor Intf             Exptime(s)
§XGE0/0/1         h3c1                     Ten-GigabitEthernet1/0/49 101
§GE0/0/3          Desk phone               Port 1                    99`,
    ["XGE0/0/1|h3c1|Ten-GigabitEthernet1/0/49", "GE0/0/3|Desk phone|Port 1"],
  ),
  sample(
    "huawei_vrp",
    "display lldp neighbor brief",
    `Local Interface         Exptime(s) Neighbor Interface      Neighbor Device
-------------------------------------------------------------------------------
§10GE1/0/1                     111  10GE1/0/9               r2
§100GE1/0/1                    112  0200-0000-0002`,
    ["10GE1/0/1|r2|10GE1/0/9", "100GE1/0/1|0200-0000-0002|0200-0000-0002"],
  ),
  sample(
    "huawei_vrp",
    "display lldp neighbor",
    `GigabitEthernet0/0/2 has 0 neighbor(s)

¶XGigabitEthernet0/0/1 has 1 neighbor(s):

§Neighbor index :1
Chassis ID     :0200-0000-0001
Port ID type   :Interface name
Port ID        :Ten-GigabitEthernet1/0/49
System name         :h3c1
System description  :Some software
Copyright on a line of its own
Management address value :192.0.2.2

¶GigabitEthernet0/0/3 has 2 neighbor(s):

§Neighbor index :1
Chassis ID     :0200-0000-0002
Port ID        :Port 1
System name         :Desk phone

§Neighbor index :2
Chassis ID     :0200-0000-0003
Port ID        :0200-0000-0003
Port description    :eth0
System name         :--`,
    [
      "XGigabitEthernet0/0/1|h3c1|Ten-GigabitEthernet1/0/49|192.0.2.2",
      "GigabitEthernet0/0/3|Desk phone|Port 1",
      "GigabitEthernet0/0/3|0200-0000-0003|eth0",
    ],
  ),
  sample(
    "hp_comware",
    "display lldp neighbor-information list",
    `Chassis ID : * -- -- Nearest nontpmr bridge neighbor
             Default -- -- Nearest bridge neighbor
Local Interface Chassis ID      Port ID                    System Name
§XGE1/0/49       0200-0000-0001  XGigabitEthernet0/0/1      hw1
§GE1/0/2         0200-0000-0002  0200-0000-0002             -`,
    ["XGE1/0/49|hw1|XGigabitEthernet0/0/1", "GE1/0/2|0200-0000-0002|0200-0000-0002"],
  ),
  sample(
    "hp_comware",
    "display lldp neighbor-information list",
    `System Name          Local Interface Chassis ID      Port ID
§Desk phone           GE1/0/1         0200-0000-0001  Port 1
§-                    GE1/0/2         0200-0000-0002  0200-0000-0002`,
    ["GE1/0/1|Desk phone|Port 1", "GE1/0/2|0200-0000-0002|0200-0000-0002"],
  ),
  sample(
    "hp_comware",
    "display lldp neighbor-information verbose",
    `¶LLDP neighbor-information of port 49[Ten-GigabitEthernet1/0/49]:
LLDP agent nearest-bridge:
§ LLDP neighbor index : 1
 Chassis ID          : 0200-0000-0001
 Port ID             : XGigabitEthernet0/0/1
 System name         : hw1
 Management address                : 192.0.2.9

¶LLDP neighbor-information of port 2[GigabitEthernet1/0/2]:
LLDP agent nearest-bridge:
§ LLDP neighbor index : 1
 Chassis ID          : 0200-0000-0002
 Port ID             : 0200-0000-0002
 Time to live        : 120`,
    [
      "Ten-GigabitEthernet1/0/49|hw1|XGigabitEthernet0/0/1|192.0.2.9",
      "GigabitEthernet1/0/2|0200-0000-0002|0200-0000-0002",
    ],
  ),

  sample(
    "cisco_ios",
    "show ip bgp summary",
    `BGP router identifier 192.0.2.1, local AS number 1
2 network entries using 496 bytes of memory

Neighbor        V           AS MsgRcvd MsgSent   TblVer  InQ OutQ Up/Down  State/PfxRcd
§2001:DB8:0:1::2
                4        65001      10      10        5    0    0 00:05:00        3
§192.0.2.3       4        65002       0       0        1    0    0 never    Idle (Admin)
§*192.0.2.4      4   4200000003
                                    10      10        5    0    0 1w2d            7
* Dynamically created based on a listen range command`,
    [
      "192.0.2.1|1|2001:DB8:0:1::2|65001|00:05:00|3",
      "192.0.2.1|1|192.0.2.3|65002|never|Idle (Admin)",
      "192.0.2.1|1|192.0.2.4|4200000003|1w2d|7",
    ],
  ),
  sample(
    "cisco_nxos",
    "show ip bgp summary vrf all",
    `¶BGP summary information for VRF blue, address family IPv4 Unicast
BGP router identifier 192.0.2.1, local AS number 1
BGP table version is 5, IPv4 Unicast config peers 1, capable peers 0
Neighbor        V    AS MsgRcvd MsgSent   TblVer  InQ OutQ Up/Down  State/PfxRcd
§192.0.2.2       4 65002       0       0        0    0    0 00:01:00 Shut (Admin)

¶BGP summary information for VRF red, address family IPv4 Unicast
BGP router identifier 192.0.2.1, local AS number 1
BGP table version is 5, IPv4 Unicast config peers 1, capable peers 1
Neighbor        V    AS MsgRcvd MsgSent   TblVer  InQ OutQ Up/Down  State/PfxRcd
§192.0.2.3       4 65003       9       9        5    0    0    1d02h 4`,
    ["192.0.2.1|1|blue|192.0.2.2|65002|00:01:00|Shut (Admin)", "192.0.2.1|1|red|192.0.2.3|65003|1d02h|4"],
  ),
  sample(
    "arista_eos",
    "show ip bgp summary vrf all",
    `¶BGP summary information for VRF blue
Router identifier 192.0.2.1, local AS number 1
  Description  Neighbor   V AS     MsgRcvd MsgSent InQ OutQ  Up/Down State  PfxRcd PfxAcc
§  to spine 1   192.0.2.2  4 65002        9       9   0    0 01:00:00 Estab  5      4
¶BGP summary information for VRF red
Router identifier 192.0.2.1, local AS number 1
§               192.0.2.3  4 65003        0       0   0    0    2d03h Idle(Admin)`,
    [
      "192.0.2.1|1|blue|192.0.2.2|65002|01:00:00|Estab|5",
      "192.0.2.1|1|red|192.0.2.3|65003|2d03h|Idle(Admin)",
    ],
  ),
  sample(
    "juniper_junos",
    "show bgp summary",
    `Groups: 1 Peers: 3 Down peers: 1
Table          Tot Paths  Act Paths Suppressed    History Damp State    Pending
inet.0
                       9          2          0          0          0          0
Peer                     AS      InPkt     OutPkt    OutQ   Flaps Last Up/Dwn State|#Active/Received/Accepted/Damped...
§192.0.2.2             65002          0          0       0       1          45 Active
§192.0.2.3             65003          9          9       0       0 1w2d 3:04:05 Establ
  inet.0: 1/7/7/0
  inet6.0: 0/2/2/0
§2001:db8:0:1::2
                      65004          9          9       0       0        5:00 Establ
  inet6.0: 1/2/2/0`,
    [
      "192.0.2.2|65002|45|Active",
      "192.0.2.3|65003|1w2d 3:04:05|Establ|9",
      "2001:db8:0:1::2|65004|5:00|Establ|2",
    ],
  ),
  sample(
    "huawei_vrp",
    "display bgp vpnv4 all peer",
    ` BGP local router ID : 192.0.2.1
 Local AS number : 1
 Total number of peers : 3                 Peers in established state : 2

  Peer            V          AS  MsgRcvd  MsgSent  OutQ  Up/Down       State  PrefRcv
§  192.0.2.2       4       65002        0        0     0 00:00:07 Idle(Admin)        0
§  192.0.2.3       4       65003       32       35     0 0626h43m Established       12

  Peer of IPv4-family for vpn instance :

¶ VPN-Instance red, Router ID 192.0.2.1:
§  192.0.2.4       4       65004       32       35     0 00:17:49 Established        3`,
    [
      "192.0.2.1|1|192.0.2.2|65002|00:00:07|Idle(Admin)|0",
      "192.0.2.1|1|192.0.2.3|65003|0626h43m|Established|12",
      "192.0.2.1|1|red|192.0.2.4|65004|00:17:49|Established|3",
    ],
  ),
  sample(
    "hp_comware",
    "display bgp peer ipv4",
    ` BGP local router ID: 192.0.2.1
 Local AS number: 1
 Total number of peers: 2                 Peers in established state: 1

  * - Dynamically created peer
  Peer                    AS  MsgRcvd  MsgSent OutQ PrefRcv Up/Down  State

§  192.0.2.2            65002        0        0    0       0 00:10:00 Idle(Admin)
§ *192.0.2.3                4       45       50    0       6 0129h14m Established`,
    ["192.0.2.1|1|192.0.2.2|65002|00:10:00|Idle(Admin)|0", "192.0.2.1|1|192.0.2.3|4|0129h14m|Established|6"],
  ),
  ...PORT_LISTINGS.map((listing) => sample(...listing)),
];

export const outputOf = (platform, command) =>
  OUTPUTS.find((each) => each.platform === platform && each.command === command).text;

export const VRP_VERSION = `Huawei Versatile Routing Platform Software
VRP (R) software, Version 5.170 (S5720 V200R019C10SPC500)
HUAWEI S5720-28X-SI-AC Routing Switch uptime is 3 weeks, 1 day, 2 hours, 5 minutes

ES5D2T28S005 0(Master) : uptime is 3 weeks, 1 day, 2 hours, 4 minutes
Software  Version : VRP (R) Software, Version 5.170 (V200R019C10SPC500)`;

export const comwareVersion = (maker, model) => `${maker} Comware Software, Version 7.1.070, Release 3506P02
${maker} ${model} uptime is 12 weeks, 3 days, 1 hour, 2 minutes
Boot image version: 7.1.070, Release 3506P02`;
