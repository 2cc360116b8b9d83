package dev.wardroom.runner.snapshot;

import dev.wardroom.contracts.host.SshTarget;
import dev.wardroom.platform.problem.Problem;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which turns and undos are at work in which folders, on all of a runner's hosts. */
public final class Occupancy {
    final class Stay implements AutoCloseable {
        private final @Nullable UUID hostId;
        private final Path folder;
        /** Null for an undo. */
        private final @Nullable UUID chatId;

        private final CompletableFuture<Void> over = new CompletableFuture<>();
        private boolean acted;
        private volatile boolean shared;

        private Stay(@Nullable SshTarget host, String folder, @Nullable UUID chatId) {
            this.hostId = host == null ? null : host.hostId();
            this.folder = Path.of(folder);
            this.chatId = chatId;
        }

        /** It may be changing files from now on. */
        void act() {
            synchronized (Occupancy.this) {
                acted = true;
                neighbours().forEach(other -> other.shared = true);
            }
        }

        boolean wasShared() {
            return shared;
        }

        /** Complete once no undo is writing in the folder. */
        CompletableFuture<Void> calm() {
            synchronized (Occupancy.this) {
                return CompletableFuture.allOf(neighbours()
                        .filter(other -> other.chatId == null)
                        .map(other -> other.over)
                        .toArray(CompletableFuture[]::new));
            }
        }

        @Override
        public void close() {
            synchronized (Occupancy.this) {
                stays.remove(this);
            }
            over.complete(null);
        }

        private Stream<Stay> neighbours() {
            return stays.stream()
                    .filter(other -> other != this
                            && (chatId == null || !chatId.equals(other.chatId))
                            && Objects.equals(other.hostId, hostId)
                            && (other.folder.startsWith(folder) || folder.startsWith(other.folder)));
        }
    }

    private final Set<Stay> stays = new HashSet<>();

    synchronized Stay enter(UUID chatId, @Nullable SshTarget host, String folder) {
        Stay stay = new Stay(host, folder, chatId);
        stay.shared = stay.neighbours().anyMatch(other -> other.acted);
        stays.add(stay);
        return stay;
    }

    synchronized Stay enterAlone(@Nullable SshTarget host, String folder) {
        Stay stay = new Stay(host, folder, null);
        if (stay.neighbours().findAny().isPresent()) {
            throw Problem.conflict(
                    "folder_busy",
                    "Another chat is at work in this folder, so nothing was changed. Try again once its turn has ended.");
        }
        stays.add(stay);
        return stay;
    }
}
