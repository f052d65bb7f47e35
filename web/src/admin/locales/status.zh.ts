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
  ok_model: "模型可以响应，并能调用工具。",
  ok_credits: "团队使用自有的模型密钥，无需积分。",
  ok_database: "Postgres 响应正常，且已保存迄今所有审计事件。",
  ok_sandbox: "SQL 和代码均可运行。",
  ok_services: "尚未注册任何服务。",
  ok_manifests: "智能体和技能引用的内容均存在。",
  service_ok: "{{service}} 响应正常。",
  service_failing: "{{service}} 无法访问、出现故障或拒绝了凭据。",
  balance: "剩余积分：{{balance, number}}。",
  fault_warning: "此项需要留意。",
  fault_failing: "此项无法正常工作。",
  state_ok: "正常",
  state_warning: "警告",
  state_failing: "故障",
} satisfies Chinese<typeof en>;
