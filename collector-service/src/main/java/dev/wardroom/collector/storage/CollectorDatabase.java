package dev.wardroom.collector.storage;

import dev.wardroom.contracts.Service;
import dev.wardroom.platform.storage.Database;
import io.agroal.api.AgroalDataSource;
import io.quarkus.agroal.DataSource;
import jakarta.inject.Singleton;

@Singleton
public class CollectorDatabase extends Database {
    CollectorDatabase(@DataSource("collector") AgroalDataSource source) {
        super(Service.COLLECTOR, source);
    }
}
