import { useNavigate } from "@tanstack/react-router";
import { useEffect, useRef } from "react";
import { announce, dismiss } from "@/ui/Toasts";
import { notifyOnce } from "./notifications";
import { placeOf, useUnseenAlerts } from "./queries";

/** More at one time would cover the page, so they make one toast. */
const MOST_TOASTS = 3;

/** Tells of each alert that is raised while the app is open. Earlier ones wait on the dashboard. */
export function useAlertAnnouncements() {
  const alerts = useUnseenAlerts().data;
  const known = useRef<Set<string>>(undefined);
  const navigate = useNavigate();
  useEffect(() => {
    if (!alerts) return;
    const fresh = alerts.filter(({ id }) => known.current?.has(id) === false).reverse();
    const unseen = new Set(alerts.map(({ id }) => id));
    for (const id of known.current ?? []) if (!unseen.has(id)) dismiss(id);
    known.current = unseen;
    if (fresh.length === 0) return;
    const many = fresh.length > MOST_TOASTS;
    if (many)
      announce({ id: "alerts", title: `${fresh.length} new alerts`, open: () => navigate({ to: "/dashboard" }) });
    // The Markdown parser stays out of what every page loads.
    const plain = import("@/features/content/Gist").then(
      ({ plainStart }) => plainStart,
      () => String,
    );
    for (const alert of fresh) {
      plain.then((inWords) => {
        if (!known.current?.has(alert.id)) return;
        const news = {
          id: alert.id,
          title: alert.title,
          text: inWords(alert.text),
          open: () => navigate(placeOf(alert)),
        };
        if (!many) announce(news);
        notifyOnce(news);
      });
    }
  }, [alerts, navigate]);
}
