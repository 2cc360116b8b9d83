import type { Declaration } from "@/api/types";
import type { Values } from "@/features/forms/DeclaredFields";

/** The server that the settings point at, if a setting that is no secret names one. */
export function hostOf(connector: Declaration | undefined, settings: Values): string | undefined {
  const address = connector?.settings.find(({ type, secret }) => type === "url" && !secret);
  return (address && URL.parse(settings[address.name] ?? "")?.host) || undefined;
}
