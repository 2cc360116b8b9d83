package dev.wardroom.standalone.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wardroom.contracts.host.HarnessKind;
import dev.wardroom.standalone.Refusal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** A stand-in for the model APIs on loopback, so that a real CLI runs with no account. It ends when this JVM does. */
final class ScriptedModel implements AutoCloseable {
    private static final String KEY = "not-a-real-key-0000";

    private final Process process;
    private final String url;
    private final Path codexSettings;

    /** @param source a file that it serves, for a monitor to watch */
    ScriptedModel(Path files, Path source) throws IOException {
        codexSettings = files.resolve("scripted-codex.toml");
        ProcessBuilder node = new ProcessBuilder(
                        "node",
                        files.resolve("scripted-model.mjs").toString(),
                        "--demo",
                        files.toString(),
                        "--source",
                        source.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        try {
            process = node.start();
        } catch (IOException e) {
            throw new Refusal("the demo needs Node.js 20 or later on the PATH.");
        }
        url = Optional.ofNullable(process.inputReader(UTF_8).readLine())
                .orElseThrow(() -> new Refusal("the scripted model did not start. It needs Node.js 20 or later."));
    }

    String url() {
        return url;
    }

    /** Points a harness at this model, and gives the variables that its agent needs. */
    Map<String, String> connect(HarnessKind harness, Path userHome) {
        if (harness == HarnessKind.CLAUDE) {
            return Map.of(
                    "ANTHROPIC_BASE_URL",
                    url,
                    "ANTHROPIC_API_KEY",
                    KEY,
                    "NO_PROXY",
                    "127.0.0.1",
                    "CLAUDE_CONFIG_DIR",
                    userHome.resolve(".claude").toString(),
                    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC",
                    "1",
                    "DISABLE_AUTOUPDATER",
                    "1");
        }
        try {
            Path folder = Files.createDirectories(userHome.resolve(".codex"));
            String settings = Files.readString(codexSettings).replace("MODEL_URL", url);
            Files.writeString(folder.resolve("config.toml"), settings + "env_key = \"SCRIPTED_API_KEY\"\n");
            return Map.of("CODEX_HOME", folder.toString(), "SCRIPTED_API_KEY", KEY, "NO_PROXY", "127.0.0.1");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        process.destroy();
    }
}
