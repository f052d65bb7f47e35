/** What is between « and » is a secret. Everything else must stay. */
export const CONFIGS = {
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
 key 54321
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
  "IOS, in its rarer syntax": `hostname edge
snmp-server user poll ops v3 auth sha-2 384 «authOne» priv aes 192 «privTwo» access 10
 etr map-server 192.0.2.1 key 7 «0A1B2C3D»
 etr map-server 192.0.2.2 key «lisp one»
 encryption key 2 size 40bit 7 «0A1B2C» transmit-key
 user carol nthash 7 «1A2B3C»
line vty 0 4
 password «this is the way in»
     sa timing: remaining key lifetime (sec): 548
rf-switch snmp-community «watchers»
crypto key generate rsa modulus 2048
ip community-list standard CORE permit 65001:1
ip ssh server algorithm hostkey rsa-sha2-512`,
  FortiGate: `gw # show
config system admin
    edit "root"
        set password ENC «SH2abcdef»
    next
end
config system snmp community
    edit 1
        set name «"watchers"»
        config hosts
            edit 1
                set ip 192.0.2.1 255.255.255.255
            next
        end
    next
    edit 2
        set name «"others"»
    next
end
config firewall policy
    edit 1
        set name "allow-web"
        set comments "key servers only"
    next
end
config user radius
    edit "nps"
        set secret ENC «abcd==»
        set secondary-secret ENC «abcd==»
        set psksecret «two words»
        set auth-pwd ENC «abcd»
        set passwd ENC «abcd»
        set something-new ENC «abcd»
    next
end`,
  "PAN-OS": `ops@fw> show config running
set network ike gateway hq authentication pre-shared-key key «-AQ==abcd=efgh==»
set mgt-config users ops phash «abcdefgh»
set deviceconfig system snmp-setting access-setting version v2c snmp-community-string «watchers»
set shared server-profile ldap dc bind-password «-AQ==abcd»
set deviceconfig system snmp-setting access-setting version v3 users poll privpwd «-AQ==abcd»
set deviceconfig system hostname fw
          secret «-AQ==abcd»;
<entry name="ops"><phash>«abcdefgh»</phash><key>«-AQ==abcd»</key></entry>`,
  "Huawei VRP": `<core>display current-configuration
sysname core
 local-user ops password irreversible-cipher «$1a$abc#def$»
 local-user ops privilege level 15
snmp-agent community write cipher «%^%#ab"cd%^%#» acl 2000
snmp-agent target-host trap address udp-domain 192.0.2.1 params securityname «watchers» v2c
 Group name: «%^%#aPW0=d1efgh%^%#»
 hwtacacs-server shared-key cipher «abcd»
 ospf authentication-mode hmac-sha256 1 cipher «abcd»
 authentication-mode aaa
 authentication-mode hwtacacs local
 peer 192.0.2.2 password simple «abcd»
 peer 192.0.2.2 advertise-community
 vrrp vrid 2 authentication-mode md5 «abcd»
ntp-service authentication-keyid 5 authentication-mode md5 «abcd»
 apply community 65001:1`,
  "H3C Comware": `<agg>display current-configuration
 sysname agg
 password-recovery enable
 password hash «$h$6$abc$def==»
 password simple «abcd»
 key authentication cipher «$c$3$abcd==»
 primary authentication 192.0.2.1 key simple «abcd»
 snmp-agent community read simple «watchers»
 snmp-agent usm-user v3 poll ops simple authentication-mode sha «authOne» privacy-mode aes128 «privTwo»
 authentication-mode scheme
 super password «role network-admin hash abcd»`,
  Aruba: `sw# show running-config
hostname sw
user ops group administrators password ciphertext «AQBabcd»
tacacs-server host 192.0.2.1 key plaintext «abcd» vrf mgmt
snmpv3 user poll auth md5 auth-pass ciphertext «AQBabcd» priv des priv-pass plaintext «abcd»
snmp-server host 192.0.2.1 inform version v2c community «watchers» vrf mgmt
snmp-server community «"two words" operator»
    ip ospf message-digest-key 1 md5 ciphertext «AQBabcd»
password «manager user-name "ops" sha1 "abcd"»
  wpa-passphrase «abcd»`,
  "a platform that nobody has described": `box> show setup
hostname box
uplink 3 join-secret «scrambled v9 abcd then more»
vault token «abcd»
 community «watchers» ro
uplink 3 speed auto`,
};
