package dev.wardroom.standalone.backup;

import dev.wardroom.platform.secret.Vault;
import dev.wardroom.standalone.PrivateZip;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.security.GeneralSecurityException;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.IOUtils;
import org.jdbi.v3.core.Handle;

/** Copies the saved attachments and native sessions of the snapshot's chats, and of no others, and the runner's SSH key into a backup. */
final class FileDump {
    private record Place(Shelf shelf, Path folder) {}

    private final Installation installation;
    private final PrivateZip zip;
    private final Map<Place, Set<String>> wanted = new HashMap<>();
    private final Set<String> missingSessions = new HashSet<>();
    private final Set<String> entries = new LinkedHashSet<>();

    FileDump(Installation installation, PrivateZip zip) {
        this.installation = installation;
        this.zip = zip;
    }

    /** @return the names of the entries */
    List<String> write(Handle db) throws IOException, GeneralSecurityException {
        new ServiceSchema(db, "session").enter();
        db.select("select id::text from chat")
                .mapTo(String.class)
                .forEach(chat -> want(Shelf.ATTACHMENTS, Map.of(), chat));
        want(Shelf.SSH, Map.of(), Shelf.RUNNER_KEY);
        for (NativeSession session : NativeSession.all(db, new Vault(installation.masterKey()))) {
            missingSessions.add(session.id());
            session.shelf().ifPresent(shelf -> want(shelf, session.agentVariables(), session.id()));
        }
        for (Place place : wanted.keySet()) {
            if (place.shelf() == Shelf.OPENCODE) {
                export(place);
            }
            if (Files.isDirectory(place.folder())) {
                search(place);
            }
        }
        return List.copyOf(entries);
    }

    /** How many chats have a native session that is not in the backup. */
    int missingSessions() {
        return missingSessions.size();
    }

    private void want(Shelf shelf, Map<String, String> agentVariables, String owner) {
        installation
                .folders()
                .map(folders -> new Place(shelf, folders.of(shelf, agentVariables)))
                .ifPresent(place ->
                        wanted.computeIfAbsent(place, _ -> new HashSet<>()).add(owner));
    }

    /** Before the folder is searched, since what a restore left there is older. */
    private void export(Place place) throws IOException {
        Path file = place.folder().resolveSibling("opencode.db");
        if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
            return;
        }
        try (OpenCodeDatabase database = new OpenCodeDatabase(file, installation.scratch())) {
            for (String id : wanted.getOrDefault(place, Set.of())) {
                String name = id + ".json";
                String entry = place.shelf().prefix + name;
                if (place.shelf().owner(name).isPresent()
                        && !entries.contains(entry)
                        && database.export(id, zip, entry)) {
                    entries.add(entry);
                    missingSessions.remove(id);
                }
            }
        } catch (SQLException e) {
            // The rest is still worth saving, and the sessions that were missed are counted.
            System.err.println("OpenCode's sessions cannot be read from " + file + ": " + e.getMessage());
        }
    }

    /** Agents can write these folders, so no link in them is followed. */
    private void search(Place place) throws IOException {
        Path root = place.folder().toRealPath();
        Set<String> owners = wanted.getOrDefault(place, Set.of());
        Files.walkFileTree(root, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
                String path = root.relativize(file).toString();
                Optional<String> owner = place.shelf().owner(path).filter(owners::contains);
                if (attributes.isRegularFile() && owner.isPresent() && copy(file, place.shelf(), path)) {
                    missingSessions.remove(owner.get());
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
                // A CLI's folder also holds work that is not ours, and a session that is missed is counted.
                return failure instanceof NoSuchFileException
                                || (place.shelf() != Shelf.ATTACHMENTS && place.shelf() != Shelf.SSH)
                        ? FileVisitResult.CONTINUE
                        : super.visitFileFailed(file, failure);
            }
        });
    }

    /** @return false if the file has been deleted meanwhile */
    private boolean copy(Path file, Shelf shelf, String path) throws IOException {
        try (FileChannel in = FileChannel.open(file, StandardOpenOption.READ, LinkOption.NOFOLLOW_LINKS)) {
            if (entries.add(shelf.prefix + path)) {
                long length = shelf != Shelf.ATTACHMENTS && path.endsWith(".jsonl") ? wholeLines(in) : in.size();
                IOUtils.copyLarge(Channels.newInputStream(in), zip.entry(shelf.prefix + path), 0, length);
            }
            return true;
        } catch (NoSuchFileException e) {
            return false;
        }
    }

    /** A running CLI may be halfway through a line, which would spoil the next one that it adds after a restore. */
    private static long wholeLines(FileChannel file) throws IOException {
        ByteBuffer last = ByteBuffer.allocate(1);
        long length = file.size();
        while (length > 0 && (file.read(last.clear(), length - 1) < 1 || last.get(0) != '\n')) {
            length--;
        }
        return length;
    }
}
