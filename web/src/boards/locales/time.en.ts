const en = {
  range: "Time range",
  rangeIs: "Time range: {{range}}",
  last: "Last {{duration}}",
  duration: "Another duration",
  show: "Show",
  from: "From",
  to: "To",
  apply: "Apply",
  badDuration: "Write a number and a unit: s, m, h, d, w or y.",
  badSpan: "The start must be before the end.",
  undoZoom: "Undo zoom",
  widen: "Widen the time range",
  refreshNow: "Refresh now",
  interval: "Refresh interval",
  off: "Off",
  updated: "Updated {{time}}",
  saveDefault: "Save as the board's default",
  filterIs: "{{name}}: {{value}}",
  fixed: "Fixed by this link",
  moreOptions: "There are more, which are not listed",
  optionsFailed: "The options could not be read.",
  linkRange: "A new link shows this time range: {{range}}. Visitors can zoom in, but not out.",
  linkFixed: "Visitors cannot change: {{filters}}.",
  linkFree: "Visitors can choose any value of: {{filters}}.",
};

export default en;

declare module "i18next" {
  interface ResourceNamespaceMap {
    time: typeof en;
  }
}
