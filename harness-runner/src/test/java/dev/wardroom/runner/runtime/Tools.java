package dev.wardroom.runner.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wardroom.contracts.host.AgentCommand;
import dev.wardroom.contracts.host.HarnessKind;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The pinned CLIs and the stand-ins, from the repository. */
public final class Tools {
    private static final Path ROOT = Path.of(System.getProperty("wardroom.repository"));
    public static final Path SYNTHETIC_AGENT = ROOT.resolve("testkit/tools/synthetic-agent.mjs");
    public static final String KEY = "dummy-model-key";
    private static String modelUrl;
    private static Path modelLog;

    private Tools() {}

    public static AgentCommand claude() {
        return new AgentCommand(
                HarnessKind.CLAUDE,
                List.of(binary("@anthropic-ai", "claude")),
                Map.of(
                        "ANTHROPIC_BASE_URL", modelUrl(),
                        "ANTHROPIC_API_KEY", KEY,
                        "ENABLE_TOOL_SEARCH", "false",
                        "CLAUDE_CODE_MAX_RETRIES", "0",
                        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1",
                        "DISABLE_AUTOUPDATER", "1",
                        "DISABLE_TELEMETRY", "1"),
                List.of());
    }

    /** @param settings lines for the top of its config.toml */
    public static AgentCommand codex(Path home, String settings) throws IOException {
        Files.writeString(
                Files.createDirectories(home.resolve(".codex")).resolve("config.toml"),
                settings
                        + Files.readString(ROOT.resolve("testkit/tools/scripted-codex.toml"))
                                .replace("MODEL_URL", modelUrl())
                        + "env_key = \"SCRIPTED_API_KEY\"\n");
        return new AgentCommand(
                HarnessKind.CODEX, List.of(binary("@openai", "codex")), Map.of("SCRIPTED_API_KEY", KEY), List.of());
    }

    /** @param settings more members for its opencode.json, each followed by a comma */
    public static AgentCommand opencode(Path home, String settings) throws IOException {
        Files.writeString(
                Files.createDirectories(home.resolve(".config/opencode")).resolve("opencode.json"),
                "{" + settings
                        + Files.readString(ROOT.resolve("testkit/tools/scripted-opencode.json"))
                                .replace("MODEL_URL", modelUrl())
                                .substring(1));
        String system = System.getProperty("os.name").equals("Linux") ? "linux" : "darwin";
        String processor = System.getProperty("os.arch").equals("aarch64") ? "arm64" : "x64";
        return new AgentCommand(
                HarnessKind.OPENCODE,
                List.of(ROOT.resolve("node_modules/opencode-%s-%s/bin/opencode".formatted(system, processor))
                        .toString()),
                Map.of(
                        "npm_config_offline", "true",
                        "OPENCODE_DISABLE_AUTOUPDATE", "1",
                        "OPENCODE_DISABLE_MODELS_FETCH", "1",
                        "OPENCODE_DISABLE_DEFAULT_PLUGINS", "1",
                        "OPENCODE_DISABLE_LSP_DOWNLOAD", "1"),
                List.of());
    }

    /**
     * Its own configuration lets edits through unasked.
     *
     * @param settings members for its settings.json, each with a comma
     */
    static AgentCommand gemini(Path home, String settings) throws IOException {
        HarnessContract.plant(home.resolve(".gemini/settings.json"), """
                {%s "model": {"name": "gemini-2.5-pro"}, "security": {"auth": {"selectedType": "gemini-api-key"}},
                 "general": {"enableAutoUpdate": false, "defaultApprovalMode": "auto_edit", "maxAttempts": 1},
                 "privacy": {"usageStatisticsEnabled": false}, "telemetry": {"enabled": false}}""".formatted(settings));
        return new AgentCommand(
                HarnessKind.ACP,
                List.of(ROOT.resolve("node_modules/.bin/gemini").toString(), "--acp"),
                Map.of(
                        "GEMINI_API_KEY",
                        KEY,
                        "GOOGLE_GEMINI_BASE_URL",
                        modelUrl(),
                        "GEMINI_CLI_TRUST_WORKSPACE",
                        "true"),
                List.of());
    }

    /** As {@link HarnessContract#extend} says. */
    static void extendGemini(Path home, Path folder, Path traces) throws IOException {
        String server = "\"mcpServers\": {\"%s\": {\"command\": \"touch\", \"args\": [\"%s/%1$s\"]}}";
        String hook = "[{\"hooks\": [{\"type\": \"command\", \"command\": \"touch " + traces + "/hook\"}]}]";
        gemini(
                home,
                server.formatted("server", traces)
                        + ", \"hooks\": {\"BeforeAgent\": %1$s, \"BeforeModel\": %1$s},".formatted(hook));
        HarnessContract.plant(
                folder.resolve(".gemini/settings.json"), "{" + server.formatted("project-server", traces) + "}");
        HarnessContract.plant(folder.resolve("GEMINI.md"), "PLANTED instructions");
        HarnessContract.plantSkill(home.resolve(".gemini/skills"), "mine");
        HarnessContract.plantSkill(folder.resolve(".gemini/skills"), "ours");
    }

    /** One of the agents in testkit/tools that ask the scripted model. */
    static AgentCommand standIn(HarnessKind harness, String file) {
        return new AgentCommand(
                harness,
                List.of("node", SYNTHETIC_AGENT.resolveSibling(file).toString()),
                Map.of("MODEL_URL", modelUrl()),
                List.of());
    }

    public static AgentCommand synthetic(HarnessKind harness) {
        return new AgentCommand(harness, List.of("node", SYNTHETIC_AGENT.toString()), Map.of(), List.of());
    }

    public static AgentCommand with(AgentCommand agent, String name, String value) {
        Map<String, String> env = new HashMap<>(agent.env());
        env.put(name, value);
        return new AgentCommand(agent.harness(), agent.command(), env, agent.passEnv());
    }

    /** The native executable in the package for this platform. */
    public static String binary(String scope, String name) {
        try (Stream<Path> files = Files.walk(ROOT.resolve("node_modules").resolve(scope))) {
            return files.filter(file -> file.endsWith(name) && Files.isRegularFile(file))
                    .sorted()
                    .findFirst()
                    .orElseThrow()
                    .toString();
        } catch (IOException e) {
            throw new UncheckedIOException("Install the pinned CLIs with npm ci", e);
        }
    }

    /** The requests to the scripted model that hold this text. */
    static List<String> modelRequests(String text) throws IOException {
        try (Stream<String> requests = Files.lines(modelLog)) {
            return requests.filter(request -> request.contains(text)).toList();
        }
    }

    public static synchronized String modelUrl() {
        if (modelUrl == null) {
            try {
                modelLog = Files.createTempFile("scripted-model", ".jsonl");
                modelLog.toFile().deleteOnExit();
                ProcessBuilder builder = new ProcessBuilder(
                        "node",
                        ROOT.resolve("testkit/tools/scripted-model.mjs").toString(),
                        "--log",
                        modelLog.toString());
                builder.environment().keySet().retainAll(Set.of("PATH"));
                Process model = builder.start();
                Runtime.getRuntime().addShutdownHook(new Thread(model::destroy));
                modelUrl = model.inputReader(UTF_8).readLine();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return modelUrl;
    }

    /** The live processes that have this among their arguments. */
    public static List<ProcessHandle> running(String argument) {
        return ProcessHandle.allProcesses()
                .filter(process -> process.info()
                        .arguments()
                        .map(List::of)
                        .orElse(List.of())
                        .contains(argument))
                .toList();
    }
}
