import type { Chinese } from "../../lib/i18n.ts";
import type en from "./time.en.ts";

export default {
  range: "时间范围",
  rangeIs: "时间范围：{{range}}",
  last: "最近{{duration}}",
  duration: "其他时长",
  show: "显示",
  from: "开始",
  to: "结束",
  apply: "应用",
  badDuration: "请输入数字和单位：s、m、h、d、w 或 y。",
  badSpan: "开始时间必须早于结束时间。",
  undoZoom: "撤销缩放",
  widen: "扩大时间范围",
  refreshNow: "立即刷新",
  interval: "刷新间隔",
  off: "关闭",
  updated: "更新于 {{time}}",
  saveDefault: "保存为看板的默认设置",
  filterIs: "{{name}}：{{value}}",
  fixed: "已由此链接固定",
  moreOptions: "还有更多选项未列出",
  optionsFailed: "无法读取选项。",
  linkRange: "新链接显示此时间范围：{{range}}。访客可以放大查看，但不能超出此范围。",
  linkFixed: "访客无法更改：{{filters}}。",
  linkFree: "访客可以任意选择：{{filters}}。",
} satisfies Chinese<typeof en>;
