name: Topology
description: Finds neighbours, paths, single points of failure and what an outage cuts off, and draws them.
version: 1.0.0
tools:
  - find_neighbors
  - find_paths
  - find_single_points_of_failure
  - simulate_failure
  - create_widget
  - execute_sql
  - read_result
# These questions also name devices and links. The phrases add weight, so that they do not go to NetOps.
route_keywords:
  - topology
  - the topology
  - network topology
  - neighbor
  - neighbour
  - neighbors of
  - neighbours of
  - path
  - path between
  - paths between
  - path from
  - single point
  - single point of failure
  - single points of failure
  - cut off
  - fails
  - goes down
  - blast radius
  - 拓扑
  - 网络拓扑
  - 邻居
  - 的邻居
  - 路径
  - 之间的路径
  - 单点故障
  - 故障影响
  - 宕机
  - 断开
