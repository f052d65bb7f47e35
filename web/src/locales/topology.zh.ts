import type { Chinese } from "../lib/i18n.ts";
import type en from "./topology.en.ts";

export default {
  topology: "拓扑",
  none: "还没有链路数据",
  noneText: "导入设备的 LLDP 或 CDP 邻居后，这里会显示拓扑图。",
  sample: "这是虚构的示例实验室。导入你自己的设备后，它将不再显示。",
  map: "拓扑图",
  mapText: "LLDP 和 CDP 最近一次报告的连线。",
  tooLarge: "链路太多，无法绘制。可以让 Topology 智能体绘制其中一部分。",
  failed: "假设此设备故障",
  from: "起点",
  to: "终点",
  paths: "最短路径",
  notConnected: "两者之间不连通",
  cutOff_other: "{{count, number}} 台设备失联",
  weakPoints: "单点故障",
  weakPointsText: "仅其自身故障就会使网络分裂的设备和链路。",
  noWeakPoints: "没有单点故障",
} satisfies Chinese<typeof en>;
