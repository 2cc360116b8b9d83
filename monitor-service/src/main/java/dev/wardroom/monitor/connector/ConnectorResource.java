package dev.wardroom.monitor.connector;

import dev.wardroom.platform.http.Page;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;

@Path("/internal/monitor/connectors")
public class ConnectorResource {
    private final Connectors connectors;

    ConnectorResource(Connectors connectors) {
        this.connectors = connectors;
    }

    @GET
    public Page<Connector.Declaration> listConnectors() {
        return Page.whole(connectors.declarations());
    }
}
