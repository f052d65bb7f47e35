export const NTP_OUTPUT = `  address         ref clock       st   when   poll reach  delay  offset   disp
*~192.0.2.1       .GPS.            1     30     64   377  1.000   0.100  0.900
 ~192.0.2.2       .INIT.          16      -     64     0  0.000   0.000 15937.`;

export const NTP_TEMPLATE = String.raw`Value ADDRESS ([\d.]+)
Value STRATUM (\d+)

Start
  ^\W*$ADDRESS\s+\S+\s+$STRATUM -> Record
`;

export const NTP_ROWS = [
  { address: "192.0.2.1", stratum: "1" },
  { address: "192.0.2.2", stratum: "16" },
];

/** It knows only ports that are up. */
export const PORTS_TEMPLATE =
  "Value PORT (\\S+)\nValue NAME (.+)\nValue MTU (\\d+)\n\nStart\n  ^\\S+ is up -> Continue.Record\n  ^$PORT is up\n  ^ +Name $NAME\n  ^ +MTU $MTU\n";

export const portsOutput = (state) => `e1 is up\n Name a\n MTU 1\ne2 is ${state}\n Name b\n MTU 2\n`;

/** A folder of templates as a Windows editor saves it. Its last two rows are faulty. */
export const FOLDER = {
  index: [
    "\ufeff# A comment",
    "Template, Hostname, Platform, Command",
    "",
    "ntp.textfsm:ntp_reach.textfsm, .*, cisco_(ios|xe), sh[[ow]] ntp as[[sociations]]",
    "strict.textfsm, core.*, cisco_ios, sh[[ow]] ntp",
    "strict.textfsm, .*, cisco_ios, sh[[ow]] ver[[sion]]",
    "broken.textfsm, .*, cisco_ios, sh[[ow]] cl[[ock]]",
    "absent.textfsm, .*, cisco_ios, sh[[ow]] us[[ers]]",
  ].join("\r\n"),
  "ntp.textfsm": `\ufeff${NTP_TEMPLATE.replace("Value", "Value Key").replaceAll("\n", "\r\n")}`,
  "ntp_reach.textfsm":
    "Value ADDRESS ([\\d.]+)\nValue REACH (377)\n\nStart\n  ^\\W*$ADDRESS .* $REACH -> Record",
  "strict.textfsm": "Value A (a)\n\nStart\n  ^. -> Error",
  "broken.textfsm": "Value A (a)\n\nStart\n  ^$B",
};
