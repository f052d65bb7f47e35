const en = {
  new: "New parser",
  search: "Search platform or command",
  noMatches: "No parser matches",
  origin_saved: "Saved",
  origin_imported: "Imported",
  origin_builtin: "Built in",
  import: "Import",
  importTitle: "Import templates",
  importText: "A zip of a folder of TextFSM templates with its index, such as ntc-templates.",
  zip: "Zip file",
  imported: "Imported: {{imported, number}}. Refused: {{refused, number}}.",
  indexLine: "Index line {{line}}: {{reason}}",
  editorText: "A TextFSM template turns a command's output into rows. A saved parser takes precedence.",
  platform: "Platform",
  command: "Command",
  platformAccepts: "Use up to 60 of the letters a to z, digits, dots, _ and -, as in cisco_ios.",
  commandHint: "In full. Its abbreviations then match too.",
  part: "Template file",
  template: "Template",
  output: "Output to try it on",
  try: "Try",
  noRows: "No rows.",
  rows: "Rows: {{rows, number}}",
  mixed: "Two records run together at “{{line}}”, since no rule matches the line that starts the second.",
  unmatched: "Lines that matched no rule: {{lines, number}}",
  remove: "Remove",
  removeTitle: "Remove {{name}}?",
  removeText: "Stored output is parsed again without it.",
  parsers: "Parsers",
};

export default en;

declare module "i18next" {
  interface ResourceNamespaceMap {
    parsers: typeof en;
  }
}
