import { QueryClientProvider } from "@tanstack/react-query";
import { RouterProvider } from "@tanstack/react-router";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { cache } from "./api/cache";
import { guardComposition } from "./lib/keys";
import { applyTheme } from "./lib/theme";
import { router } from "./router";
import { Toasts } from "./ui/Toasts";
import "./styles.css";

applyTheme();
guardComposition();

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <QueryClientProvider client={cache}>
      <RouterProvider router={router} />
      <Toasts />
    </QueryClientProvider>
  </StrictMode>,
);
