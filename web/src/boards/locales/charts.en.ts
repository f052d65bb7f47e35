const en = {
  problem_missing_column: "A column is missing.",
  problem_not_numbers: "A column does not hold numbers.",
  problem_same_point: "Several rows fall on one point.",
  problem_several_rows: "There are several rows for one figure.",
  problem_negative_slice: "A pie cannot show a negative slice.",
  problem_cut_rows: "There are too many rows to draw them all.",
  mend_missing_column: "The data has no column “{{column}}”. It has: {{columns}}.",
  mend_not_numbers: "“{{column}}” has “{{value}}”.",
  mend_same_point:
    "{{rows, number}} rows have {{point}}. Set aggregate to sum, avg, min, max, count, first or last.",
  mend_several_rows:
    "Set aggregate to sum, avg, min, max, count, first or last, to join the {{rows, number}}.",
  mend_negative_slice: "“{{point}}” is {{value}}. Use a bar chart, or leave it out in the query.",
  mend_cut_rows: "Only {{rows, number}} were read. Group or narrow them in the query, or take a longer step.",
  orSeries: "Or draw them apart, with series: {{choices}}.",
  joined_sum: "Sum of {{rows}}",
  joined_avg: "Average of {{rows}}",
  joined_min: "Lowest of {{rows}}",
  joined_max: "Highest of {{rows}}",
  joined_count: "Count of {{rows}}",
  joined_first: "First of {{rows}}",
  joined_last: "Last of {{rows}}",
  rows_one: "{{count, number}} row",
  rows_other: "{{count, number}} rows",
  upTo: "up to {{rows}}",
  notShown: "{{hidden, number}} of {{all, number}} series are not shown",
  noTime: "Not shown: {{rows}} with no time",
  noNumbers: "The rows have no numbers to draw",
  pastWhole: "Stacked past 100%",
  total: "Total",
  more: "and {{more, number}} more",
  plotKeys:
    "Values over time. The arrow keys read them. With Shift they select a range, and Enter zooms to it.",
  resetZoom: "Reset zoom",
  level_warning: "Warning",
  level_critical: "Critical",
};

export default en;

declare module "i18next" {
  interface ResourceNamespaceMap {
    charts: typeof en;
  }
}
