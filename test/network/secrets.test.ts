import { expect, test } from "vitest";
import { scrubSecrets } from "../../src/api/device-secrets.ts";
import { hostnames, normaliseInterface } from "../../src/api/network-names.ts";

/** What is between « and » is a secret. Everything else must stay. */
const CONFIGS = {
  "IOS and EOS": `service password-encryption
enable secret 9 «$9$abc.def»
enable password level 7 «two words»
username ops privilege 15 password 7 «0822455D0A16»
username ops role network-admin secret sha512 «$6$salt$hash»
key chain CORE
 key 1
  key-string 7 «1511021F0725»
tacacs server ONE
 key 7 «045802150C2E»
tacacs-server host 10.0.0.5 key «plain»
radius-server key «12345678»
 server-private 10.0.0.6 key 0 «plain»
crypto isakmp key «psk» address 192.0.2.1
 pre-shared-key address 192.0.2.1 255.255.255.255 key «psk»
 pre-shared-key local «psk»
 ip ospf message-digest-key 1 md5 7 «110A1016141D»
 ip ospf authentication-key «plain»
 ip ospf authentication message-digest
 standby 1 authentication «plain»
 standby 2 authentication md5 key-string «plain»
 ip nhrp authentication «plain»
 ppp chap password 0 «plain»
 neighbor 10.0.0.2 password «42»
 neighbor 10.0.0.2 send-community both
 set community 65001:100
ntp authentication-key 1 md5 «141411050D» 7
ntp server 10.0.0.9 key 1
snmp-server community «public» RO 10
snmp-server host 10.0.0.7 vrf MGMT informs version 2c «public» udp-port 162
snmp-server host 10.0.0.7 «public»
snmp-server host 10.0.0.7 version 3 priv monitor
snmp-server user monitor OPS v3 auth sha «one» priv aes 128 «two»
 description secret lab uplink A
 neighbor 10.0.0.2 description password reset server
radius server TWO
 key «12345»
key chain EDGE
 key 12345
 isis authentication key 7 «0822455D»
 authentication key 7 «0822455D» level-2
 authentication mode hmac-sha-256 0 «plain»
 authentication mode md5
 authentication periodic
 shared-key 7 «0822455D»
ntp trusted-key 1
 exec /usr/bin/TerminAttr -ingestauth=key,«plain» -smashexcludes=ale
 security wpa psk set-key ascii 0 «plain»
 sap pmk «ABCD» mode-list gcm-encrypt
key config-key password-encrypt «plain»
license smart trust idtoken «plain»
rmon event 1 log trap «public» owner ops
event manager environment _email_password «plain»
 path ftp://backup:«plain»@10.0.0.8/
-----BEGIN RSA PRIVATE KEY-----
«MIIB
AAAA
»-----END RSA PRIVATE KEY-----`,
  "NX-OS": `no password strength-check
username admin password 5 «$5$salt$hash»  role network-admin
tacacs-server host 10.0.0.5 key 7 «"fewhg"» timeout 5
snmp-server user admin network-admin auth md5 «0x1f2e» priv aes-128 «0x3d4c» localizedkey
snmp-server host 10.0.0.7 use-vrf management
    password 3 «9125d59c18a9b015»
    authentication text «plain»
  hsrp 1
    authentication «plain»
  ip pim hello-authentication ah-md5 3 «9125d59c»
  bfd authentication Keyed-SHA1 key-id 1 hex-key «6162»`,
  "show commands": `a#show snmp host
user: «public»	security model: v2c
user: monitor	security model: v3 priv
a#show vtp password
VTP Password: «plain»
a#show standby
  Authentication text, string «"plain"»
a#show crypto isakmp key
Keyring      Hostname/Address                            Preshared Key
default      192.0.2.1                                   «plain»
             192.0.2.0      [255.255.255.0]              «plain»
n# show snmp community
Community            Group / Access      context    acl_filter
---------            --------------      -------    ----------
«public»               network-operator
lab@mx> show configuration snmp
community «public» {
lab@mx> show configuration policy-options
community CORE {`,
  Junos: `set system root-authentication encrypted-password «"$6$salt$hash"»
set system authentication-order password
set system ntp authentication-key 1 value «"$9$abc"»
set snmp community «public» authorization read-only
set security ike policy p pre-shared-key ascii-text «"$9$abc"»
set policy-options community CORE members 65001:1
    secret «"$9$abc"»; ## SECRET-DATA
snmp {
    community «"two words"» {
        authorization read-only;
    }
    community «private»;
}
policy-options {
    community CORE members 65001:1;
}`,
};

test.each(Object.entries(CONFIGS))("the secrets of %s are removed, and nothing else", (_name, config) => {
  const scrubbed = scrubSecrets(config.replace(/[«»]/g, ""));
  expect(scrubbed).toBe(config.replace(/«[^»]*»/g, "[redacted]"));
  expect(scrubSecrets(scrubbed)).toBe(scrubbed);
});

test("a port and a device each get one spelling", () => {
  const ports = {
    "Gig 1/0/1": "GigabitEthernet1/0/1",
    "te1/1.20": "TenGigabitEthernet1/1.20",
    Tw1: "TwoGigabitEthernet1",
    Twe1: "TwentyFiveGigE1",
    "Eth1/1": "Ethernet1/1",
    Po10: "Port-channel10",
    "et-0/0/1": "et-0/0/1",
    "lo0.0": "lo0.0",
    mgmt0: "mgmt0",
  };
  expect(Object.keys(ports).map(normaliseInterface)).toEqual(Object.values(ports));

  const { find } = hostnames(["Core1", "sw.east", "sw.west", "fw.east", "10"]);
  const written = ["CORE1.corp.example", "core1(FDO1)", "SW.west", "fw", "sw", "fw.west", "10.0.0.1"];
  expect(written.map(find)).toEqual([
    "Core1",
    "Core1",
    "sw.west",
    "fw.east",
    undefined,
    undefined,
    undefined,
  ]);
});
