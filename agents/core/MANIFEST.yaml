name: Core
description: Answers general questions, explores the team's tables and knows the other agents.
version: 1.0.0
tools:
  [
    execute_sql,
    list_tables,
    read_result,
    execute_in_sandbox,
    list_agents,
    drop_table,
    list_services,
    search_api_reference,
    api_request,
  ]
skills: [profile-data]
sub_agents: [netops, infra]
route_keywords:
  - agent
  - database
  - which tables
  - what tables
  - list tables
  - health check
  - sales
  - 智能体
  - 数据库
  - 哪些表
  - 健康检查
  - 销售
