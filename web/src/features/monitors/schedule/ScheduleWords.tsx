import { useQuery } from "@tanstack/react-query";
import type { Schedule } from "@/api/types";
import { presetInWords, timingOf } from "./timing";

export const zoneName = (zone: string) => zone.replaceAll("_", " ");

export function ScheduleWords({ schedule }: { schedule: Schedule }) {
  const { cron = "", zone } = schedule;
  const preset = presetInWords(timingOf(schedule));
  const library = useQuery({
    queryKey: ["cronInWords"],
    queryFn: async () => (await import("./cronInWords")).cronInWords,
    enabled: !preset,
    staleTime: Number.POSITIVE_INFINITY,
  });
  const words = preset ?? library.data?.(cron) ?? cron;
  return zone ? `${words} (${zoneName(zone)})` : words;
}
