package dev.wardroom.runner.acp;

import static dev.wardroom.runner.harness.Frames.object;
import static dev.wardroom.runner.harness.Frames.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wardroom.runner.harness.Prompt;
import dev.wardroom.runner.process.HostFiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where Gemini CLI 0.61 departs from the protocol, and how its tools are turned off. */
final class Gemini {
    private static final String MODE_NEWS = "[MODE_UPDATE] ";
    private static final Pattern MODE_CHANGE = Pattern.compile(Pattern.quote(MODE_NEWS) + "\\w+");
    private static final Pattern IN_OWN_FOLDER = Pattern.compile("\\[current working directory .*(?<! \\[background])");
    private static final String PLAN_TITLE = "Requesting plan approval for: ";
    private static final Pattern VERSION = Pattern.compile("(\\d{1,9})\\.(\\d{1,9})\\..*");
    private static final int OLDEST_TESTED_MINOR = 61;

    /** A tool that is denied outright is not offered to the model. */
    private static final String DENY_ALL = """
            [[rule]]
            toolName = "*"
            decision = "deny"
            priority = 999
            """;

    private Gemini() {}

    /**
     * Loading first begins a blank recording, named after the minute and the start of the id that was asked for. Within
     * the session's own minute that wipes its file. Later it lies beside it, until a start clears it away together with
     * every file of that id. The id is trimmed for the lookup but not for the name, so a space keeps the two apart.
     */
    static String addressOf(String sessionId) {
        return " " + sessionId;
    }

    /**
     * Restricted mode loads no hooks and nothing of the project's. The policy is given at both levels, because that of
     * an administrator is ignored on a machine that has its own.
     */
    static List<String> withoutTools(List<String> program, HostFiles files) throws IOException {
        String policy = files.keep(DENY_ALL, ".toml");
        List<String> line = new ArrayList<>(List.of(
                "/usr/bin/env",
                "GEMINI_RESTRICTED_MODE=true",
                "GEMINI_SYSTEM_MD=" + files.keep(Prompt.TOOLLESS_SYSTEM)));
        line.addAll(program);
        line.addAll(List.of("--admin-policy", policy, "--policy", policy, "--extensions", "none"));
        line.addAll(List.of("--allowed-mcp-server-names", "wardroom-allows-none"));
        return line;
    }

    static boolean obeysPolicy(String version) {
        Matcher number = VERSION.matcher(version);
        return number.matches()
                && (Integer.parseInt(number.group(1)) > 0 || Integer.parseInt(number.group(2)) >= OLDEST_TESTED_MINOR);
    }

    /** A prompt that begins with / or $ would be run as a command. */
    static Prompt asPlainText(Prompt prompt) {
        return new Prompt("Message:\n" + prompt.text(), prompt.pictures());
    }

    /** An update, or a request's tool call, as the protocol would have it. */
    static JsonNode standard(JsonNode update, HostFiles files) {
        String words = text(update.path("content"), "text");
        if (MODE_CHANGE.matcher(words).matches()) {
            return object("sessionUpdate", "current_mode_update", "currentModeId", words.substring(MODE_NEWS.length()));
        }
        if (text(update, "sessionUpdate").equals("agent_thought_chunk")) {
            // Each is a whole paragraph under a heading, which may be empty.
            update.withObjectProperty("content").put("text", words.replaceFirst("^\\*{4}\n", "") + "\n\n");
        }
        if (update instanceof ObjectNode call && call.has("toolCallId")) {
            standardCall(call, files);
        }
        return update;
    }

    private static void standardCall(ObjectNode call, HostFiles files) {
        for (JsonNode entry : call.path("content")) {
            if (entry instanceof ObjectNode diff
                    && entry.at("/_meta/kind").asText().equals("add")) {
                diff.remove("oldText");
            }
        }
        String title = text(call, "title");
        if (!Set.of("pending", "in_progress").contains(text(call, "status"))) {
            return;
        }
        if (text(call, "toolCallId").startsWith("run_shell_command")) {
            // The command is only in the title, and where it runs only in a remark.
            String remark = call.at("/content/0/content/text").asText();
            call.remove("content");
            call.set(
                    "rawInput",
                    object(
                            "command",
                            title,
                            "where",
                            IN_OWN_FOLDER.matcher(remark).matches() ? null : remark));
        } else if (text(call, "toolCallId").startsWith("exit_plan_mode") && title.startsWith(PLAN_TITLE)) {
            String plan = files.read(title.substring(PLAN_TITLE.length())).orElse(null);
            call.put("kind", "switch_mode").set("rawInput", object("plan", plan));
        }
    }
}
