package dev.wardroom.runner.ssh;

import static dev.wardroom.runner.ssh.Shell.quote;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wardroom.contracts.chat.Attachment;
import dev.wardroom.platform.secret.Sha256;
import dev.wardroom.runner.harness.HarnessFailure;
import dev.wardroom.runner.process.HostFiles;
import dev.wardroom.runner.process.HostFolders;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A host's files, through its shell, since a server may have SFTP turned off. */
final class RemoteFiles implements HostFiles {
    /** Hears that a chat is about to have files on the host. */
    interface Ledger {
        void note(UUID chatId) throws IOException;
    }

    private final Console console;
    private final Path own;
    private final Ledger ledger;

    RemoteFiles(Console console, Path own, Ledger ledger) {
        this.console = console;
        this.own = own;
        this.ledger = ledger;
    }

    @Override
    public boolean isFolder(String path) {
        return console.run("[ -d " + quote(path) + " ]").succeeded();
    }

    @Override
    public boolean mayExist(String path) {
        try {
            return new RemoteFolders(console).kindOf(Path.of(path)) != HostFolders.Kind.MISSING;
        } catch (InvalidPathException e) {
            return false;
        } catch (HarnessFailure e) {
            return true;
        }
    }

    @Override
    public Optional<String> read(String path) {
        return answer("""
                file=%s; [ -f "$file" ] && [ $(wc -c <"$file") -le %d ] && cat <"$file"
                """, path, MAX_READ_BYTES);
    }

    @Override
    public boolean hasLine(String root, String name, Pattern line) {
        Optional<String> file = answer("""
                for file in %s/*/%s; do [ -s "$file" ] && printf %%s "$file" && exit; done; false""", root, quote(name));
        if (file.isEmpty()) {
            return false;
        }
        try (BufferedReader lines = new BufferedReader(new InputStreamReader(open(file.get()), UTF_8))) {
            return lines.lines().anyMatch(line.asMatchPredicate());
        } catch (IOException | UncheckedIOException e) {
            return false;
        }
    }

    @Override
    public List<Entry> filesBelow(String root, String suffix) throws IOException {
        // Each entry ends in two slashes, since a name may hold anything else. The first is only there for stat to have
        // one.
        Shell.Reply listing = console.run("""
                        root=%s; [ -d "$root" ] || exit 0
                        if stat -c %%Y / >/dev/null; then set -- -c '%%Y %%n//'; else set -- -f '%%m %%N//'; fi
                        cd "$root" && [ -r . ] || exit
                        for folder in ./* ./.[!.]* ./..?*; do [ ! -d "$folder" ] || [ -r "$folder" ] || exit; done
                        for folder in ./* ./.[!.]* ./..?*; do
                          for file in "$folder"/* "$folder"/.*; do [ -f "$file" ] && printf '%%s\\000' "$file"; done
                        done | xargs -0 stat -L "$@" /""".formatted(quote(root)));
        if (!listing.succeeded()) {
            throw new IOException(root + " could not be listed.");
        }
        return Stream.of(listing.text().split("//\n"))
                .filter(entry -> entry.contains(" ./") && entry.endsWith(suffix))
                .map(entry -> entry.split(" \\./", 2))
                .map(parts ->
                        new Entry(Path.of(root, parts[1]).toString(), Instant.ofEpochSecond(Long.parseLong(parts[0]))))
                .toList();
    }

    @Override
    public InputStream open(String path) throws IOException {
        return new RemoteContent(console, path);
    }

    @Override
    public Optional<String> within(String folder, String path) {
        // Programs differ on whether ".." is taken before or after a link.
        if (path.indexOf('\0') >= 0 || ("/" + path + "/").matches("(?s).*/\\.\\.?/.*")) {
            return Optional.empty();
        }
        // Each dot keeps the shell from dropping a line end at the end of a name.
        return answer("""
                        cd -P %s || exit
                        path=%s; rest=
                        case $path in /*) ;; *) path=$PWD/$path ;; esac
                        until [ -e "$path/" ] || [ -e "$path" ] || [ -L "$path" ]; do rest=/${path##*/}$rest; path=${path%%/*}; done
                        [ -e "${path:=/}" ] && real=$(readlink -f "$path" && echo .) || exit
                        printf '%%s\\000%%s' "$PWD" "${real%%??}$rest"
                        """, folder, quote(path))
                .map(found -> Stream.of(found.split("\0", 2)).map(Path::of).toList())
                .filter(paths -> paths.getLast().startsWith(paths.getFirst()))
                .map(paths -> paths.getFirst().relativize(paths.getLast()).toString());
    }

    @Override
    public String keep(String content, String suffix) throws IOException {
        Path file = own.resolve("settings").resolve(Sha256.hex(content) + suffix);
        if (!read(file.toString()).equals(Optional.of(content))) {
            write(file, content.getBytes(UTF_8));
        }
        return file.toString();
    }

    @Override
    public String attachmentFolder(UUID chatId) {
        return own.resolve("attachments").resolve(chatId.toString()).toString();
    }

    @Override
    public String saveAttachment(UUID chatId, Attachment attachment, byte[] content) throws IOException {
        ledger.note(chatId);
        Path file = attachmentFile(chatId, attachment);
        write(file, content);
        return file.toString();
    }

    @Override
    public void deleteAttachments(UUID chatId) throws IOException {
        new RemoteFolders(console).delete(Path.of(attachmentFolder(chatId)));
    }

    /** Counted before it takes its name, since to the host a cut link looks like the end of the content. */
    private void write(Path file, byte[] content) throws IOException {
        try (Shell shell = console.stream("""
                umask 077; file=%s; draft=$file.$$
                mkdir -p "${file%%/*}" && cat >"$draft" && [ $(wc -c <"$draft") -eq %d ] && mv "$draft" "$file" ||
                  { rm -f "$draft"; false; }""".formatted(quote(file.toString()), content.length))) {
            shell.feed(content);
            if (shell.status(Shell.PATIENCE) != 0) {
                throw new IOException(file + " could not be written. "
                        + (shell.isLinked() ? shell.errors() : "The connection was lost."));
            }
        }
    }

    /** Empty if the script fails or the host is out of reach, which for each caller is the careful answer. */
    private Optional<String> answer(String script, String path, Object other) {
        try {
            return Optional.of(console.run(script.formatted(quote(path), other)))
                    .filter(Shell.Reply::succeeded)
                    .map(Shell.Reply::text);
        } catch (HarnessFailure | IllegalArgumentException e) {
            return Optional.empty();
        }
    }
}
