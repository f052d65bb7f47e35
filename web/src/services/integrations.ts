import {
  BellRing,
  ChartLine,
  Container,
  Database,
  Gauge,
  GitBranch,
  GitPullRequest,
  type LucideIcon,
  Network,
} from "lucide-react";
import type { AuthType, Preset } from "../../../src/modules/services/contract/services.ts";

/** What the form for one system asks. */
export interface IntegrationForm {
  title: string;
  icon: LucideIcon;
  /** An address such as it usually has. */
  example: string;
  /** The example is the real address for most people, and needs no connector. */
  isHosted?: boolean;
  /** One secret, whose scheme the server knows, or the ways to sign in that an admin chooses from. */
  credential: "token" | "password" | AuthType[];
  /** Agents have nothing to change there, so the form does not offer it. */
  onlyReads?: boolean;
}

/** In the order of their cards. */
export const INTEGRATIONS: Record<Preset, IntegrationForm> = {
  prometheus: {
    title: "Prometheus",
    icon: ChartLine,
    example: "https://prometheus.example.com",
    credential: ["none", "basic", "bearer"],
    onlyReads: true,
  },
  alertmanager: {
    title: "Alertmanager",
    icon: BellRing,
    example: "https://alertmanager.example.com",
    credential: ["none", "basic", "bearer"],
  },
  kubernetes: {
    title: "Kubernetes",
    icon: Container,
    example: "https://cluster.example.com:6443",
    credential: "token",
  },
  netbox: { title: "NetBox", icon: Network, example: "https://netbox.example.com", credential: "token" },
  gitea: { title: "Gitea", icon: GitBranch, example: "https://git.example.com", credential: "token" },
  github: {
    title: "GitHub",
    icon: GitPullRequest,
    example: "https://api.github.com",
    isHosted: true,
    credential: "token",
  },
  influxdb: {
    title: "InfluxDB",
    icon: Gauge,
    example: "https://influx.example.com:8086",
    credential: ["basic", "token", "none"],
  },
  postgres: {
    title: "PostgreSQL",
    icon: Database,
    example: "postgres://reader@db.example.com:5432/shop",
    credential: "password",
    onlyReads: true,
  },
  mysql: {
    title: "MySQL",
    icon: Database,
    example: "mysql://reader@db.example.com:3306/shop",
    credential: "password",
    onlyReads: true,
  },
};

const isPreset = (name: string): name is Preset => Object.hasOwn(INTEGRATIONS, name);

export const PRESETS: Preset[] = Object.keys(INTEGRATIONS).filter(isPreset);

export const presetNamed = (name: string | null | undefined): Preset | undefined =>
  name && isPreset(name) ? name : undefined;

export const isDatabase = (preset: Preset | null | undefined): boolean =>
  preset === "postgres" || preset === "mysql";
