const en = {
  topology: "Topology",
  none: "No links are known yet",
  noneText: "Import the devices' LLDP or CDP neighbours, and the map appears here.",
  sample: "This is the made-up sample lab. It gives way once you import devices of your own.",
  map: "Map",
  failed: "If this device fails",
  from: "From",
  to: "To",
  paths: "Shortest paths",
  notConnected: "They are not connected",
  noKnownPath: "No path is known",
  mayJoin:
    "They may be joined through {{names}}, but the listings may have cut that name short. Import the detailed LLDP or CDP listing, or that device's own.",
  cutNames_one:
    "1 link ends at a device whose name was cut short, and could not be matched. Import the detailed LLDP or CDP listing.",
  cutNames_other:
    "{{count, number}} links end at devices whose names were cut short, and could not be matched. Import the detailed LLDP or CDP listing.",
  mapText: "By the newest output from either end. Click a device to follow its cables.",
  around: "Show the links of",
  wholeNetwork: "The whole network",
  seenFrom: "Seen from",
  largestPart: "The main part left",
  markFailed: "Fails",
  markCutOff: "Cut off",
  markUnlisted: "Not in the inventory",
  markPath: "Shortest path",
  state_up: "Up",
  state_down: "Down",
  state_unconfirmed: "Unconfirmed",
  reason_port_down: "The port on {{device}} is down",
  reason_port_shut: "The port on {{device}} is shut",
  reason_neighbor_gone: "{{device}} no longer lists this neighbour",
  reason_port_up_only: "{{device}} no longer lists this neighbour, though a port is up",
  reason_ends_disagree: "{{device}} does not show it working, but the other end does",
  reason_name_cut: "{{device}} lists only the start of this name, so it may be another device",
  reason_not_read: "The newest list of neighbours from {{device}} failed, or was only partly read",
  reason_not_collected: "No recent output from either end confirms it",
  reason_not_observed: "No device output shows it",
  lastSeen: "Last seen {{time}}",
  notUp: "Links that are not up",
  moreLinks_one: "And 1 more link",
  moreLinks_other: "And {{count, number}} more links",
  moreDevices_one: "And 1 more device",
  moreDevices_other: "And {{count, number}} more devices",
  blockedBy: "They would be if these links were up.",
  nothingCutOff: "Nothing is cut off by this",
  cutOffFrom_one: "1 device cut off from {{rest}}",
  cutOffFrom_other: "{{count, number}} devices cut off from {{rest}}",
  cutOffFromEachOther_one: "1 device cut off",
  cutOffFromEachOther_other: "{{count, number}} devices cut off from each other",
  andOthers_one: "{{device}} and 1 other",
  andOthers_other: "{{device}} and {{count, number}} others",
  lossAndNames: "{{loss}}: {{names}}",
  alreadyCutOff: "Already cut off from {{rest}}, by links that are down",
  onlyUnconfirmed: "Connected only over unconfirmed links",
  weakPointsUnsureText:
    "Devices and links whose failure alone splits the network. Unconfirmed links count as working, so there may be more.",
  weakPoints: "Single points of failure",
  weakPointsText: "Devices and links whose failure alone splits the network.",
  noWeakPoints: "There are none",
};

export default en;

declare module "i18next" {
  interface ResourceNamespaceMap {
    topology: typeof en;
  }
}
