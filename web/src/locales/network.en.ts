const en = {
  import: "Import",
  importText: "Passwords, keys and SNMP communities are removed before anything is stored.",
  output: "Device output",
  outputText: "A zip or folder of devices/<host>/<command>.txt, or terminal logs.",
  chooseFiles: "Choose files",
  chooseFolder: "Choose a folder",
  dropToImport: "Drop a zip or logs to import them",
  tooLarge: "That is more than {{limit}} of output. Import it in parts.",
  paste: "Paste",
  pasteTitle: "Paste device output",
  pasteText: "Keep the prompts, such as R1#show version. Several commands and devices can go in at once.",
  device: "Device",
  command: "Command",
  withoutPrompt: "Only for output with no prompt.",
  platform: "Platform",
  platformHint: "Only where neither the output nor the inventory shows it.",
  netBoxText: "Merge its devices into the inventory. NetBox is only read.",
  noNetBox: "Once a NetBox is registered on the Services page, its devices can be synced here.",
  sync: "Sync {{name}}",
  imported:
    "Imported. Devices: {{devices}}. Outputs parsed: {{parsed}} of {{outputs}}. Secrets removed: {{secrets}}.",
  synced: "Synced {{service}}. Devices: {{devices}}. New: {{added}}.",
  skipped: "Skipped {{names}}: {{reason}}",
  sampleRemains:
    "The sample lab's made-up devices are still beside yours, and could end up in a real script.",
  sampleRemainsAskAdmin: "The sample lab's made-up devices are still beside yours. An admin can remove them.",
  removeSample: "Remove the sample lab",
  changes: "What changed",
  since: "Since {{time}}",
  noChanges: "Nothing changed.",
  nothingToCompare: "There is no earlier output to compare with.",
  notCompared_one: "One output was not compared",
  notCompared_other: "{{count, number}} outputs were not compared",
  unparsed: "Not parsed",
  unparsedText: "From each device's newest output of each command.",
  allParsed: "Nothing is left unparsed.",
  status_parsed: "Parsed",
  status_no_parser: "No parser",
  status_failed: "Could not be parsed",
  status_not_running: "Not running",
  status_cut_off: "Cut off",
  status_device_error: "Refused by the device",
  snapshots: "Snapshots",
  noSnapshots: "No device output has been imported yet.",
  devices_one: "1 device",
  devices_other: "{{count, number}} devices",
  outputs_one: "1 output",
  outputs_other: "{{count, number}} outputs",
  delete: "Delete “{{label}}”",
  deleteText:
    "The tables go back to the output that remains. A device known from this snapshot alone is removed.",
  showChanges: "Show changes",
};

export default en;

declare module "i18next" {
  interface ResourceNamespaceMap {
    network: typeof en;
  }
}
