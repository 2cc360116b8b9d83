package dev.wardroom.runner.process;

import dev.wardroom.contracts.host.FolderEntry;
import dev.wardroom.platform.secret.PrivateFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;

final class LocalFolders implements HostFolders {
    @Override
    public Kind kindOf(Path path) {
        try {
            return Files.readAttributes(path, BasicFileAttributes.class).isDirectory() ? Kind.FOLDER : Kind.FILE;
        } catch (AccessDeniedException e) {
            return Kind.FORBIDDEN;
        } catch (IOException e) {
            return Kind.MISSING;
        }
    }

    @Override
    public List<FolderEntry> subfolders(Path folder, int most) throws IOException {
        // Only the first names are kept, however large the folder.
        TreeSet<Path> first = new TreeSet<>(Comparator.comparing(Path::toString, BY_NAME));
        try (Stream<Path> entries = Files.list(folder)) {
            entries.filter(entry -> !entry.getFileName().toString().startsWith(".") && Files.isDirectory(entry))
                    .forEach(entry -> {
                        first.add(entry);
                        if (first.size() > most) {
                            first.removeLast();
                        }
                    });
        } catch (UncheckedIOException e) {
            throw new IOException(e);
        }
        return first.stream()
                .map(entry -> new FolderEntry(
                        entry.getFileName().toString(), entry.toString(), Files.exists(entry.resolve(".git"))))
                .toList();
    }

    @Override
    public void claim(Path folder) throws IOException {
        Files.createDirectory(folder);
    }

    @Override
    public void createPrivate(Path folder) throws IOException {
        PrivateFiles.createFolder(folder);
    }

    @Override
    public void move(Path from, Path to) throws IOException {
        Files.move(from, to);
    }

    @Override
    public void delete(Path folder) throws IOException {
        FileTrees.delete(folder);
    }
}
