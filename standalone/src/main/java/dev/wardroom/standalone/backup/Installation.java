package dev.wardroom.standalone.backup;

import dev.wardroom.platform.secret.Secrets;
import dev.wardroom.standalone.Deployment;
import dev.wardroom.standalone.Environment;
import dev.wardroom.standalone.Home;
import dev.wardroom.standalone.Refusal;
import dev.wardroom.standalone.server.HomeDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.logging.Level;
import java.util.logging.Logger;

/** What is backed up or restored into: a standalone home, or separate services and one of their runners. */
sealed interface Installation {
    static Installation fromEnvironment() {
        // Quarkus never boots here, so the libraries' lines would pile up in memory and be printed at exit.
        Logger.getLogger("").setLevel(Level.OFF);
        return Environment.variable("WARDROOM_DATABASE_URL").isPresent()
                ? new Separate(Deployment.required("WARDROOM_RUNNER_ID"), Separate.volumes())
                : new Standalone(Home.fromEnvironment());
    }

    String runnerId();

    /** Empty if the runner's volumes are not mounted here. */
    Optional<RunnerFolders> folders();

    String masterKey();

    AdminAccess openToRead() throws IOException, SQLException, InterruptedException;

    AdminAccess openToWrite() throws IOException, SQLException, InterruptedException;

    /** A folder that no agent can write. */
    default Path scratch() {
        return Path.of(System.getProperty("java.io.tmpdir"));
    }

    record Standalone(Home home) implements Installation {
        @Override
        public Path scratch() {
            return home.server();
        }

        @Override
        public String runnerId() {
            return "local";
        }

        @Override
        public Optional<RunnerFolders> folders() {
            Map<String, String> variables = new HashMap<>();
            variables.put("HOME", Environment.userHome().toString());
            for (String name : List.of("CLAUDE_CONFIG_DIR", "CODEX_HOME", "XDG_DATA_HOME")) {
                Environment.variable(name).ifPresent(value -> variables.put(name, value));
            }
            return Optional.of(
                    new RunnerFolders(home.runnerState(), home.runner(), variables, UnaryOperator.identity()));
        }

        @Override
        public String masterKey() {
            return new Secrets(home.secrets()).get(Secrets.MASTER_KEY);
        }

        @Override
        public AdminAccess openToRead() throws IOException, SQLException, InterruptedException {
            if (!HomeDatabase.exists(home)) {
                throw new Refusal("there is nothing to back up in " + home.root() + ". Is WARDROOM_HOME right?");
            }
            HomeDatabase database = HomeDatabase.shared(home);
            return new AdminAccess(database::connectAsAdmin, database);
        }

        @Override
        public AdminAccess openToWrite() throws IOException, SQLException, InterruptedException {
            HomeDatabase database = HomeDatabase.exclusive(home);
            return new AdminAccess(database::connectAsAdmin, database);
        }
    }

    record Separate(String runnerId, Optional<RunnerFolders> folders) implements Installation {
        private static Optional<RunnerFolders> volumes() {
            if (Environment.variable("WARDROOM_RUNNER_HOME").isEmpty()
                    && Environment.variable("WARDROOM_RUNNER_USER_HOME").isEmpty()) {
                return Optional.empty();
            }
            Path userHome = Environment.path(Deployment.required("WARDROOM_RUNNER_USER_HOME"));
            if (!Files.isDirectory(userHome)) {
                throw new Refusal("WARDROOM_RUNNER_USER_HOME is " + userHome + ", which is not a folder.");
            }
            return Optional.of(RunnerFolders.mounted(
                    Environment.path(Deployment.required("WARDROOM_RUNNER_STATE")),
                    Environment.path(Deployment.required("WARDROOM_RUNNER_HOME")),
                    userHome));
        }

        @Override
        public String masterKey() {
            return Deployment.secrets().get(Secrets.MASTER_KEY);
        }

        @Override
        public AdminAccess openToRead() {
            return new AdminAccess(Deployment::database, () -> {});
        }

        @Override
        public AdminAccess openToWrite() {
            return openToRead();
        }
    }
}
