// Made-up brief listings of ports, marked as in outputs.ts.
export const PORT_LISTINGS: [platform: string, command: string, marked: string, rows: string[]][] = [
  [
    "cisco_ios",
    "show interfaces status",
    `Port      Name               Status       Vlan       Duplex  Speed Type
§Gi0/1     not connected yet  notconnect   1            auto   auto 10/100/1000BaseTX
§Gi0/2                        err-disabled 10           auto   auto Not Present
§Gi0/3     was 10 half duplex connected    routed     a-full a-1000 1000BaseSX SFP
§Gi0/4     spare              disabled     1            auto   auto 10/100/1000BaseTX
§Po1                          connected    trunk      a-full a-1000`,
    [
      "Gi0/1|notconnect|notconnect|not connected yet",
      "Gi0/2|err-disabled|err-disabled",
      "Gi0/3|connected|connected|was 10 half duplex",
      "Gi0/4|disabled|disabled|spare",
      "Po1|connected|connected",
    ],
  ],
  [
    "arista_eos",
    "show interfaces status",
    `! * Incomplete encapsulation information
Port       Name   Status       Vlan     Duplex Speed  Type            Flags Encapsulation
§Et1        to b   connected    in Po1   full   10G    10GBASE-SR
§Et2               errdisabled  1        unconf unconf Not Present
§Et3.10            notconnect   routed   full   10G    dot1q-encapsulation   10`,
    ["Et1|connected|connected|to b", "Et2|errdisabled|errdisabled", "Et3.10|notconnect|notconnect"],
  ],
  [
    "cisco_nxos",
    "show interface status",
    `--------------------------------------------------------------------------------
Port          Name               Status    Vlan      Duplex  Speed   Type
--------------------------------------------------------------------------------
§mgmt0         --                 connected routed    full    1000    --
§Eth1/1        to the second leaf linkFlapE trunk     auto    auto    10Gbase-SR
§Vlan1         --                 down      routed    auto    auto    --
Interface     Name               Status    Reason            Reason description
§Tunnel4       to the DR site     down      admin down        Administratively down`,
    [
      "mgmt0|connected|connected",
      "Eth1/1|linkFlapE|linkFlapE|to the second leaf",
      "Vlan1|down|down",
      "Tunnel4|admin|down|to the DR site",
    ],
  ],
  [
    "cisco_ios",
    "show interfaces description",
    `Interface                      Status         Protocol Description
§Gi0/1                          up             down     up to the core
§Gi0/2                          admin down     down
§Di1                            up             up       ISP`,
    ["Gi0/1|up|down|up to the core", "Gi0/2|admin down|down", "Di1|up|up|ISP"],
  ],
  [
    "cisco_nxos",
    "show interface description",
    `Port          Type   Speed   Description
-------------------------------------------------------------------------------
§Eth1/1        eth    10G     to leaf 2
§Eth1/2        eth    1000    --

Interface                Description
§Po1                      peer link`,
    ["Eth1/1|to leaf 2", "Eth1/2", "Po1|peer link"],
  ],
  [
    "cisco_nxos",
    "show interface brief",
    `Port   VRF          Status IP Address                              Speed    MTU
§mgmt0  --           up     192.0.2.1                               1000     1500
--------------------------------------------------------------------------------
Ethernet      VLAN    Type Mode   Status  Reason                   Speed     Port
Interface                                                                    Ch #
--------------------------------------------------------------------------------
§Eth1/1        1       eth  trunk  up      none                        10G(D) 1
§Eth1/2        --      eth  routed down    Administratively down      auto(D) --
§Eth1/3        1       eth  access down    Link not connected         auto(D) --
Interface     Status     Description
§Lo0           up         down the hall`,
    [
      "mgmt0|up|up",
      "Eth1/1|up|up",
      "Eth1/2|Administratively down|down",
      "Eth1/3|Link not connected|down",
      "Lo0|up|up",
    ],
  ],
  [
    "juniper_junos",
    "show interfaces terse",
    `Interface               Admin Link Proto    Local                 Remote
§ge-0/0/0                up    down
§ge-0/0/1                down  down
§lo0.0                   up    up   inet     192.0.2.1           --> 0/0
                                            192.0.2.2           --> 0/0
                                   inet6    fe80::1
§irb.5                   down  up   eth-switch
§.local.                 up    up`,
    ["ge-0/0/0|down", "ge-0/0/1|down  down", "lo0.0|up|up|192.0.2.1", "irb.5|down  up|down", ".local.|up"],
  ],
  [
    "juniper_junos",
    "show interfaces descriptions",
    `Interface       Admin Link Description
§ge-0/0/0        up    up   down to the lab
§ge-0/0/1        down  down spare
§xe-7/0/0                   next year`,
    ["ge-0/0/0|up|down to the lab", "ge-0/0/1|down  down|spare", "xe-7/0/0|next year"],
  ],
  [
    "huawei_vrp",
    "display interface description",
    `PHY: Physical
*down: administratively down
Interface                     PHY     Protocol Description
§GE0/0/1                       up      up       to the core
§GE0/0/2                       *down   down
§NULL0                         up      up(s)`,
    ["GE0/0/1|up|up|to the core", "GE0/0/2|*down|down", "NULL0|up|up"],
  ],
];
