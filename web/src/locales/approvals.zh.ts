import type { Chinese } from "../lib/i18n.ts";
import type en from "./approvals.en.ts";

export default {
  title: "需要审批",
  approve: "批准",
  approveAll: "全部批准（{{total}}）",
  edit: "修改",
  approveEdited: "修改并批准",
  reject: "拒绝",
  change: "更改",
  arguments: "参数",
  notAnObject: "参数必须是 JSON 对象。",
  reason: "原因",
  reasonHint: "选填，智能体会看到此内容。",
  decided_approve: "已批准",
  decided_edit: "已修改并批准",
  decided_reject: "已拒绝",
  effect_read: "读取",
  effect_write: "修改数据",
  effect_external: "外部服务",
  mode: "审批模式",
  mode_all: "每次调用都询问",
  mode_writes: "修改前询问",
  mode_auto: "自动批准",
  modeText_all: "所有工具调用都需你批准，包括读取。",
  modeText_writes: "读取自动执行，有风险的修改需你批准。",
  modeText_auto: "工具直接执行，删除数据表也不再询问。",
} satisfies Chinese<typeof en>;
