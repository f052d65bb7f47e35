import { type UseInfiniteQueryResult, useInfiniteQuery } from "@tanstack/react-query";
import { create } from "zustand";
import type { Connector } from "../../../src/modules/services/contract/connectors.ts";
import type { Service } from "../../../src/modules/services/contract/services.ts";
import { api } from "../lib/api.ts";
import { listQuery, refresh, refreshUnder, useList } from "../lib/queries.ts";

export const useServices = (): UseInfiniteQueryResult<Service[]> => useList("/services");

/** Someone who has just started a connector is watching for it. */
const CONNECTOR_CHECK_MS = 5000;

export const useConnectors = (): UseInfiniteQueryResult<Connector[]> =>
  useInfiniteQuery({ ...listQuery("/connectors"), refetchInterval: CONNECTOR_CHECK_MS });

/** By service. The server gives a warning only once, in its reply to a change. */
export const useWarnings = create<Record<string, string | undefined>>(() => ({}));

/** Any change can alter a service's status and reference too, so they are read again, without waiting. */
export async function changeService(request: Promise<Service>): Promise<Service> {
  const service = await request;
  useWarnings.setState({ [service.name]: service.warning });
  void refreshUnder("/services/{name}", { params: { name: service.name } });
  await refresh("/services");
  return service;
}

export const uploadDescription = (name: string, file: File): Promise<Service> =>
  changeService(api.request("PUT", "/services/{name}/spec", { params: { name }, body: file }));
