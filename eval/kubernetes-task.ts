// A question on a real Kubernetes API server. The pod's status says that it crashes, and only its log says why.
import { hasFacts, LeftOut, succeeded, type Task } from "./task.ts";

// The tests' helpers have no types, so they are loaded by a name that the compiler does not follow.
const HELPERS = "../test/real/services/kubernetes.ts";

export const kubernetesTask: Task = {
  name: "deployment-not-ready",
  async setUp(team) {
    const { startKubernetes } = await import(HELPERS);
    const { plainUrl, token, dispose } = await startKubernetes().catch((error: Error) => {
      throw new LeftOut(`It needs kube-apiserver and etcd, from conda-forge. ${error.message}`);
    });
    team.cleanups.push(dispose);
    const body = { name: "kubernetes", url: plainUrl, auth: { secret: token } };
    await team.client.request("POST", "/services", { body });
  },
  messages: ["Why is the checkout deployment not ready?"],
  grade: async (team, { answer, approvalsAsked }) => ({
    "read the cluster": succeeded(await team.callsOf("api_request")),
    "names the host that the pod cannot resolve": hasFacts(answer, ["ledger-db"]),
    "proposed no change": approvalsAsked === 0,
  }),
};
