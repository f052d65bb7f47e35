import type { Chinese } from "../../lib/i18n.ts";
import type en from "./mcp.en.ts";

export default {
  remote: "远程服务器",
  remoteText: "智能体会在需要时加载 MCP 服务器的工具。",
  none: "还没有注册 MCP 服务器。",
  add: "添加服务器",
  addText: "服务器须支持 Streamable HTTP。在标记为只读之前，每个工具都需要审批。",
  register: "注册",
  name: "名称",
  address: "地址",
  description: "描述",
  nameAccepts: "只能使用英文字母、数字和 -，并以字母开头。",
  descriptionHint: "告诉智能体何时使用它。",
  token: "Bearer 令牌",
  refresh: "刷新",
  remove: "移除 {{name}}",
  removeText: "智能体将无法再使用其工具，令牌也会被删除。",
  tickReadOnly: "勾选只读的工具。其余工具每次都需要管理员审批。",
  claimsReadOnly: "自称只读",
  own: "在 MCP 客户端中使用 Signalbox",
  ownText: "把此地址提供给客户端，并用 API 密钥作为 Bearer 令牌。它的写入会在“审批”中等待。",
  ownAddress: "Signalbox 的 MCP 地址",
  event_mcp_server_changed: "MCP 服务器已更改",
} satisfies Chinese<typeof en>;
