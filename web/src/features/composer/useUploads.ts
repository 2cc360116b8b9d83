import { use, useEffect, useEffectEvent, useState } from "react";
import { v4 as uuid } from "uuid";
import { api, call } from "@/api/client";
import { PaneContext } from "@/features/workspace/pane";
import { fileSize } from "@/lib/format";
import { createStore, type Store, useStore } from "@/lib/store";
import { toast } from "@/ui/Toasts";
import type { Draft } from "./draft";

const MOST_FILES = 10;
const MOST_BYTES = 20 * 1024 * 1024;

export interface Upload {
  key: string;
  file: File;
  abort: AbortController;
  error?: Error;
}

const post = (id: string, { file, abort }: Upload) =>
  call(
    api.POST("/chats/{id}/attachments", {
      params: { path: { id }, query: { name: file.name, mediaType: file.type || "application/octet-stream" } },
      headers: { "Content-Type": "application/octet-stream" },
      body: "",
      bodySerializer: () => file,
      signal: abort.signal,
    }),
  );

/** Outside React, since a hidden tab is unmounted. */
const underWay = new WeakMap<Draft, Store<Upload[]>>();

/** Files on their way to the server. Each joins the draft once it is there. */
export function useUploads(chatId: string, draft: Draft) {
  const store = underWay.get(draft) ?? createStore<Upload[]>([]);
  underWay.set(draft, store);
  const uploads = useStore(store);
  const setUploads = (change: (all: Upload[]) => Upload[]) => store.set(change(store.get()));
  const drop = (upload: Upload) => setUploads((all) => all.filter((other) => other !== upload));

  async function start(file: File) {
    const upload = { key: uuid(), file, abort: new AbortController() };
    setUploads((all) => [...all, upload]);
    try {
      draft.append({ attachments: [await post(chatId, upload)] });
      drop(upload);
    } catch (error) {
      setUploads((all) => all.map((other) => (other === upload ? { ...upload, error: error as Error } : other)));
    }
  }

  function add(files: Iterable<File>) {
    let room = MOST_FILES - draft.content.get().attachments.length - uploads.length;
    for (const file of files) {
      if (file.size > MOST_BYTES) toast(`${file.name} is too large: a file can be up to ${fileSize(MOST_BYTES)}.`);
      else if (room-- > 0) start(file);
      else toast(`A message can carry ${MOST_FILES} files, so the rest were left out.`);
    }
  }

  function remove(upload: Upload) {
    upload.abort.abort();
    drop(upload);
  }

  function retry(upload: Upload) {
    drop(upload);
    start(upload.file);
  }

  return { uploads, add, remove, retry };
}

/**
 * Takes files dropped on this pane, or outside any while it is focused. The browser would leave the app to open them.
 *
 * @returns whether files are being dragged over it
 */
export function useFileDrop(onFiles: (files: FileList) => void): boolean {
  const [over, setOver] = useState(false);
  const { focused, box } = use(PaneContext);
  const handle = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    const pane = event.target instanceof Element && event.target.closest("[data-pane]");
    const mine = pane ? pane === box?.current : focused;
    setOver(mine && event.type === "dragover");
    if (mine && event.type === "drop") onFiles(event.dataTransfer.files);
  });
  useEffect(() => {
    const life = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      window.addEventListener(type, (event) => handle(event), { signal: life.signal });
    }
    return () => life.abort();
  }, []);
  return over;
}
