import { MutationCache, QueryClient } from "@tanstack/react-query";
import { toast } from "@/ui/Toasts";
import { isPassing } from "./problem";

declare module "@tanstack/react-query" {
  interface Register {
    /** `inline`: the component shows the failure itself, so no toast does. */
    mutationMeta: { inline?: boolean };
  }
}

// The server is often on this machine, so the browser's idea of being offline says nothing about it.
const networkMode = "always";

export const cache = new QueryClient({
  defaultOptions: {
    queries: { networkMode, staleTime: 10_000, retry: (failures, error) => failures < 2 && isPassing(error) },
    mutations: { networkMode },
  },
  mutationCache: new MutationCache({
    onError: (error, _variables, _context, mutation) => {
      if (!mutation.meta?.inline) toast(error.message);
    },
  }),
});

/** Fetches again whatever is cached under the key. A fetch under way may predate the change, so it starts over. */
export async function refresh(...queryKey: string[]) {
  await cache.cancelQueries({ queryKey });
  await cache.invalidateQueries({ queryKey });
}
