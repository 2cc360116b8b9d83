package dev.wardroom.standalone.backup;

import dev.wardroom.platform.secret.Vault;
import dev.wardroom.standalone.Environment;
import dev.wardroom.standalone.Refusal;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jdbi.v3.core.Handle;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "restore", description = "Load a backup into an empty installation whose server is stopped.")
public final class RestoreCommand implements Callable<Integer> {
    @Parameters(paramLabel = "FILE", description = "What `wardroom backup` wrote.")
    String name = "";

    @Override
    public Integer call() throws Exception {
        Installation installation = Installation.fromEnvironment();
        try (Archive archive = new Archive(Environment.path(name))) {
            Manifest manifest = archive.verify();
            Vault savedVault = new Vault(archive.text(Manifest.KEY_ENTRY));
            try (FileLoad files = new FileLoad(archive, manifest.files(), installation);
                    AdminAccess access = installation.openToWrite()) {
                Handle db = access.db();
                List<ServiceSchema> schemas = loadTables(db, manifest, archive);
                Vault vault = new Vault(installation.masterKey());
                Reseal reseal = new Reseal(savedVault, vault);
                int unopened = schemas.stream().mapToInt(reseal::apply).sum();
                Pause.apply(db, schemas);
                Pause.handOver(db, manifest.runnerId(), installation.runnerId());
                // Before the commit: if this is cut short, the installation is still empty and can be tried again.
                List<Path> different = files.write(NativeSession.all(db, vault));
                // A commit that seems to fail may have gone through.
                files.keep();
                db.commit();
                report(manifest, different, files.displaced(), unopened);
            }
        }
        return 0;
    }

    private static List<ServiceSchema> loadTables(Handle db, Manifest manifest, Archive archive) throws IOException {
        List<ServiceSchema> present = ServiceSchema.all(db);
        Vacancy.require(db, present);
        List<ServiceSchema> loaded = new ArrayList<>();
        for (Manifest.Schema saved : manifest.schemas()) {
            ServiceSchema schema = new ServiceSchema(db, saved.name());
            if (!present.contains(schema)) {
                throw new Refusal("the database has no " + saved.name() + " schema. Run `wardroom provision` first.");
            }
            try {
                TableLoad.read(schema, saved, archive);
            } catch (SQLException e) {
                throw new Refusal("PostgreSQL refused the " + saved.name() + " tables, so nothing was restored: "
                        + String.valueOf(e.getMessage()).lines().findFirst().orElse(""));
            }
            loaded.add(schema);
        }
        return loaded;
    }

    private static void report(Manifest manifest, List<Path> different, Map<Path, Path> displaced, int unopened) {
        System.out.println("Restored the backup of " + manifest.createdAt() + " (" + manifest.summary() + ").");
        System.out.println("The server will start paused: queued messages are held until you send them, and monitors"
                + " until you resume automation. Sign in again, and change the folder of any project that has moved.");
        different.forEach(file -> System.err.println("Left as it is, since it differs from the backup's: " + file));
        displaced.forEach((own, usual) ->
                System.err.println("An agent's own folder is not here: " + own.getParent() + ". Its sessions are in "
                        + usual + ". Remove the agent's variable that names it, and the agent will find them."));
        if (unopened > 0) {
            System.err.println("Secrets that do not open with the backup's key: " + unopened + ". Enter them again.");
        }
    }
}
