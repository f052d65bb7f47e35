/** What a module gives the code worker: a handler for each path `/<action>/<name>`. */
export type CodeActions = Record<
  string,
  (call: { request: Request; name: string | undefined; loader: WorkerLoader }) => Promise<Response>
>;

/** Makes the worker that handles guest code. It speaks HTTP, so that the local host can queue and stop its jobs. */
export function defineCodeWorker(modules: CodeActions[]): ExportedHandler<{ LOADER: WorkerLoader }> {
  const actions = new Map(modules.flatMap((each) => Object.entries(each)));
  return {
    fetch(request, { LOADER }) {
      const [, action = "", name] = new URL(request.url).pathname.split("/");
      return actions.get(action)?.({ request, name, loader: LOADER }) ?? new Response(null, { status: 404 });
    },
  };
}
