import type { Chinese } from "../../lib/i18n.ts";
import type en from "./status.en.ts";

export default {
  status: "运行状态",
  statusText: "智能体依赖的各个部分对本团队是否正常。",
  checkAgain: "重新检查",
  part_model: "模型",
  part_credits: "积分",
  part_database: "数据库",
  part_sandbox: "沙箱",
  part_services: "服务",
  part_manifests: "智能体和技能",
  state_ok: "正常",
  state_warning: "警告",
  state_failing: "故障",
} satisfies Chinese<typeof en>;
