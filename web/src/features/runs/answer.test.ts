import { expect, test } from "vitest";
import { proseSoFar, readAnswer } from "./answer";

const fenced = (value: unknown) => `\`\`\`json\n${JSON.stringify(value, null, 2)}\n\`\`\``;
const post = { capability: "custom.post_webhook", arguments: { text: "Hello", urgent: true } };

test("a verdict is read from a code block or from bare text", () => {
  const verdict = { status: "alert", summary: "Run ```df```", tasks: [{ title: "Free the disk" }] };
  for (const text of [fenced(verdict), JSON.stringify(verdict)]) {
    expect(readAnswer(text)).toEqual({
      prose: "",
      verdict: { alert: true, summary: "Run ```df```" },
      actions: [],
      tasks: ["Free the disk"],
      memories: [],
    });
  }
});

test("the words around the actions are kept, and so is an earlier code block", () => {
  const before = `It sent:\n${fenced({ disk: 97 })}`;
  expect(readAnswer(`${before}\n${fenced({ actions: [post] })}`)).toMatchObject({
    prose: before,
    actions: [{ capability: "custom.post_webhook", values: { text: "Hello", urgent: "true" } }],
  });
});

test("other JSON stays as it was written, and misshapen parts are left out", () => {
  for (const text of ["Plain words", "A { brace", fenced({ status: "up" }), fenced([1])]) {
    expect(readAnswer(text)).toBeUndefined();
  }
  expect(readAnswer('{"actions": [null, 3, {"arguments": []}]}')?.actions).toEqual([{ capability: "", values: {} }]);
});

test("an object that is still being written is held back", () => {
  expect(proseSoFar('I will post it.\n```json\n{\n  "actions": [')).toBe("I will post it.\n");
  expect(proseSoFar("Use {braces} freely")).toBe("Use {braces} freely");
});
