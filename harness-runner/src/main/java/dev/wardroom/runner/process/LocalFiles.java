package dev.wardroom.runner.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.wardroom.contracts.chat.Attachment;
import dev.wardroom.platform.secret.PrivateFiles;
import dev.wardroom.platform.secret.Sha256;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;

final class LocalFiles implements HostFiles {

    private final Path home;
    private final Sandbox sandbox;

    LocalFiles(Path home, Sandbox sandbox) {
        this.home = home;
        this.sandbox = sandbox;
    }

    @Override
    public boolean isFolder(String path) {
        return Files.isDirectory(Path.of(path));
    }

    @Override
    public boolean mayExist(String path) {
        try {
            return !Files.notExists(Path.of(path));
        } catch (InvalidPathException e) {
            return false;
        }
    }

    @Override
    public Optional<String> read(String path) {
        try {
            Path file = Path.of(path);
            return Files.isRegularFile(file) && !sandbox.hides(file) && Files.size(file) <= MAX_READ_BYTES
                    ? Optional.of(new String(Files.readAllBytes(file), UTF_8))
                    : Optional.empty();
        } catch (IOException | InvalidPathException e) {
            return Optional.empty();
        }
    }

    @Override
    public boolean hasLine(String root, String name, Pattern line) {
        try (Stream<Path> folders = Files.list(Path.of(root))) {
            Optional<Path> file = folders.map(folder -> folder.resolve(name))
                    .filter(Files::exists)
                    .findFirst();
            try (Stream<String> lines = file.isPresent() ? Files.lines(file.get()) : Stream.empty()) {
                return lines.anyMatch(line.asMatchPredicate());
            }
        } catch (IOException | UncheckedIOException | InvalidPathException e) {
            return false;
        }
    }

    @Override
    public List<Entry> filesBelow(String root, String suffix) throws IOException {
        Path top = Path.of(root);
        if (!Files.isDirectory(top)) {
            return List.of();
        }
        try (Stream<Path> files = Files.walk(top, 2, FileVisitOption.FOLLOW_LINKS)) {
            return files.filter(file -> !top.equals(file.getParent()))
                    .filter(file -> file.toString().endsWith(suffix) && Files.isRegularFile(file))
                    .map(file -> new Entry(
                            file.toString(), Instant.ofEpochMilli(file.toFile().lastModified())))
                    .toList();
        } catch (UncheckedIOException e) {
            throw new IOException(e);
        }
    }

    @Override
    public InputStream open(String path) throws IOException {
        if (sandbox.hides(Path.of(path))) {
            throw new NoSuchFileException(path);
        }
        return Files.newInputStream(Path.of(path));
    }

    @Override
    public Optional<String> within(String folder, String path) {
        try {
            Path root = Path.of(folder).toRealPath();
            Path target = root.resolve(path);
            // Programs differ on whether ".." is taken before or after a link.
            if (!target.equals(target.normalize())) {
                return Optional.empty();
            }
            Path existing = target;
            while (!Files.exists(existing, LinkOption.NOFOLLOW_LINKS)) {
                existing = requireNonNull(existing.getParent());
            }
            Path real = existing.toRealPath().resolve(existing.relativize(target));
            return real.startsWith(root) ? Optional.of(root.relativize(real).toString()) : Optional.empty();
        } catch (IOException | InvalidPathException e) {
            return Optional.empty();
        }
    }

    @Override
    public String keep(String content, String suffix) throws IOException {
        Path file = PrivateFiles.createFolder(home.resolve("settings")).resolve(Sha256.hex(content) + suffix);
        PrivateFiles.write(file, content);
        return file.toString();
    }

    @Override
    public String attachmentFolder(UUID chatId) {
        return home.resolve("attachments").resolve(chatId.toString()).toString();
    }

    @Override
    public String saveAttachment(UUID chatId, Attachment attachment, byte[] content) throws IOException {
        Path file = attachmentFile(chatId, attachment);
        PrivateFiles.createFolder(requireNonNull(file.getParent()));
        return Files.write(file, content).toString();
    }

    @Override
    public void deleteAttachments(UUID chatId) throws IOException {
        FileTrees.delete(Path.of(attachmentFolder(chatId)));
    }
}
