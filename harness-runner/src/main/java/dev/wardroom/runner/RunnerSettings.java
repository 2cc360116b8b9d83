package dev.wardroom.runner;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

@ConfigMapping(prefix = "wardroom.runner")
public interface RunnerSettings {
    String id();

    /** What people see. Without it, the machine's host name. */
    Optional<String> name();

    /** This runner's own origin, where session-service reaches it. */
    URI url();

    /** A private folder for the epoch and the records of owned processes. No two runners share one. */
    Path state();

    /** A folder for installed CLIs and saved attachments, which agents can read. */
    Path home();

    URI sessionUrl();

    /** How a person gets a shell on this runner, such as {@code docker compose exec runner}. */
    Optional<String> shellHint();

    /** Where the folder picker opens. Without it, the home of CLIs. */
    Optional<Path> projects();

    /** The HOME that CLIs get, and what {@code ~} means. Without it, the runner's own. */
    Optional<Path> userHome();

    /** The runner has a container to itself, which is the boundary, and in which a CLI cannot build a sandbox. */
    @WithDefault("false")
    boolean inContainer();

    SandboxSettings sandbox();

    /** For a runner that shares its machine with the server. With nothing to hide, there is no sandbox. */
    interface SandboxSettings {
        /** Folders that the runner's processes see as empty. The runner's state belongs in one of them. */
        Optional<List<Path>> hide();

        Optional<List<Path>> readOnly();

        /** The owner's choice to go without, which allows every permission mode. */
        @WithDefault("false")
        boolean off();
    }
}
