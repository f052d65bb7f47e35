import type { Chinese } from "../../lib/i18n.ts";
import type en from "./integrations.en.ts";

export default {
  add: "添加服务",
  connect: "连接 {{title}}",
  connectText: "随后 Signalbox 会检查它是否响应、是否接受凭据。",
  other: "其他 API",
  about_other: "任意 HTTP API，有无 OpenAPI 均可",
  about_prometheus: "指标及其标签",
  about_alertmanager: "告警与静默",
  about_kubernetes: "工作负载、事件和日志",
  about_netbox: "设备、站点和地址",
  about_gitea: "仓库、议题和文件",
  about_github: "仓库、议题和文件。未在真实服务上试过",
  untried_github: "此集成只在模拟服务上测试过，未在真实服务上试过。",
  about_influxdb: "时间序列",
  about_postgres: "只读 SQL",
  about_mysql: "只读 SQL，也支持 MariaDB",
  credential_prometheus: "除非其 Web 配置或前置代理要求凭据，否则 Prometheus 无需认证。",
  credential_alertmanager: "除非其 Web 配置或前置代理要求凭据，否则 Alertmanager 无需认证。",
  credential_kubernetes:
    "服务账号的令牌。如集群允许，kubectl create token NAME --duration=2160h 可生成有效期 90 天的令牌。",
  credential_netbox: "在 NetBox 中打开用户菜单，再选择“API 令牌”。",
  credential_gitea: "在 Gitea 中依次打开“设置”“应用”，然后生成令牌。",
  credential_github: "在 GitHub 上依次打开 Settings、Developer settings、Personal access tokens。",
  credential_influxdb: "版本 1 使用 CREATE USER 创建的用户。版本 2 使用 Load Data、API Tokens 中的令牌。",
  credential_postgres: "请创建只有 LOGIN 和 SELECT 权限的角色。超级用户会被拒绝。",
  credential_mysql: "请创建只有 SELECT 权限的用户。拥有 SUPER 或 FILE 权限的用户会被拒绝。",
  address_kubernetes: "即 kubectl cluster-info 显示的地址。使用自有 CA 的集群需要带 --ca 运行的连接器。",
  address_github: "GitHub Enterprise Server 请使用 https://HOST/api/v3。",
  address_database: "不要包含密码。除非加上 ?sslmode=disable，否则必须使用 TLS。",
  databaseAccepts: "请写成 {{example}} 的形式，且不含密码。",
} satisfies Chinese<typeof en>;
