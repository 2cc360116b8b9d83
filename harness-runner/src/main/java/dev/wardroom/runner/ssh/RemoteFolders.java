package dev.wardroom.runner.ssh;

import dev.wardroom.contracts.host.FolderEntry;
import dev.wardroom.runner.process.HostFolders;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

record RemoteFolders(Console console) implements HostFolders {
    @Override
    public Kind kindOf(Path path) {
        return Kind.valueOf(console.run("""
                        path=%s
                        if [ -d "$path" ]; then echo FOLDER; exit; fi
                        if [ -e "$path" ]; then echo FILE; exit; fi
                        until [ -d "$path" ]; do path=$(dirname "$path"); done
                        if [ -x "$path" ]; then echo MISSING; else echo FORBIDDEN; fi""".formatted(quote(path))).text().strip());
    }

    @Override
    public List<FolderEntry> subfolders(Path folder, int most) throws IOException {
        // A slash can be in no name, and neither can it be in the flag that follows each.
        String listing = require("""
                cd %s && [ -r . ] || exit
                for name in *; do
                  if [ -e "$name/.git" ]; then printf '%%s+/' "$name"; elif [ -d "$name" ]; then printf '%%s-/' "$name"; fi
                done""".formatted(quote(folder)), folder);
        return Stream.of(listing.split("/"))
                .filter(entry -> !entry.isEmpty())
                .map(entry -> {
                    String name = entry.substring(0, entry.length() - 1);
                    return new FolderEntry(
                            name, folder.toString().replaceFirst("/$", "") + "/" + name, entry.endsWith("+"));
                })
                .sorted(Comparator.comparing(FolderEntry::name, BY_NAME))
                .limit(most)
                .toList();
    }

    @Override
    public void claim(Path folder) throws IOException {
        if (!console.run("mkdir " + quote(folder)).succeeded()) {
            throw switch (kindOf(folder)) {
                case FOLDER, FILE -> new FileAlreadyExistsException(folder.toString());
                case MISSING, FORBIDDEN -> new AccessDeniedException(folder.toString());
            };
        }
    }

    @Override
    public void createPrivate(Path folder) throws IOException {
        require("umask 077; mkdir -p " + quote(folder), folder);
    }

    @Override
    public void move(Path from, Path to) throws IOException {
        require("mv " + quote(from) + " " + quote(to), from);
    }

    @Override
    public void delete(Path folder) throws IOException {
        require("rm -rf " + quote(folder), folder);
    }

    private String require(String script, Path concerned) throws IOException {
        Shell.Reply reply = console.run(script);
        if (!reply.succeeded()) {
            throw new AccessDeniedException(concerned.toString());
        }
        return reply.text();
    }

    /** Absolute, so that no program takes it for an option. */
    private static String quote(Path path) {
        return Shell.quote(Path.of("/").resolve(path).toString());
    }
}
