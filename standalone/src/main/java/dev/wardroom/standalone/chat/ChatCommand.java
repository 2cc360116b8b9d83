package dev.wardroom.standalone.chat;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.wardroom.contracts.chat.TurnStatus;
import dev.wardroom.contracts.host.SignInState;
import dev.wardroom.session.agent.Agent;
import dev.wardroom.session.chat.Chat;
import dev.wardroom.session.host.Host;
import dev.wardroom.session.project.Project;
import dev.wardroom.standalone.Environment;
import dev.wardroom.standalone.Home;
import dev.wardroom.standalone.Refusal;
import dev.wardroom.standalone.client.Api;
import dev.wardroom.standalone.client.Catalog;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "chat",
        description =
                "Run one turn on the running server. The reply goes to standard output, and the rest to standard error.",
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {"0:The turn completed.", "1:It failed or was stopped.", "2:The arguments are wrong."})
public final class ChatCommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "PROMPT",
            arity = "1..*",
            description = "What to say, or - to read it from standard input.")
    List<String> words = List.of();

    @Option(
            names = "--project",
            paramLabel = "NAME",
            description = "Default: the project that holds this folder, added if there is none.")
    @Nullable
    String projectName;

    @Option(
            names = "--agent",
            paramLabel = "NAME",
            description = "An agent's name, or claude, codex or opencode. Default: the first.")
    @Nullable
    String agentName;

    @Option(
            names = "--continue",
            paramLabel = "CHAT",
            description = "The id of a chat to carry on, in place of a new one.")
    @Nullable
    UUID chatId;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (chatId != null && (projectName != null || agentName != null)) {
            throw new Refusal("a chat keeps its project and agent, so --continue goes without --project and --agent.");
        }
        String prompt =
                words.equals(List.of("-")) ? new String(System.in.readAllBytes(), UTF_8) : String.join(" ", words);
        if (prompt.isBlank()) {
            throw new Refusal("the prompt is empty.");
        }
        Api api = new Api(Home.fromEnvironment());
        Catalog catalog = new Catalog(api);
        Chat chat;
        if (chatId == null) {
            Agent agent = agent(catalog);
            Place place = place(catalog);
            chat = catalog.addChat(place.project(), place.hostId(), agent);
        } else {
            chat = api.get("/chats/" + chatId, Chat.class);
        }
        return new TerminalTurn(api, chat).run(prompt) == TurnStatus.COMPLETED ? 0 : 1;
    }

    private record Place(Project project, UUID hostId) {
        Place(Project project) {
            this(project, project.hostId());
        }

        String folder() {
            return project.folderOn(hostId);
        }
    }

    private Place place(Catalog catalog) {
        List<Project> projects = catalog.projects();
        if (projectName != null) {
            return projects.stream()
                    .filter(project -> project.name().equalsIgnoreCase(projectName))
                    .findFirst()
                    .map(Place::new)
                    .orElseThrow(() -> new Refusal("there is no project \"" + projectName + "\" among "
                            + projects.stream().map(Project::name).toList() + "."));
        }
        Path here = Environment.workingFolder();
        // A folder of the same name on an SSH host is not this one.
        List<UUID> machines = catalog.hosts().stream()
                .filter(host -> host.ssh() == null)
                .map(Host::id)
                .toList();
        return projects.stream()
                .flatMap(project -> project.folders().stream().map(folder -> new Place(project, folder.hostId())))
                .filter(place -> machines.contains(place.hostId()) && here.startsWith(place.folder()))
                .max(Comparator.comparingInt(place -> place.folder().length()))
                .orElseGet(() -> new Place(catalog.addProject(
                        requireNonNullElse(here.getFileName(), here).toString(), here)));
    }

    private Agent agent(Catalog catalog) {
        List<Agent> agents = catalog.agents();
        return agents.stream()
                .filter(agent -> agentName == null || agent.name().equalsIgnoreCase(agentName))
                .findFirst()
                .or(() -> agents.stream()
                        .filter(agent -> agent.harness().name().equalsIgnoreCase(agentName))
                        .findFirst())
                .or(() -> catalog.harnesses().stream()
                        .filter(harness ->
                                agentName == null || harness.harness().name().equalsIgnoreCase(agentName))
                        .min(Comparator.comparing(harness -> harness.signIn() != SignInState.SIGNED_IN))
                        .map(harness -> catalog.addAgent(harness, Map.of())))
                .orElseThrow(() -> new Refusal(
                        agentName == null
                                ? "none of Claude Code, Codex and OpenCode was found. Install one from the web app."
                                : "there is no installed CLI or agent \"" + agentName + "\". The agents are "
                                        + agents.stream().map(Agent::name).toList() + "."));
    }
}
