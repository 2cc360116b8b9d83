package dev.wardroom.standalone.backup;

import dev.wardroom.standalone.Refusal;
import java.util.List;
import org.jdbi.v3.core.Handle;

/**
 * Makes restored data wait for a person. The original server may have gone on after the backup, so whatever was about to
 * happen may have happened. These statements meet the schema of every version that could have made the backup.
 */
final class Pause {
    private Pause() {}

    static void apply(Handle db, List<ServiceSchema> schemas) {
        for (ServiceSchema schema : schemas) {
            if (schema.enter().tables().contains("outbox")) {
                db.execute("delete from outbox");
            }
        }

        // With epoch 0, any runner is a later life: its first heartbeat interrupts the turns, and sends none again.
        new ServiceSchema(db, "session").enter();
        db.execute("update host set epoch = 0, heartbeat = 0, leaving = true");
        db.execute("update chat set progress = (progress::jsonb || ?::jsonb)::json", """
                {"held": true, "epoch": 0}""");

        // The command to expire one may have been in an outbox or on a topic.
        new ServiceSchema(db, "approval").enter();
        db.execute("""
                with expired as (
                    update approval set status = 'EXPIRED', decided_at = now() where status = 'PENDING' returning *)
                insert into audit (id, actor, action, project_id, chat_id, request)
                select gen_random_uuid(), 'Wardroom', 'EXPIRED', project_id, chat_id, request from expired
                """);

        // A link that has been used since, or a session that has been ended, must not work again.
        new ServiceSchema(db, "gateway").enter();
        db.execute("delete from credential");
    }

    /** The projects and chats of one runner become those of the runner that now has its files. */
    static void handOver(Handle db, String from, String to) {
        new ServiceSchema(db, "session").enter();
        List<String> runners =
                db.select("select runner_id from host").mapTo(String.class).list();
        if (!from.equals(to) && runners.contains(to)) {
            throw new Refusal("the backup has the files of the runner " + from + ", and " + to
                    + " is another of its runners. Restore it with the WARDROOM_RUNNER_ID and volumes of " + from
                    + ".");
        }
        db.execute("update host set runner_id = ? where runner_id = ?", to, from);
    }
}
