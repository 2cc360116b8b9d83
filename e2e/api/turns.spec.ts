import { OPENCODE } from "../support/clis";
import { expect, test } from "../support/fixtures";
import { ask } from "../support/talk";

for (const agent of [{ harness: "codex" }, OPENCODE]) {
  test(`${agent.harness}: a turn names the model that it used, though none was chosen`, async ({ api, stack }) => {
    const { id } = await api.newChat(stack.folder(), agent);
    const told = await ask(api, id, "INFO");
    const { turns } = await api.get<{ turns: { model: string }[] }>(`/chats/${id}/items`);
    expect(turns).toMatchObject([{ status: "completed", tokens: 120, model: expect.stringMatching(/\w$/) }]);
    // OpenCode puts the provider in front.
    expect(told).toContain(turns[0]?.model.split("/").at(-1));
  });
}
