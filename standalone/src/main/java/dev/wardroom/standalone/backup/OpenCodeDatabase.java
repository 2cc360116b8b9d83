package dev.wardroom.standalone.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wardroom.standalone.PrivateZip;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.sqlite.SQLiteConfig;

/**
 * Reads single sessions from OpenCode's SQLite file, in the form that {@code opencode import} takes. The file itself is
 * never saved, since it also holds sign-ins and the sessions that are not Wardroom's.
 */
final class OpenCodeDatabase implements AutoCloseable {
    private static final String SESSION = """
            select json_object('id', id, 'slug', slug, 'title', title, 'version', version,
                               'time', json_object('created', time_created, 'updated', time_updated))
            from session where id = ?""";
    private static final String MESSAGES = """
            select json_object(
                'info', json_set(m.data, '$.id', m.id, '$.sessionID', m.session_id),
                'parts', (select json_group_array(
                                     json_set(p.data, '$.id', p.id, '$.messageID', m.id, '$.sessionID', m.session_id)
                                     order by p.id)
                          from part p where p.message_id = m.id))
            from message m where m.session_id = ? order by m.time_created, m.id""";

    private final Connection db;

    /** @param scratch where the driver may unpack its native library, which no agent must be able to replace */
    OpenCodeDatabase(Path file, Path scratch) throws SQLException {
        System.setProperty("org.sqlite.tmpdir", scratch.toString());
        SQLiteConfig config = new SQLiteConfig();
        config.setReadOnly(true);
        db = config.createConnection("jdbc:sqlite:" + file.toUri());
    }

    /** @return false if there is no such session, and then nothing is written */
    boolean export(String id, PrivateZip zip, String entry) throws SQLException, IOException {
        try (PreparedStatement session = db.prepareStatement(SESSION);
                PreparedStatement messages = db.prepareStatement(MESSAGES)) {
            session.setString(1, id);
            messages.setString(1, id);
            ResultSet info = session.executeQuery();
            if (!info.next()) {
                return false;
            }
            ResultSet message = messages.executeQuery();
            OutputStream out = zip.entry(entry);
            out.write(("{\"info\":" + info.getString(1) + ",\"messages\":[").getBytes(UTF_8));
            for (String separator = ""; message.next(); separator = ",") {
                out.write((separator + message.getString(1)).getBytes(UTF_8));
            }
            out.write("]}".getBytes(UTF_8));
            return true;
        }
    }

    @Override
    public void close() throws SQLException {
        db.close();
    }
}
