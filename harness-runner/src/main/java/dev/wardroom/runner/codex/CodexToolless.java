package dev.wardroom.runner.codex;

import static dev.wardroom.runner.harness.Frames.object;
import static dev.wardroom.runner.harness.Frames.optionalText;
import static dev.wardroom.runner.harness.Frames.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wardroom.platform.json.Json;
import dev.wardroom.runner.harness.HarnessFailure;
import dev.wardroom.runner.harness.JsonRpc;
import dev.wardroom.runner.harness.Prompt;
import dev.wardroom.runner.harness.Workplace;
import dev.wardroom.runner.process.Finished;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A thread that can only answer. Codex has no one switch for that: tools come from its features, its settings, MCP
 * servers and the model's entry in its catalog. It remembers none of this, so a resume states it all again.
 */
final class CodexToolless {
    /** It is in no project, so no project's settings, skills or instructions apply. */
    static final String FOLDER = "/";
    /** What the way to the model depends on. All else is turned off, so that a new release's tools are too. */
    private static final Pattern CONNECTION_FEATURE = Pattern.compile(
            "secret_auth_storage|use_agent_identity|use_xaa|api_key_\\w+|respect_system_proxy|system_proxy_fallback"
                    + "|enable_request_compression|unbounded_connection_retries|(ultra)?fast_mode");

    private CodexToolless() {}

    static ObjectNode ofThread(JsonRpc rpc, Workplace workplace) throws InterruptedException {
        ObjectNode overrides = object().put("model_catalog_json", catalog(workplace))
                .put("web_search", "disabled")
                .put("developer_instructions", "")
                .put("project_doc_max_bytes", 0)
                .put("include_permissions_instructions", false)
                .put("include_collaboration_mode_instructions", false)
                .put("include_environment_context", false);
        overrides.setAll(object(
                "features", features(rpc),
                "mcp_servers", servers(rpc),
                "skills", skills(rpc),
                "cloud", object("skills", off()),
                "agents", off(),
                "tools", object("experimental_request_user_input", off(), "update_plan", off()),
                "notify", List.of()));
        return CodexSettings.ofThread(FOLDER)
                .setAll(object("config", overrides, "baseInstructions", Prompt.TOOLLESS_SYSTEM));
    }

    /** With no environment, there is no machine for a tool to act on. */
    static ObjectNode ofTurn() {
        return object("environments", List.of(), "sandboxPolicy", object("type", "readOnly"));
    }

    private static ObjectNode features(JsonRpc rpc) throws InterruptedException {
        ObjectNode features = object();
        String cursor = null;
        do {
            JsonNode page = rpc.call("experimentalFeature/list", object("cursor", cursor))
                    .orElseThrow();
            page.path("data")
                    .valueStream()
                    .filter(feature -> !text(feature, "stage").equals("removed"))
                    .map(feature -> text(feature, "name"))
                    .filter(CONNECTION_FEATURE.asMatchPredicate().negate())
                    .forEach(name -> features.put(name, false));
            cursor = optionalText(page, "nextCursor");
        } while (cursor != null);
        return features;
    }

    private static ObjectNode servers(JsonRpc rpc) throws InterruptedException {
        ObjectNode servers = object();
        CodexSettings.configIn(rpc, FOLDER)
                .path("mcp_servers")
                .fieldNames()
                .forEachRemaining(name -> servers.set(name, off()));
        return servers;
    }

    /** A "$name" in a prompt loads a skill that is enabled, even one that the model was never told of. */
    private static ObjectNode skills(JsonRpc rpc) throws InterruptedException {
        List<ObjectNode> each = rpc.call("skills/list", object("cwds", List.of(FOLDER)))
                .orElseThrow()
                .at("/data/0/skills")
                .valueStream()
                .map(skill -> off().put("name", text(skill, "name")))
                .toList();
        return object("include_instructions", false, "bundled", off(), "config", each);
    }

    /** @return the path of a copy of the CLI's own catalog, in which no model has tools or a coding prompt */
    private static String catalog(Workplace workplace) {
        try {
            Finished listed = workplace.cli().run(List.of("debug", "models"));
            if (!listed.succeeded()) {
                throw new IOException(listed.complaint());
            }
            JsonNode catalog = Json.MAPPER.readTree(listed.output());
            for (JsonNode entry : catalog.path("models")) {
                if (entry instanceof ObjectNode model) {
                    model.remove(List.of("apply_patch_tool_type", "tool_mode", "multi_agent_version", "model_messages"))
                            .put("supports_search_tool", false)
                            .put("base_instructions", Prompt.TOOLLESS_SYSTEM)
                            .putArray("experimental_supported_tools");
                }
            }
            return workplace.files().keep(Json.write(catalog));
        } catch (IOException e) {
            throw HarnessFailure.toolsStayOn(CodexAdapter.PRODUCT.name(), String.valueOf(e.getMessage()));
        }
    }

    private static ObjectNode off() {
        return object("enabled", false);
    }
}
