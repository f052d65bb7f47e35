import type { AuthType, Preset } from "../contract/services.ts";
import { underBase } from "./address.ts";
import type { ServiceRow } from "./postgres-schema.ts";

/**
 * A preset for a known product. Its paths are relative to where the product is mounted, which need not be the origin.
 */
interface Product {
  /** Matches a service's name, or its description's title. */
  recognisedBy: RegExp;
  authFor(secret: string): AuthType;
  specPath: string;
  /** Needs a valid credential, where the product has any. */
  statusPath: string;
  /** Where a POST only reads. */
  readPaths: string[];
  /** Where a POST only reads if the token cannot write. */
  queryPaths?: string[];
  /** It takes POSTed parameters as a form. */
  postsForms?: boolean;
  /** It honours `If-Match` with the tags that it gives. */
  checksEtags?: boolean;
}

export const PRODUCTS: Record<Preset, Product> = {
  netbox: {
    recognisedBy: /netbox/i,
    authFor: (secret) => (secret.startsWith("nbt_") ? "bearer" : "token"),
    specPath: "/api/schema/?format=json",
    statusPath: "/api/status/",
    readPaths: ["/graphql"],
    checksEtags: true,
  },
  gitea: {
    recognisedBy: /gitea|forgejo/i,
    authFor: () => "token",
    specPath: "/swagger.v1.json",
    statusPath: "/api/v1/version",
    readPaths: ["/api/v1/markdown", "/api/v1/markdown/raw", "/api/v1/markup"],
  },
  influxdb: {
    recognisedBy: /influx/i,
    authFor: () => "token",
    specPath: "/api/v2/swagger.json",
    statusPath: "/api/v2/buckets?limit=1",
    readPaths: ["/api/v2/query/analyze", "/api/v2/query/ast"],
    // A Flux query can write.
    queryPaths: ["/api/v2/query"],
  },
  prometheus: {
    recognisedBy: /^prometheus/i,
    authFor: (secret) => (secret.includes(":") ? "basic" : "bearer"),
    specPath: "/api/v1/openapi.yaml",
    statusPath: "/api/v1/status/buildinfo",
    readPaths: [
      "query",
      "query_range",
      "query_exemplars",
      "format_query",
      "parse_query",
      "series",
      "labels",
    ].map((name) => `/api/v1/${name}`),
    postsForms: true,
  },
};

export const recognise = (text: string): Preset | undefined =>
  (Object.keys(PRODUCTS) as Preset[]).find((preset) => PRODUCTS[preset].recognisedBy.test(text));

export const productOf = ({ preset }: Pick<ServiceRow, "preset">): Product | undefined =>
  preset ? PRODUCTS[preset] : undefined;

/** Where a product is mounted: its registered URL, less any `/api` or `/api/v1`. */
export const mountOf = (serviceUrl: string): string => serviceUrl.replace(/(?<!\/)\/api(\/v\d+)?$/, "");

export function isReadPath(service: ServiceRow, { pathname }: URL): boolean {
  const product = productOf(service);
  const known = [
    ...(product?.readPaths ?? []),
    ...((service.token_cannot_write && product?.queryPaths) || []),
  ];
  const paths = [
    ...known.map((path) => new URL(mountOf(service.url) + path).pathname),
    ...service.read_paths.map((path) => underBase(service.url, path)),
  ];
  return paths.some((path) => path.replace(/\/$/, "") === pathname.replace(/\/$/, ""));
}
