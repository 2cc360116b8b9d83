package dev.wardroom.standalone.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wardroom.platform.json.Json;
import dev.wardroom.standalone.Environment;
import dev.wardroom.standalone.PrivateZip;
import dev.wardroom.standalone.Refusal;
import dev.wardroom.standalone.Version;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jdbi.v3.core.Handle;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "backup", description = "Save everything to one new file. The server may be running.")
public final class BackupCommand implements Callable<Integer> {
    @Parameters(paramLabel = "FILE", description = "The zip archive to create. It holds the master key.")
    String name = "";

    @Override
    public Integer call() throws Exception {
        Path file = Environment.path(name);
        Installation installation = Installation.fromEnvironment();
        try (PrivateZip zip = new PrivateZip(file);
                AdminAccess access = installation.openToRead()) {
            Handle db = access.db();
            db.execute("set transaction isolation level repeatable read, read only");
            Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
            List<Manifest.Schema> schemas = writeTables(db, zip);
            FileDump files = new FileDump(installation, zip);
            Manifest manifest = new Manifest(Version.current(), now, installation.runnerId(), schemas, files.write(db));
            zip.entry(Manifest.KEY_ENTRY).write(installation.masterKey().getBytes(UTF_8));
            zip.entry(Manifest.ENTRY).write(Json.bytes(manifest));
            zip.finish();

            System.out.println(
                    "Saved " + file + " (" + manifest.summary() + "). It holds the master key: keep it private.");
            if (files.missingSessions() > 0) {
                System.err.println(
                        "Chats saved without the agent's native session: " + files.missingSessions()
                                + ". It is on a runner whose volumes are not here, belongs to Hermes or an ACP agent, or has been deleted.");
            }
        }
        return 0;
    }

    private static List<Manifest.Schema> writeTables(Handle db, PrivateZip zip) throws IOException, SQLException {
        List<ServiceSchema> schemas = ServiceSchema.all(db);
        if (schemas.isEmpty()
                || schemas.stream().anyMatch(schema -> schema.tables().isEmpty())) {
            throw new Refusal("there is nothing to back up: not every service has run on this database yet.");
        }
        List<Manifest.Schema> saved = new ArrayList<>();
        for (ServiceSchema schema : schemas) {
            saved.add(TableDump.write(schema, zip));
        }
        return saved;
    }
}
