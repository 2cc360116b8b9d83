/** Nothing in an agent's answer has been checked here, so every part of it may be missing. */
export interface Answer {
  prose: string;
  verdict?: { alert: boolean; summary: string };
  actions: { capability: string; values: Record<string, string> }[];
  tasks: string[];
  memories: string[];
}

type Json = Partial<Record<string, unknown>>;

const FENCED = /^ {0,3}```(?:json)?[ \t]*\r?\n(\s*\{[\s\S]*?)^ {0,3}```/gim;
/** Where an object begins that may not have ended yet. */
const OPENING = /^ {0,3}(?:```(?:json)?\s*)?\{\s*"/im;

const isObject = (value: unknown): value is Json => value instanceof Object && !Array.isArray(value);
const objects = (value: unknown) => (Array.isArray(value) ? value.filter(isObject) : []);
const words = (value: unknown) => (typeof value === "string" ? value : (JSON.stringify(value) ?? ""));

function parsed(text: string): Json | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** Looks where the server looks: in the last code block that is an object, or else from the first brace on. */
function split(text: string) {
  const places = [...text.matchAll(FENCED)]
    .reverse()
    .map((block) => ({ json: block[1] ?? "", from: block.index, to: block.index + block[0].length }));
  const [from, to] = [text.indexOf("{"), text.lastIndexOf("}") + 1];
  if (from >= 0) places.push({ json: text.slice(from, to), from, to });
  for (const { json, from, to } of places) {
    const object = parsed(json);
    if (object) return { object, prose: (text.slice(0, from) + text.slice(to)).trim() };
  }
}

/** @returns undefined unless it holds a verdict or actions */
export function readAnswer(text: string): Answer | undefined {
  const found = split(text);
  if (!found) return undefined;
  const { status, summary, actions, tasks, memory } = found.object;
  const judged = (status === "ok" || status === "alert") && typeof summary === "string";
  if (!judged && !Array.isArray(actions)) return undefined;
  return {
    prose: found.prose,
    verdict: judged ? { alert: status === "alert", summary } : undefined,
    actions: objects(actions).map((action) => ({
      capability: words(action.capability),
      values: Object.fromEntries(
        Object.entries(isObject(action.arguments) ? action.arguments : {}).map(([name, value]) => [name, words(value)]),
      ),
    })),
    tasks: judged ? objects(tasks).map(({ title }) => words(title)) : [],
    memories: judged ? objects(memory).map((fact) => words(fact.text)) : [],
  };
}

/** What can be shown of an answer that is still being written. */
export const proseSoFar = (text: string) => text.slice(0, OPENING.exec(text)?.index);
