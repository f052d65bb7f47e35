// The words that say little about what a note is about, in English and Chinese. English ones match in any inflection.

const words = (text: string): string[] => text.trim().split(/\s+/);

/** Each line is one meaning, so that a Chinese note meets an English path. */
const meanings = (text: string): string[][] => text.trim().split("\n").map(words);

/** They count for nothing. */
export const STOP_WORDS = words(`
  a about above after again against all already also am an and another any anyone anything are around as at back be
  because been before being below between both but by can cannot could did do does doing done don dont down during each
  either else etc even ever every everyone everything few first for from further had has have he her here him his how if
  in inside instead into is isn it its just last later least less ll many may me might more most much must my never next
  no nobody none nor not nothing now of off ok okay on once one only onto or other our out over own per please re same
  shall she should since so some someone something soon still such than thank that the their them then there these they
  this those though three through to too two under unless until up upon us ve very via was we were what when where
  whether which while who whole whose why will with within without won would yes yet you your always
  able allow ask asked avoid bad begin best better big call check come confirm find found follow get give given go going
  good got hello help hi keep kept know leave let like list look made make mean need new old possible put read really
  remember require right run said say see seen send sent set show small sure take tell thing think try turn use used
  want way well work wrong
  agent answer api app approval approve arg body case com content current data default description detail display
  example false field format general guide http https id important info information item json key kind message method
  name net note null number object org param patch path people person plan policy post procedure process propose
  question reason record reminder reply request result rule spec standard step system task team test text title tool
  true type url value www
  day hour minute month morning night time today tomorrow tonight week year yesterday
  的 了 是 在 和 与 或 把 被 请 都 也 就 这 那 我 你 吗 呢 吧 给 将 个
  一下 一个 一些 任何 所有 全部 每次 什么 怎么 如何 为什么 可以 可能 需要 应该 必须 务必 不要 不得 不能 不可 不许 不准
  禁止 严禁 切勿 允许 只能 如果 因为 所以 但是 然后 并且 以及 而且 已经 现在 目前 之前 之后 以前 以后 时候 时间 期间
  今天 明天 昨天 我们 你们 他们 大家 自己 没有 其他 相关 进行 使用 操作 执行 处理 查看 检查 确认 通知 联系 告诉 帮我
  帮忙 设置 设为 改为 改成 注意 规则 规定 规范 流程 笔记 说明 记录 信息 内容 数据 系统 团队 名称 描述 审批 批准
`);

/** They name any write at all. */
export const ANY_CHANGE = words(
  "change edit modify touch update write written 修改 变更 更改 改动 更新 编辑 封网 封版",
);

/** What is done. One counts only along with what it is done to. */
export const ACTIONS = meanings(`
  delete deletion remove removal drop destroy erase purge 删除 删掉 移除 清除 销毁
  create creation add 创建 新建 新增 添加
  close 关闭 关掉
  reopen 重新打开
  merge 合并
  push commit 推送 提交
  restart reboot reload 重启
  scale replica 扩容 缩容 副本
  offline shutdown shut disable stop decommission 下线 离线 停用 禁用 停止 关机 停机
  enable start online 启用 启动 上线
  silence mute 静默 屏蔽
  rename 重命名 改名
  move migrate 移动 迁移
  upgrade 升级
  assign assignee 分配 指派
  archive 归档
  drain cordon 驱逐
  undo revert rollback 撤销 回滚
  replace overwrite import sync 替换 覆盖 导入 同步
`);

/** Kinds of thing, and other words that much of a team's work has. However many match, they count as one. */
export const COMMON_WORDS = meanings(`
  device 设备
  host server machine 主机 服务器 机器
  switch 交换机
  router 路由器
  firewall 防火墙
  interface port 接口 端口
  network 网络
  address ip prefix 地址 网段
  vlan
  site 站点 机房
  rack 机柜
  service 服务
  database db 数据库
  table 表格 数据表
  row column
  issue ticket incident 工单 问题
  pull pr 合并请求
  repo repository 仓库
  branch 分支
  file 文件
  label tag 标签
  milestone 里程碑
  comment 评论 备注
  alert alertname 告警
  cluster 集群
  node 节点
  pod container 容器
  deployment deploy 部署
  namespace 命名空间
  config configuration setting 配置
  user member account 用户 成员 账号
  admin owner 管理员 负责人
  status state 状态
  active open
  role group 角色
  version 版本
  log 日志
  error fail failure 错误 故障
  window maintenance 窗口 维护
  weekend monday tuesday wednesday thursday friday saturday sunday 周末 周一 周二 周三 周四 周五 周六 周日 星期
`);

/** What makes a note a rule, and not only a fact. It is tested on lower case. */
export const RULE =
  /\b(never|always|must|do not|don['’]?t|not be|cannot|can['’]t|may not|should(n['’]t)?|only|no one|nobody|needs?|requires?|required|forbid(den)?|prohibited|not allowed|off.limits|frozen|freeze|avoid|before|unless|without|rules?|policy|first|at (most|least)|rather than|instead of|hands off|read.only|moratorium)\b|(^|[.,:;\n] *)no(thing)?\b|不[要得能可许准允做]|[禁勿别]|必须|务必|只[能有允读]|封[网版]|暂停|需|应[该当]|先|冻结|规[则定]/;

/** An example, a reference, a link or an email address, and so not what the note is about. It is tested on lower case. */
export const ASIDE =
  /(\b(such as|like|e\.g\.|for example|see|ticket|number|incident|ask|contact)|例如|比如|参见|详见|工单号?)[\s:,("“]{0,4}(?=[!-~]{0,60}\d)[!-~]+|https?:[!-~]+|@[!-~]+|\([a-z]+-\d{3,}\)/g;
