name: Core
description: Answers general questions, explores the team's tables and knows the other agents.
version: 1.0.0
tools:
  - execute_sql
  - list_tables
  - read_result
  - show_chart
  - execute_in_sandbox
  - list_agents
  - drop_table
  - save_table
  - export_result
  - list_services
  - search_api_reference
  - api_request
  - read_file
  - read_url
  - web_search
  - search_knowledge
  - read_document
  - save_note
  - check_health
  - list_errors
skills: [import-data, profile-data, knowledge-upkeep, past-chats, write-skill, live-devices, more-tools]
reserve_skill: more-tools
sub_agents: [netops, infra, services, devops, viz, topology, audit, config, admin, command_learner]
route_keywords:
  - agent
  - database
  - which tables
  - what tables
  - list tables
  - health check
  - recent errors
  - sales
  - "search:"
  - remember
  - earlier chat
  - previous chat
  - old chat
  - my chats
  - 之前的对话
  - 以前的对话
  - 聊天记录
  - 记住
  - 知识库
  - 智能体
  - 数据库
  - 哪些表
  - 健康检查
  - 什么错误
  - 销售
