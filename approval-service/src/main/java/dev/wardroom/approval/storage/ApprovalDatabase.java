package dev.wardroom.approval.storage;

import dev.wardroom.contracts.Service;
import dev.wardroom.platform.storage.Database;
import io.agroal.api.AgroalDataSource;
import io.quarkus.agroal.DataSource;
import jakarta.inject.Singleton;

@Singleton
public class ApprovalDatabase extends Database {
    ApprovalDatabase(@DataSource("approval") AgroalDataSource source) {
        super(Service.APPROVAL, source);
    }
}
