package dev.wardroom.gateway.signin;

import dev.wardroom.contracts.Service;
import dev.wardroom.platform.storage.Database;
import io.agroal.api.AgroalDataSource;
import io.quarkus.agroal.DataSource;
import jakarta.inject.Singleton;

@Singleton
public class GatewayDatabase extends Database {
    GatewayDatabase(@DataSource("gateway") AgroalDataSource source) {
        super(Service.GATEWAY, source);
    }
}
