package dev.wardroom.standalone.backup;

import dev.wardroom.standalone.Refusal;
import java.io.Closeable;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import org.jdbi.v3.core.ConnectionFactory;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.statement.StatementExceptions;

/** One transaction as the database's administrator. Closing it undoes whatever was not committed. */
final class AdminAccess implements AutoCloseable {
    private final Connection connection;
    private final Closeable server;
    private final Handle db;

    /** @param server closed after the connection */
    AdminAccess(ConnectionFactory connections, Closeable server) {
        this.server = server;
        try {
            connection = connections.openConnection();
        } catch (SQLException e) {
            throw new Refusal("cannot connect to PostgreSQL: " + e.getMessage());
        }
        db = Jdbi.create(connection).open().begin();
        db.getConfig(StatementExceptions.class).setMessageRendering(StatementExceptions.MessageRendering.NONE);
    }

    Handle db() {
        return db;
    }

    @Override
    public void close() throws IOException, SQLException {
        try (server) {
            connection.close();
        }
    }
}
