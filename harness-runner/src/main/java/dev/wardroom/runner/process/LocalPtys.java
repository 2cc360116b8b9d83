package dev.wardroom.runner.process;

import com.pty4j.PtyProcess;
import com.pty4j.PtyProcessBuilder;
import com.pty4j.WinSize;
import dev.wardroom.platform.secret.PrivateFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Pseudo-terminals on the runner's own machine. */
public final class LocalPtys {
    private LocalPtys() {}

    /** Native code is unpacked before it is loaded. In the shared temporary folder, an agent could replace it. */
    public static void unpackIn(Path hidden) throws IOException {
        FileTrees.delete(hidden);
        for (String library : List.of("jna", "pty4j")) {
            System.setProperty(
                    library + ".tmpdir",
                    PrivateFiles.createFolder(hidden.resolve(library))
                            .toAbsolutePath()
                            .toString());
        }
    }

    /** It leads a session of its own. */
    static PtyProcess start(List<String> command, String folder, Map<String, String> environment) throws IOException {
        return new PtyProcessBuilder(command.toArray(String[]::new))
                .setDirectory(folder)
                .setEnvironment(environment)
                .setInitialColumns(Pty.Size.FIRST.columns())
                .setInitialRows(Pty.Size.FIRST.rows())
                .setUnixOpenTtyToPreserveOutputAfterTermination(true)
                .start();
    }

    static Pty of(PtyProcess process, Child child) {
        return new Pty(child, size -> resize(process, size), () -> {
            try {
                process.getInputStream().close();
            } catch (IOException e) {
                // Its processes are ended either way.
            }
        });
    }

    private static void resize(PtyProcess process, Pty.Size size) {
        try {
            process.setWinSize(new WinSize(size.columns(), size.rows()));
        } catch (IllegalStateException e) {
            // It has been hung up.
        }
    }
}
