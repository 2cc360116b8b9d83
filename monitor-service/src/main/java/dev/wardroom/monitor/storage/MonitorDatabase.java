package dev.wardroom.monitor.storage;

import dev.wardroom.contracts.Service;
import dev.wardroom.platform.storage.Database;
import io.agroal.api.AgroalDataSource;
import io.quarkus.agroal.DataSource;
import jakarta.inject.Singleton;
import org.jdbi.v3.core.Handle;

@Singleton
public class MonitorDatabase extends Database {
    MonitorDatabase(@DataSource("monitor") AgroalDataSource source) {
        super(Service.MONITOR, source);
    }

    /** Holds every replica's other transactions that name the same thing until this one ends. */
    public static void exclude(Handle transaction, String name) {
        transaction.execute("select pg_advisory_xact_lock(hashtextextended(?, 0))", "wardroom.monitor." + name);
    }
}
