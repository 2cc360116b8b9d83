import { useQuery } from "@tanstack/react-query";
import { api, call, everyPage } from "@/api/client";
import { browserZone } from "@/lib/format";

export function useOverview() {
  return useQuery({ queryKey: ["overview"], queryFn: () => call(api.GET("/overview")) });
}

export function useRunHistory() {
  const zone = browserZone();
  return useQuery({
    queryKey: ["overview", "history", zone],
    queryFn: async () => (await call(api.GET("/overview/history", { params: { query: { zone } } }))).items,
  });
}

export function useFailingMonitors() {
  return useQuery({
    queryKey: ["monitors", "failing"],
    queryFn: () => everyPage((page) => call(api.GET("/monitors", { params: { query: { ...page, failing: "true" } } }))),
  });
}
