import { useEffect } from "react";

export function useTitle(title: string, active = true) {
  useEffect(() => {
    if (active) document.title = `${title} · Wardroom`;
  }, [title, active]);
}
