import type { Chinese } from "../../lib/i18n.ts";
import type en from "./sample.en.ts";

export default {
  idea_tables: "浏览数据",
  idea_devices: "列出设备",
  idea_links: "查看链路",
  idea_sales: "对比销售额",
  question_tables: "我们有哪些表？",
  question_devices: "每个站点有哪些设备？",
  question_links: "哪些设备与 R1 相连？",
  question_sales: "哪个地区的销售额最高？",
  noTables: "团队还没有数据表。示例实验室提供小型网络和销售数据，可供试用。",
  noTablesAskAdmin: "团队还没有数据表。管理员可以加载示例实验室。",
  plan: "五项变更，一次审批",
  planText: "虚构的资产清单与实际网络不符。审阅修正它的计划，执行，然后撤销。无需模型。",
  planStart: "审阅计划",
  tour: "或从一项变更开始",
  tourText: "读取资产清单，批准一个字段的差异，然后撤销。",
  tourStart: "读取资产清单",
  tourWrite: "下一步：更正 R3 的站点",
  tourWriteText: "netops.devices 中 R3 位于 branch，而此 API 中起初是 hq。发送前你会先看到差异。",
  tourPropose: "提交变更",
  tourUnlock: "解锁写入并提交",
} satisfies Chinese<typeof en>;
