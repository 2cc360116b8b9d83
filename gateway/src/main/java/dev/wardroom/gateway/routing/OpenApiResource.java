package dev.wardroom.gateway.routing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wardroom.gateway.GatewaySettings;
import dev.wardroom.platform.http.ServiceClient;
import dev.wardroom.platform.identity.Claims;
import dev.wardroom.platform.json.Json;
import io.quarkus.smallrye.openapi.runtime.OpenApiDocumentService;
import io.smallrye.common.annotation.RunOnVirtualThread;
import io.smallrye.openapi.runtime.io.Format;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.eclipse.microprofile.openapi.annotations.Operation;

/** One document for every public route, joined from each service's own. */
@Path("/api/v1")
@RunOnVirtualThread
public class OpenApiResource {
    private final OpenApiDocumentService own;
    private final ServiceClient client;
    private final List<Upstream> upstreams;

    OpenApiResource(OpenApiDocumentService own, ServiceClient client, GatewaySettings settings) {
        this.own = own;
        this.client = client;
        this.upstreams = Upstream.all(settings);
    }

    @GET
    @Path("openapi.json")
    @Operation(hidden = true)
    public ObjectNode document(RoutingContext context) {
        Map<String, JsonNode> paths = new TreeMap<>();
        Map<String, JsonNode> schemas = new TreeMap<>();
        collect(own.getDocument("<default>", Format.JSON), Upstream.API, paths, schemas);
        for (Upstream upstream : upstreams) {
            byte[] document =
                    client.openApi(upstream.origin(), Claims.onBehalfOf(ApiRouter.caller(context), upstream.service()));
            collect(document, upstream.service().prefix(), paths, schemas);
        }
        ObjectNode joined = Json.MAPPER.createObjectNode().put("openapi", "3.1.0");
        joined.putObject("info").put("title", "Wardroom").put("version", "1");
        joined.putArray("servers").addObject().put("url", Upstream.API);
        joined.putArray("security").addObject().putArray("token");
        joined.putObject("paths").setAll(paths);
        ObjectNode components = joined.putObject("components");
        components
                .putObject("securitySchemes")
                .putObject("token")
                .put("type", "http")
                .put("scheme", "bearer");
        components.putObject("schemas").setAll(schemas);
        return joined;
    }

    private static void collect(
            byte[] json, String prefix, Map<String, JsonNode> paths, Map<String, JsonNode> schemas) {
        JsonNode document = Json.read(json, JsonNode.class);
        document.path("paths").forEachEntry((path, operations) -> {
            if (path.startsWith(prefix + "/")) {
                paths.put(path.substring(prefix.length()), operations);
            }
        });
        document.path("components").path("schemas").forEachEntry(schemas::put);
    }
}
