package dev.wardroom.session.project;

import static java.util.Objects.requireNonNullElse;

import dev.wardroom.contracts.Topic;
import dev.wardroom.contracts.approval.ApprovalCommand.ForgetProject;
import dev.wardroom.contracts.errand.SessionEvent.ProjectDeleted;
import dev.wardroom.platform.http.Page;
import dev.wardroom.platform.identity.Caller;
import dev.wardroom.platform.identity.Identity;
import dev.wardroom.platform.problem.Problem;
import dev.wardroom.platform.problem.Require;
import dev.wardroom.session.chat.ChatStore;
import dev.wardroom.session.chat.ChatWriter;
import dev.wardroom.session.host.Hosts;
import dev.wardroom.session.host.Runner;
import dev.wardroom.session.storage.SessionDatabase;
import dev.wardroom.session.storage.SessionOutbox;
import dev.wardroom.session.turn.Turns;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.UUID;
import org.jboss.resteasy.reactive.ResponseStatus;
import org.jspecify.annotations.Nullable;

@Path("/internal/session/projects")
@RunOnVirtualThread
public class ProjectResource {
    private static final int MAX_PATH = 4096;

    public record NewProject(
            String name, String folder, @Nullable UUID hostId) {
        public NewProject {
            name = Require.name(name, "name");
            folder = Require.filled(folder, "folder", MAX_PATH);
        }
    }

    public record ProjectChange(
            @Nullable String name, @Nullable String folder) {
        public ProjectChange {
            name = name == null ? null : Require.name(name, "name");
            folder = folder == null ? null : Require.filled(folder, "folder", MAX_PATH);
        }
    }

    private final Identity identity;
    private final SessionDatabase database;
    private final SessionOutbox outbox;
    private final Hosts hosts;
    private final ChatWriter chats;

    ProjectResource(Identity identity, SessionDatabase database, SessionOutbox outbox, Hosts hosts, ChatWriter chats) {
        this.identity = identity;
        this.database = database;
        this.outbox = outbox;
        this.hosts = hosts;
        this.chats = chats;
    }

    @GET
    public Page<Project> listProjects() {
        return Page.whole(database.read(db -> ProjectStore.list(db, identity.caller())));
    }

    @POST
    @ResponseStatus(201)
    public Project createProject(NewProject project) {
        Runner runner = hosts.chosen(identity.caller(), project.hostId());
        String folder = hosts.folders(runner, project.folder()).path();
        return database.transact(db -> ProjectStore.add(
                db, identity.caller(), project.name(), runner.host().id(), folder));
    }

    /** Another folder ends the chats' runtimes, which would go on working in the old one. */
    @PATCH
    @Path("{id}")
    public Project changeProject(UUID id, ProjectChange change) {
        Caller caller = identity.caller();
        Project known = database.read(db -> ProjectStore.lock(db, caller, id));
        String folder = change.folder() == null
                ? known.folder()
                : hosts.folders(hosts.get(caller, known.hostId()), change.folder())
                        .path();
        return database.transact(db -> {
            Project project = ProjectStore.lock(db, caller, id);
            if (!folder.equals(project.folder())) {
                chats.change(
                        db, ChatStore.idsInProject(db, id), all -> all.values().forEach(Turns::shelve));
            }
            return ProjectStore.update(db, id, requireNonNullElse(change.name(), project.name()), folder);
        });
    }

    /** Its chats, rules and monitors go with it. Its folder is not touched. */
    @DELETE
    @Path("{id}")
    public void deleteProject(UUID id) {
        database.write(db -> {
            Project project = ProjectStore.lock(db, identity.caller(), id);
            if (!identity.caller().owner()) {
                throw Problem.forbidden("Only the owner can delete a project.");
            }
            chats.change(db, ChatStore.idsInProject(db, id), all -> all.values().forEach(Turns::delete));
            ProjectStore.delete(db, project);
            outbox.add(db, Topic.APPROVAL_COMMANDS, id, new ForgetProject(id));
            outbox.add(db, Topic.SESSION_EVENTS, id, new ProjectDeleted(id));
        });
    }
}
