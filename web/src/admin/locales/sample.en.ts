const en = {
  idea_tables: "Explore the data",
  idea_devices: "List the devices",
  idea_links: "Trace the links",
  idea_sales: "Compare sales",
  question_tables: "What tables do we have?",
  question_devices: "Which devices are at each site?",
  question_links: "Which devices are linked to R1?",
  question_sales: "Which region had the highest sales?",
  noTables:
    "This team has no tables yet. The sample lab has a small network and sales data to try things on.",
  noTablesAskAdmin: "This team has no tables yet. An admin can load the sample lab.",
  plan: "Five changes, one review",
  planText:
    "A made-up inventory has drifted from the network. Review the plan that mends it, apply it, and undo it. No model needed.",
  planStart: "Review the plan",
  tour: "Or start with one change",
  tourText: "Read the inventory, approve a one-field diff, then undo it.",
  tourStart: "Read the inventory",
  tourWrite: "Next: correct R3's site",
  tourWriteText:
    "netops.devices has R3 at branch, and this API starts with it at hq. You see the diff before anything is sent.",
  tourPropose: "Propose the change",
  tourUnlock: "Unlock writes and propose",
};

export default en;

declare module "i18next" {
  interface ResourceNamespaceMap {
    sample: typeof en;
  }
}
