import { z } from "zod";
import { implement } from "../../../../core/http/route.ts";
import { readBytes } from "../../../../core/platform/bytes.ts";
import { outbound } from "../../../../core/platform/outbound.ts";
import { onePage } from "../../../../shared/common.ts";
import { ApiError, invalidField, parseOrRefuse } from "../../../../shared/errors.ts";
import { KB } from "../../../../shared/limits.ts";
import { CODE_LIMITS } from "../../contract/limits.ts";
import { PYPI, PYTHON_ROUTES, Requirements, Sha256 } from "../../contract/python.ts";
import { openIndex } from "../../shared/package-index.ts";
import { type Addition, addPackages } from "./install.ts";
import { publicFields, readEnvironment, removePackage } from "./store.ts";

/** Room for a form's own text, beside its files. */
const FORM_BYTES = 128 * KB;

const WheelForm = z.object({
  wheel: z.array(z.file()).max(CODE_LIMITS.pythonPackages),
  requirement: Requirements,
  sha256: z.array(Sha256).max(CODE_LIMITS.pythonPackages),
});

async function readUpload(request: Request, filename: string | undefined): Promise<Addition> {
  const bytes = await readBytes(request, CODE_LIMITS.pythonWheelBytes + FORM_BYTES);
  if (filename) return { requirements: [], wheels: [{ name: filename, bytes }], hashes: [] };
  const form = await new Response(bytes, { headers: request.headers }).formData().catch(() => undefined);
  if (!form) throw invalidField("filename", "give the wheel's file name, or send a multipart form.");
  const fields = Object.fromEntries(Object.keys(WheelForm.shape).map((name) => [name, form.getAll(name)]));
  const { wheel, requirement, sha256 } = parseOrRefuse(WheelForm, fields);
  if (wheel.length + requirement.length === 0)
    throw new ApiError("invalid_request", "The form has no file in a field named wheel.");
  const wheels = await Promise.all(
    (wheel as File[]).map(async (file) => ({ name: file.name, bytes: await file.bytes() })),
  );
  return { requirements: requirement, wheels, hashes: sha256 };
}

export const pythonRoutes = implement(PYTHON_ROUTES, {
  listPythonPackages: async ({ workspace }) =>
    onePage((await readEnvironment(workspace.db)).packages.map(publicFields)),

  addPythonPackages({ workspace, env, body }) {
    // Only the operator can name the index, so it may be a private mirror.
    const index = openIndex(env.SIGNALBOX_PYTHON_INDEX_URL ?? PYPI, outbound(env, { privateNetwork: true }));
    return addPackages(workspace, {
      requirements: body.requirements,
      wheels: [],
      hashes: body.sha256,
      index,
    });
  },

  async uploadPythonWheels({ workspace, request, query }) {
    const upload = await readUpload(request, query.filename);
    return addPackages(workspace, { ...upload, hashes: upload.hashes.concat(query.sha256 ?? []) });
  },

  removePythonPackage: ({ workspace, params }) => removePackage(workspace, params.python_package),
});
