package dev.wardroom.session.storage;

import dev.wardroom.contracts.Service;
import dev.wardroom.platform.storage.Database;
import io.agroal.api.AgroalDataSource;
import io.quarkus.agroal.DataSource;
import jakarta.inject.Singleton;

@Singleton
public class SessionDatabase extends Database {
    SessionDatabase(@DataSource("session") AgroalDataSource source) {
        super(Service.SESSION, source);
    }
}
