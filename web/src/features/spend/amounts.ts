import type { CapUnit } from "@/api/types";
import { compact, dollars } from "@/lib/format";

export interface Used {
  tokens?: number;
  costUsd?: number;
}

export const UNITS: Record<CapUnit, string> = { tokens: "Tokens", usd: "Cost" };

export const amountOf = (used: Used, unit: CapUnit) => (unit === "usd" ? used.costUsd : used.tokens);

export function inWords(amount: number | undefined, unit: CapUnit) {
  if (amount === undefined) return unit === "usd" ? "no cost reported" : "no tokens reported";
  return unit === "usd" ? dollars(amount) : `${compact(amount)} tokens`;
}

const MULTIPLES: Record<string, number> = { "": 1, k: 1e3, m: 1e6, b: 1e9 };

/** The unit that an amount was typed with, if any. */
export function unitIn(text: string): CapUnit | undefined {
  if (/\$|usd|dollar/i.test(text)) return "usd";
  return /token/i.test(text) ? "tokens" : undefined;
}

/** Reads "$25", "1,500,000", "2.5M" or "12,50". */
export function parseAmount(text: string): number | undefined {
  const bare = text.toLowerCase().replaceAll(/\s|\$|usd|dollars?|tokens?/g, "");
  const [, digits = "", suffix = ""] = /^([\d.,]+)([kmb]?)$/.exec(bare) ?? [];
  const plain = /^[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/.test(digits) ? digits.replaceAll(",", "") : digits.replace(",", ".");
  const amount = Number(plain) * (MULTIPLES[suffix] ?? 1);
  return amount > 0 ? amount : undefined;
}
