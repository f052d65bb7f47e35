const en = {
  topology: "Topology",
  none: "No links are known yet",
  noneText: "Import the devices' LLDP or CDP neighbours, and the map appears here.",
  sample: "This is the made-up sample lab. It gives way once you import devices of your own.",
  map: "Map",
  mapText: "The cables as LLDP and CDP last reported them.",
  tooLarge: "There are too many links to draw. Ask the Topology agent for one part.",
  failed: "If this device fails",
  from: "From",
  to: "To",
  paths: "Shortest paths",
  notConnected: "They are not connected",
  cutOff_one: "1 device cut off",
  cutOff_other: "{{count, number}} devices cut off",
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
