import { createContext } from "react";
import type { Chat } from "@/api/types";

/** Set in a chat that Wardroom started, whose briefings and answers were written for a program. */
export const OriginContext = createContext<Chat["origin"]>(undefined);
