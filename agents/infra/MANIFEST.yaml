name: Infra
description: Reads and changes registered services, and compares them with the team's tables.
version: 1.0.0
tools:
  - list_services
  - search_api_reference
  - api_request
  - propose_plan
  - undo_plan
  - undo_change
  - execute_sql
  - list_tables
  - compare_results
  - read_result
  - show_chart
  - search_knowledge
  - read_document
route_keywords:
  - netbox
  - gitea
  - influxdb
  - prometheus
  - promql
  - alertmanager
  - kubernetes
  - k8s
  - inventory api
  - sample-inventory
  - compare
  - compare the database
  - reconcile
  - out of sync
  - 对比
  - 比对
  - 对比数据库
  - 差异
