name: Viz
description: Puts charts, tables and notes on the thread's board, and keeps them tied to live data.
version: 1.0.0
tools:
  - read_yaml_path
  - edit_yaml_path
  - create_widget
  - list_widgets
  - remove_widget
  - connect_widgets
  - validate_board
  - list_boards
  - emit_client_action
  - execute_sql
  - list_tables
  - read_result
  - execute_in_sandbox
  - list_services
  - search_api_reference
  - api_request
  - read_file
  - read_url
  - web_search
  - search_knowledge
  - read_document
skills: [create-widget]
briefings: [board, tables, widgets]
sub_agents: [widget_recommender_agent]
# A request for a chart also names its subject. The phrases add weight, so that it does not go to that subject's agent.
route_keywords:
  - chart
  - a chart
  - bar chart
  - line chart
  - pie chart
  - plot
  - heatmap
  - dashboard
  - a dashboard
  - board
  - the board
  - widget
  - a widget
  - visualize
  - visualise
  - 图表
  - 柱状图
  - 状图
  - 折线图
  - 饼图
  - 散点图
  - 热力图
  - 面积图
  - 看板
  - 仪表盘
  - 组件
  - 可视化
