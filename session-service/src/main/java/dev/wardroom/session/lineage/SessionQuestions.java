package dev.wardroom.session.lineage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wardroom.contracts.chat.Item;
import dev.wardroom.contracts.host.AgentCommand;
import dev.wardroom.contracts.host.HarnessCapability;
import dev.wardroom.contracts.host.NativeSession;
import dev.wardroom.contracts.host.SlashCommand;
import dev.wardroom.contracts.runner.Launch;
import dev.wardroom.session.host.Hosts;
import dev.wardroom.session.host.Runner;
import jakarta.inject.Singleton;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks a host's runner about an agent's native sessions in a project's folder. No transaction waits for it. */
@Singleton
class SessionQuestions {
    /** A CLI may take 90 s to start, and the runner's own word on that is the better one. */
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final Hosts hosts;

    SessionQuestions(Hosts hosts) {
        this.hosts = hosts;
    }

    List<NativeSession> sessions(Runner runner, AgentCommand agent, String folder) {
        return List.of(ask(runner, "list", launch(runner, agent, folder, null), NativeSession[].class));
    }

    List<Item> history(Runner runner, AgentCommand agent, String folder, String id) {
        String route = "history?id=" + URLEncoder.encode(id, UTF_8);
        return List.of(ask(runner, route, launch(runner, agent, folder, null), Item[].class));
    }

    String fork(Runner runner, AgentCommand agent, String folder, String id) {
        return ask(runner, "fork", launch(runner, agent, folder, id), NativeSession.class)
                .id();
    }

    List<SlashCommand> commands(Runner runner, AgentCommand agent, String folder, UUID chatId) {
        List<HarnessCapability> capabilities = hosts.options(runner, agent).capabilities();
        List<SlashCommand> commands = new ArrayList<>();
        if (capabilities.contains(HarnessCapability.COMPACT)) {
            commands.add(SlashCommand.COMPACT);
        }
        if (capabilities.contains(HarnessCapability.SLASH_COMMANDS)) {
            Stream.of(ask(runner, "commands/" + chatId, launch(runner, agent, folder, null), SlashCommand[].class))
                    .filter(command ->
                            commands.stream().noneMatch(known -> known.name().equals(command.name())))
                    .forEachOrdered(commands::add);
        }
        return commands;
    }

    private static Launch launch(Runner runner, AgentCommand agent, String folder, @Nullable String toFork) {
        return new Launch(agent, folder, toFork, false, runner.ssh(), toFork != null);
    }

    private <T> T ask(Runner runner, String route, Launch launch, Class<T> type) {
        return hosts.post(runner, "/sessions/" + route, launch, type, PATIENCE);
    }
}
