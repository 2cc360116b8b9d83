import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { api, call } from "@/api/client";

/** As often as the collector takes a census. */
const polled = { refetchInterval: 10_000, staleTime: 0 };

export function useResourceSummary() {
  return useQuery({ queryKey: ["resources"], queryFn: () => call(api.GET("/resources/summary")), ...polled });
}

/** Outside standalone, the only process of ours that is read is the runner's. */
export const useServerName = () => (useResourceSummary().data?.standalone ? "Wardroom" : "Runner");

export function useResources(span: string) {
  return useQuery({
    queryKey: ["resources", span],
    queryFn: () => call(api.GET("/resources", { params: { query: { span } } })),
    placeholderData: keepPreviousData,
    ...polled,
  });
}

export function usePrograms(id: string, span: string, refetchInterval = polled.refetchInterval) {
  return useQuery({
    queryKey: ["resources", span, id],
    queryFn: () => call(api.GET("/resources/chats/{id}", { params: { path: { id }, query: { span } } })),
    placeholderData: keepPreviousData,
    ...polled,
    refetchInterval,
  });
}
