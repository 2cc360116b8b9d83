package dev.wardroom.runner.opencode;

import static dev.wardroom.runner.harness.Frames.object;
import static dev.wardroom.runner.harness.Frames.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wardroom.contracts.chat.ChatSettings;
import dev.wardroom.contracts.chat.PermissionMode;
import dev.wardroom.runner.harness.HarnessFailure;
import dev.wardroom.runner.harness.Workplace;

/** What OpenCode is configured with, as far as a turn needs it. */
record OpenCodeSetup(OpenCodeModels models, JsonNode agents) {
    static OpenCodeSetup read(OpenCodeServer server, Workplace workplace) throws InterruptedException {
        OpenCodeModels models = new OpenCodeModels(server, workplace);
        if (models.isEmpty()) {
            throw HarnessFailure.notSignedIn(OpenCodeAdapter.PRODUCT, workplace, "");
        }
        // Starts the MCP servers. If they came only with the first prompt, they would pass for that turn's leftovers.
        server.get("/mcp");
        JsonNode agents = server.get("/agent");
        if (!workplace.toolless()) {
            OpenCodeShell.requireLoaded(agents);
        }
        return new OpenCodeSetup(models, agents);
    }

    /** The agent, model and effort. Each is named every time, since some would stay as the last prompt had them. */
    ObjectNode ofTurn(ChatSettings settings, Workplace workplace) {
        boolean planning = settings.permissionMode() == PermissionMode.PLAN;
        // The person's default agent is listed first.
        JsonNode agent = agents.valueStream()
                .filter(known -> workplace.toolless()
                        ? text(known, "name").equals(OpenCodeToolless.AGENT)
                        : text(known, "name").equals("plan") == planning
                                && !text(known, "mode").equals("subagent")
                                && !known.path("hidden").asBoolean())
                .findFirst()
                .orElseThrow(
                        () -> new HarnessFailure(
                                "harness_refused",
                                "OpenCode's configuration has disabled the agent for this mode. Enable it, or choose another mode."));
        String usual = agent.hasNonNull("model") ? OpenCodeModels.idOf(agent.path("model")) : models.usual();
        String model = settings.model() == null ? usual : settings.model();
        if (model == null) {
            throw HarnessFailure.notSignedIn(OpenCodeAdapter.PRODUCT, workplace, "");
        }
        return object(
                "agent", text(agent, "name"),
                "model", OpenCodeModels.reference(model),
                "variant", settings.effort(),
                "system", planning ? OpenCodeItems.PLAN_SYSTEM : null);
    }
}
