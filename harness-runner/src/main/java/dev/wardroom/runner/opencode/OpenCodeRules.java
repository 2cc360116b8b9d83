package dev.wardroom.runner.opencode;

import static dev.wardroom.runner.harness.Frames.list;
import static dev.wardroom.runner.harness.Frames.object;
import static dev.wardroom.runner.harness.Frames.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wardroom.runner.harness.Workplace;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * OpenCode's permission rules, of which the last that matches decides. Wardroom adds rules that make it ask about all
 * that acts, and then applies the person's own rules itself, so that what they deny stays denied.
 */
final class OpenCodeRules {
    /**
     * The wildcards make these new keys, which come last and replace none of the person's. An MCP tool's name always has
     * an underscore.
     */
    private static final List<String> ASKED = List.of("bash*", "edit*", "web*", "task*", "*_*");

    private static final String VARIABLE = "OPENCODE_PERMISSION";
    private static final Set<String> PASSIVE =
            Set.of("read", "glob", "grep", "list", "lsp", "skill", "question", "todowrite", "external_directory");

    enum Action {
        ALLOW,
        ASK,
        DENY
    }

    private record Rule(String permission, String pattern, Action action) {
        static Rule of(JsonNode rule) {
            Action action = Action.valueOf(text(rule, "action").toUpperCase(Locale.ROOT));
            return new Rule(text(rule, "permission"), text(rule, "pattern"), action);
        }

        boolean isOurs() {
            return action == Action.ASK && pattern.equals("*") && ASKED.contains(permission);
        }
    }

    private final Map<String, List<Rule>> byAgent = new HashMap<>();

    OpenCodeRules(Iterable<JsonNode> agents) {
        agents.forEach(agent -> byAgent.put(text(agent, "name"), list(agent.path("permission"), Rule::of)));
    }

    /** These reach subagents, whose sessions inherit only the denials of their parent's. */
    static Map<String, String> environment(Workplace workplace) {
        ObjectNode rules = OpenCodeProject.variable(workplace, VARIABLE).remove(ASKED);
        ASKED.forEach(permission -> rules.put(permission, "ask"));
        return Map.of(VARIABLE, rules.toString());
    }

    /** A session's rules come after those of its agent. */
    static List<ObjectNode> ofSession(boolean toolless) {
        return (toolless ? List.of("*") : ASKED)
                .stream()
                        .map(name -> object("permission", name, "pattern", "*", "action", toolless ? "deny" : "ask"))
                        .toList();
    }

    static boolean isPassive(String permission) {
        return PASSIVE.contains(permission);
    }

    /** What the person's configuration says of a request: the strictest for any of its patterns. */
    Action configured(String agent, String permission, List<String> patterns) {
        List<Rule> rules = byAgent.getOrDefault(agent, List.of()).reversed();
        return patterns.stream()
                .map(pattern -> rules.stream()
                        .filter(rule -> !rule.isOurs()
                                && matches(rule.permission(), permission)
                                && matches(rule.pattern(), pattern))
                        .map(Rule::action)
                        .findFirst()
                        .orElse(Action.ASK))
                .max(Comparator.naturalOrder())
                .orElse(Action.ASK);
    }

    /** Whether, as a subagent, it has a rule of its own that lets it act and that comes after Wardroom's. */
    boolean actsUnasked(String agent) {
        List<Rule> rules = byAgent.getOrDefault(agent, List.of()).reversed();
        return ASKED.stream()
                .anyMatch(asked -> rules.stream()
                        .takeWhile(rule -> !(rule.isOurs() && rule.permission().equals(asked)))
                        .anyMatch(rule -> rule.action() == Action.ALLOW && !isPassive(rule.permission())));
    }

    /** As OpenCode does it: {@code git *} also matches {@code git}. */
    private static boolean matches(String wildcard, String value) {
        String plain = wildcard.replace('\\', '/');
        boolean openEnded = plain.endsWith(" *");
        String regex = Pattern.quote(openEnded ? plain.substring(0, plain.length() - 2) : plain)
                .replace("*", "\\E.*\\Q")
                .replace("?", "\\E.\\Q");
        return Pattern.compile(openEnded ? regex + "( .*)?" : regex, Pattern.DOTALL)
                .matcher(value.replace('\\', '/'))
                .matches();
    }
}
