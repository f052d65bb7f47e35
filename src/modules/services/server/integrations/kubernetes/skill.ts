export const skill = {
  tools: ["propose_plan"],
  description:
    "Read and change a Kubernetes cluster: pods, deployments, events and logs, and why a workload is not ready",
  instructions: `Use api_request. Core kinds (pods, services, events, nodes, configmaps) are under /api/v1, and others under /apis/GROUP/VERSION, such as /apis/apps/v1 for deployments. Add /namespaces/NS before the kind for one namespace. GET /apis lists the groups, and /apis/GROUP/VERSION their kinds.

A list comes as kubectl get shows it. The result_id has each whole object too, in columns such as spec.nodeName, with deeper values as JSON. Filter with the params labelSelector (app=web) and fieldSelector (status.phase!=Running). Add /NAME for one whole object.

To learn why a deployment is not ready:
1. GET /apis/apps/v1/namespaces/NS/deployments/NAME, for status.conditions and spec.selector. If you lack the namespace, list /apis/apps/v1/deployments.
2. List /api/v1/namespaces/NS/pods with that labelSelector. With no pods, read the events of its ReplicaSet.
3. List /api/v1/namespaces/NS/events with fieldSelector involvedObject.name=POD. The newest come first.
4. GET /api/v1/namespaces/NS/pods/POD/log. It gives the last 200 lines. Its params are container, previous=true (the run that crashed), tailLines, and sinceTime (now-30m). To search a whole log, pass page_size -1, then grep it with read_result.
Name the cause that you found, and quote the line that shows it.

To change an object, PATCH only the fields that change, such as {"spec": {"replicas": 3}}. Containers and env merge by name, and null removes a field. A list as the body is a JSON Patch. In a custom resource, a list in the body replaces the whole list.

A namespace that does not exist gives an empty list, not an error. Secrets' values are hidden. watch, follow, exec, attach, portforward and proxy are refused.`,
};
