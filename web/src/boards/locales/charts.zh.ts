import type { Chinese } from "../../lib/i18n.ts";
import type en from "./charts.en.ts";

export default {
  problem_missing_column: "缺少一列。",
  problem_not_numbers: "有一列不是数字。",
  problem_same_point: "多行数据落在同一个点上。",
  problem_several_rows: "一个指标对应了多行数据。",
  problem_negative_slice: "饼图无法显示负值。",
  problem_cut_rows: "行数太多，无法全部绘制。",
  mend_missing_column: "数据中没有“{{column}}”列。现有的列：{{columns}}。",
  mend_not_numbers: "“{{column}}”中有“{{value}}”。",
  mend_same_point:
    "有 {{rows, number}} 行都是 {{point}}。请将聚合方式（aggregate）设为 sum、avg、min、max、count、first 或 last。",
  mend_several_rows:
    "请将聚合方式（aggregate）设为 sum、avg、min、max、count、first 或 last，以合并这 {{rows, number}} 行。",
  mend_negative_slice: "“{{point}}”为 {{value}}。请改用柱状图，或在查询中将其排除。",
  mend_cut_rows: "只读取了 {{rows, number}} 行。请在查询中分组或筛选，或者加大步长。",
  orSeries: "也可以按系列（series）分开绘制：{{choices}}。",
  joined_sum: "{{rows}}的总和",
  joined_avg: "{{rows}}的平均值",
  joined_min: "{{rows}}中的最小值",
  joined_max: "{{rows}}中的最大值",
  joined_count: "{{rows}}的计数",
  joined_first: "{{rows}}中的第一行",
  joined_last: "{{rows}}中的最后一行",
  rows_other: "{{count, number}} 行",
  upTo: "最多 {{rows}}",
  notShown: "共 {{all, number}} 个系列，{{hidden, number}} 个未显示",
  noTime: "{{rows}}没有时间，未显示",
  noNumbers: "这些行里没有可绘制的数值",
  pastWhole: "堆叠后超过 100%",
  total: "合计",
  more: "另有 {{more, number}} 个",
  plotKeys: "随时间变化的数值。用方向键逐个查看；按住 Shift 选择范围，再按 Enter 放大。",
  resetZoom: "重置缩放",
  level_warning: "警告",
  level_critical: "严重",
} satisfies Chinese<typeof en>;
