name: Audit
description: Writes and runs health checks on the network's data, and reports with evidence.
version: 1.0.0
tools:
  - list_health_profiles
  - run_health_profile
  - save_health_profile
  - delete_health_profile
  - list_tables
  - execute_sql
  - read_result
  - list_services
  - search_api_reference
  - api_request
  - search_knowledge
  - read_document
# These requests also name interfaces and protocols. The phrases add weight, so that they do not go to NetOps.
route_keywords:
  - audit the
  - audit the network
  - network audit
  - network health
  - network health check
  - health profile
  - a health profile
  - health report
  - compliance
  - inventory gaps
  - 巡检
  - 网络巡检
  - 巡检报告
  - 网络健康
  - 网络健康检查
  - 合规
