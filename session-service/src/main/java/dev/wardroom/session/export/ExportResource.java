package dev.wardroom.session.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.wardroom.contracts.chat.Item;
import dev.wardroom.platform.http.Disposition;
import dev.wardroom.platform.identity.Identity;
import dev.wardroom.platform.json.Json;
import dev.wardroom.platform.problem.Require;
import dev.wardroom.session.chat.Chat;
import dev.wardroom.session.chat.ChatStore;
import dev.wardroom.session.storage.SessionDatabase;
import dev.wardroom.session.transcript.WholeTranscript;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.StreamingOutput;
import java.io.BufferedWriter;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.UUID;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/internal/session/chats")
@RunOnVirtualThread
public class ExportResource {
    public enum ExportFormat {
        MARKDOWN,
        JSON
    }

    private static final String MARKDOWN = "text/markdown; charset=utf-8";
    private static final int MAX_NAME = 60;

    private final Identity identity;
    private final SessionDatabase database;

    ExportResource(Identity identity, SessionDatabase database) {
        this.identity = identity;
        this.database = database;
    }

    /** The whole chat as a download: {@code format} is {@code markdown}, the default, or {@code json}. */
    @GET
    @Path("{id}/export")
    public Response exportChat(UUID id, @RestQuery @Nullable String format) {
        boolean json = Require.parameter(format, "format", ExportFormat.class) == ExportFormat.JSON;
        Chat chat = database.read(db -> ChatStore.get(db, identity.caller(), id));
        StreamingOutput body = bytes -> {
            Writer out = new BufferedWriter(new OutputStreamWriter(bytes, UTF_8));
            out.write(json ? "{\"chat\":" + Json.write(chat) + ",\"items\":[" : MarkdownExport.title(chat));
            String separator = "\n";
            for (Item item : new WholeTranscript(database, id)) {
                out.write(json ? separator + Json.write(item) : MarkdownExport.section(item));
                separator = ",\n";
            }
            out.write(json ? "\n]}\n" : "");
            out.flush();
        };
        return Response.ok(body, json ? MediaType.APPLICATION_JSON : MARKDOWN)
                .header(Disposition.HEADER, Disposition.of("attachment", nameOf(chat) + (json ? ".json" : ".md")))
                .build();
    }

    private static String nameOf(Chat chat) {
        String name = requireNonNullElse(chat.title(), "")
                .replaceAll("[^\\p{L}\\p{M}\\p{N}]+", " ")
                .strip();
        return name.isEmpty()
                ? "chat"
                : name.substring(
                        0, name.offsetByCodePoints(0, Math.min(MAX_NAME, name.codePointCount(0, name.length()))));
    }
}
