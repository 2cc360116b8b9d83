package dev.wardroom.contracts.host;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A well-known agent that Wardroom does not install, with the command that its own documentation gives.
 *
 * @param path its executable, if the host has one
 */
public record AgentPreset(
        String name,
        HarnessKind harness,
        List<String> command,
        @Nullable String path) {
    private static final String GEMINI = "gemini";

    /** @param locate finds an executable on one host */
    public static List<AgentPreset> all(Function<String, Optional<String>> locate) {
        return List.of(
                of("Hermes", HarnessKind.HERMES, locate, "hermes"),
                of("Gemini CLI", HarnessKind.ACP, locate, GEMINI, "--acp"),
                of("GitHub Copilot CLI", HarnessKind.ACP, locate, "copilot", "--acp", "--stdio"),
                of("goose", HarnessKind.ACP, locate, "goose", "acp"),
                of("Hermes over ACP", HarnessKind.ACP, locate, "hermes", "acp"),
                of("Kimi Code CLI", HarnessKind.ACP, locate, "kimi", "acp"),
                of("Qwen Code", HarnessKind.ACP, locate, "qwen", "--acp"));
    }

    public static boolean isGemini(List<String> command) {
        return runs(command, GEMINI);
    }

    /** By the executable's name, which is all that is known before it runs. */
    static boolean runs(List<String> command, String executable) {
        return !command.isEmpty() && ("/" + command.getFirst()).endsWith("/" + executable);
    }

    private static AgentPreset of(
            String name, HarnessKind harness, Function<String, Optional<String>> locate, String... command) {
        return new AgentPreset(
                name, harness, List.of(command), locate.apply(command[0]).orElse(null));
    }
}
