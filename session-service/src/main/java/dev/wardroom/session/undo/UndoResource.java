package dev.wardroom.session.undo;

import dev.wardroom.contracts.chat.Item;
import dev.wardroom.contracts.chat.ItemDetail;
import dev.wardroom.contracts.chat.TurnChanges;
import dev.wardroom.contracts.runner.Carry;
import dev.wardroom.platform.identity.Caller;
import dev.wardroom.platform.identity.Identity;
import dev.wardroom.platform.problem.Problem;
import dev.wardroom.platform.problem.Require;
import dev.wardroom.session.chat.ChatStore;
import dev.wardroom.session.chat.ChatWriter;
import dev.wardroom.session.chat.OpenChat;
import dev.wardroom.session.chat.Places;
import dev.wardroom.session.host.Hosts;
import dev.wardroom.session.storage.SessionDatabase;
import dev.wardroom.session.transcript.TranscriptReader;
import dev.wardroom.session.turn.Turns;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** A turn is known here by the id of the item that holds its changes. */
@Path("/internal/session/chats/{id}/turn-changes/{itemId}")
@RunOnVirtualThread
public class UndoResource {
    /** Outlasts the runner's own limit. */
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    /** @param revision the one that the person saw, so that a press acts once however often it arrives */
    public record UndoChoice(Boolean undone, Integer revision) {
        public UndoChoice {
            Require.present(undone, "undone");
            Require.present(revision, "revision");
        }
    }

    private final Identity identity;
    private final SessionDatabase database;
    private final Places places;
    private final Hosts hosts;
    private final ChatWriter chats;

    UndoResource(Identity identity, SessionDatabase database, Places places, Hosts hosts, ChatWriter chats) {
        this.identity = identity;
        this.database = database;
        this.places = places;
        this.hosts = hosts;
        this.chats = chats;
    }

    @GET
    public TurnChanges getTurnChanges(UUID id, UUID itemId) {
        return database.read(db -> changesOf(
                TranscriptReader.withoutText(
                                db, ChatStore.get(db, identity.caller(), id).id(), List.of(itemId.toString()))
                        .stream()
                        .findFirst()));
    }

    /** Undoes or redoes the turn in its files, and nowhere else. */
    @PUT
    public TurnChanges undoTurn(UUID id, UUID itemId, UndoChoice choice) {
        Caller caller = identity.caller();
        Places.Place place = places.of(caller, id);
        TurnChanges seen = getTurnChanges(id, itemId);
        if (seen.undone() == choice.undone()) {
            return seen;
        }
        chats.change(caller, id, chat -> claim(chat, itemId, choice));
        TurnChanges next = seen.toggled();
        Carry carry = next.undone()
                ? new Carry(seen.folder(), seen.after(), seen.before())
                : new Carry(seen.folder(), seen.before(), seen.after());
        try {
            hosts.post(place.runner(), "/snapshots/carry", carry, Carry.class, PATIENCE);
        } catch (RuntimeException e) {
            chats.change(caller, id, UndoResource::release);
            throw e;
        }
        chats.change(caller, id, chat -> {
            Item item = chat.transcript().find(itemId.toString()).orElseThrow();
            chat.transcript().put(item.withDetail(ItemDetail.of(next)));
            Undos.note(chat.progress(), item.id(), next);
            release(chat);
        });
        return next;
    }

    private static void claim(OpenChat chat, UUID itemId, UndoChoice choice) {
        TurnChanges changes = changesOf(chat.transcript().find(itemId.toString()));
        if (changes.revision() != choice.revision()) {
            throw Problem.conflict(
                    "stale_revision", "This turn has been undone or redone since you looked. Nothing was changed.");
        }
        if (Undos.underWay(chat.progress())) {
            throw Problem.conflict("undo_under_way", "An undo is under way in this chat. Try again in a moment.");
        }
        if (chat.progress().turn != null) {
            throw Problem.conflict(
                    "turn_running",
                    "The agent is at work, so nothing was changed. Stop it, or wait for its turn to end.");
        }
        if (!changes.folder().equals(chat.row().folder)) {
            throw Problem.conflict(
                    "folder_changed",
                    "This turn ran in " + changes.folder() + ", which is no longer the chat's folder.");
        }
        chat.progress().undoingUntil = Instant.now().plus(PATIENCE);
    }

    private static void release(OpenChat chat) {
        chat.progress().undoingUntil = null;
        Turns.startNext(chat);
    }

    private static TurnChanges changesOf(Optional<Item> item) {
        return item.map(Item::detail)
                .map(ItemDetail::changes)
                .orElseThrow(() -> Problem.notFound("record of a turn's changes"));
    }
}
