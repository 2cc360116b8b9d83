import { lazyRouteComponent } from "@tanstack/react-router";
import { ApiProblem } from "@/api/problem";

/** The router takes a page whose code is missing for a new release, and reloads. With no server, that would lose the app. */
export const lazy: typeof lazyRouteComponent = (load, name) => {
  const explain = async (error: unknown) => {
    const reply = await fetch("/", { cache: "no-store" }).catch(() => undefined);
    throw reply?.ok ? error : ApiProblem.unreachable();
  };
  return lazyRouteComponent(() => load().catch(explain), name);
};
