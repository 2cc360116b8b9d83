package dev.wardroom.standalone.backup;

import static java.util.Objects.requireNonNull;

import dev.wardroom.platform.secret.PrivateFiles;
import dev.wardroom.standalone.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;

/** Puts a backup's files in place. It only ever adds, and takes back what it added unless told to keep it. */
final class FileLoad implements AutoCloseable {
    private record Saved(String entry, Shelf shelf, String path, String owner, RunnerFolders folders) {}

    private final Archive archive;
    private final List<Saved> files = new ArrayList<>();
    private final Map<Path, Path> displaced = new TreeMap<>();
    private final Deque<Path> added = new ArrayDeque<>();

    /** Writes nothing, and refuses an entry that would land outside its folder. */
    FileLoad(Archive archive, List<String> entries, Installation installation) throws IOException {
        this.archive = archive;
        for (String entry : entries) {
            Shelf shelf = Stream.of(Shelf.values())
                    .filter(known -> entry.startsWith(known.prefix))
                    .findFirst()
                    .orElseThrow(() -> stray(entry));
            String path = entry.substring(shelf.prefix.length());
            String owner = shelf.owner(path).orElseThrow(() -> stray(entry));
            if (Stream.of(path.split("/", -1)).anyMatch(FileLoad::isNoName)) {
                throw stray(entry);
            }
            archive.open(entry).close();
            RunnerFolders folders = installation
                    .folders()
                    .orElseThrow(() -> new Refusal("the backup holds a runner's files. Mount the runner's volumes,"
                            + " and set WARDROOM_RUNNER_STATE, WARDROOM_RUNNER_HOME and WARDROOM_RUNNER_USER_HOME."));
            files.add(new Saved(entry, shelf, path, owner, folders));
        }
    }

    private static boolean isNoName(String part) {
        return part.matches("\\.{0,2}|.*\0.*");
    }

    private Refusal stray(String entry) {
        return archive.damaged(entry + " is neither an attachment nor a native session");
    }

    private static Path below(Path folder, String path) {
        Path target = folder;
        for (Path part : Path.of(path)) {
            target = target.resolve(part);
            if (Files.isSymbolicLink(target)) {
                throw new Refusal(target + " is a link, which a restore does not write through. Move it away.");
            }
        }
        return target;
    }

    /** Where the agent will look, if that can be reached from here. */
    private Path folderOf(Saved file, Map<String, String> agentVariables) {
        Path own = file.folders().of(file.shelf(), agentVariables);
        Path usual = file.folders().of(file.shelf(), Map.of());
        if (own.equals(usual) || file.folders().reaches(own)) {
            return own;
        }
        displaced.put(own, usual);
        return usual;
    }

    /** The agents' own folders that are not here, each with the folder that its sessions went to instead. */
    Map<Path, Path> displaced() {
        return displaced;
    }

    /** @return the files that were already there with other content, and have been left alone */
    List<Path> write(List<NativeSession> sessions) throws IOException {
        Map<String, Map<String, String>> variables = new HashMap<>();
        sessions.forEach(session -> variables.put(session.id(), session.agentVariables()));
        List<Path> different = new ArrayList<>();
        for (Saved file : files) {
            Path target = below(folderOf(file, variables.getOrDefault(file.owner(), Map.of())), file.path());
            try (InputStream saved = archive.open(file.entry())) {
                if (!Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
                    add(target, saved);
                } else if (!holds(target, saved)) {
                    different.add(target);
                }
            }
        }
        return different;
    }

    private static boolean holds(Path file, InputStream content) throws IOException {
        try (InputStream present = Files.newInputStream(file)) {
            return IOUtils.contentEquals(present, content);
        }
    }

    /** By way of a draft, since a second attempt would take half a file for a different one. */
    private void add(Path target, InputStream content) throws IOException {
        Path draft = Files.createTempFile(addFolder(requireNonNull(target.getParent())), ".wardroom-", ".partial");
        added.push(draft);
        try (OutputStream out = Files.newOutputStream(draft, StandardOpenOption.WRITE, StandardOpenOption.SYNC)) {
            IOUtils.copy(content, out, 1 << 20);
        }
        added.push(Files.move(draft, target));
    }

    private Path addFolder(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            addFolder(requireNonNull(folder.getParent()));
            added.push(PrivateFiles.createFolder(folder));
        }
        return folder;
    }

    void keep() {
        added.clear();
    }

    @Override
    public void close() throws IOException {
        for (Path path : added) {
            Files.deleteIfExists(path);
        }
    }
}
