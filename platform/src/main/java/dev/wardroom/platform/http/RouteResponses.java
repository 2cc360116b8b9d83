package dev.wardroom.platform.http;

import dev.wardroom.platform.problem.Problem;
import io.quarkus.smallrye.openapi.OpenApiFilter;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.eclipse.microprofile.openapi.OASFactory;
import org.eclipse.microprofile.openapi.OASFilter;
import org.eclipse.microprofile.openapi.models.Operation;
import org.eclipse.microprofile.openapi.models.media.Schema;
import org.eclipse.microprofile.openapi.models.media.Schema.SchemaType;
import org.eclipse.microprofile.openapi.models.responses.APIResponse;
import org.eclipse.microprofile.openapi.models.responses.APIResponses;
import org.jboss.jandex.IndexView;
import org.jboss.resteasy.reactive.ResponseStatus;

/** Gives each OpenAPI operation the status of its {@code @ResponseStatus}, which the scanner ignores, and a problem. */
@OpenApiFilter(stages = OpenApiFilter.RunStage.BUILD)
public class RouteResponses implements OASFilter {
    private final Map<String, Integer> statusByMethod;

    public RouteResponses(IndexView index) {
        statusByMethod = index.getAnnotations(ResponseStatus.class).stream()
                .collect(Collectors.toMap(
                        status -> status.target().asMethod().name(),
                        status -> status.value().asInt(),
                        (first, _) -> first));
    }

    @Override
    public Operation filterOperation(Operation operation) {
        APIResponses responses = operation.getResponses();
        Integer status = statusByMethod.get(operation.getOperationId());
        if (status != null) {
            APIResponse success =
                    responses.getAPIResponses().values().iterator().next();
            responses.setAPIResponses(new LinkedHashMap<>(Map.of(status.toString(), success.description("Success"))));
        }
        Schema problem = OASFactory.createSchema()
                .addType(SchemaType.OBJECT)
                .addProperty("status", OASFactory.createSchema().addType(SchemaType.INTEGER))
                .addProperty("code", OASFactory.createSchema().addType(SchemaType.STRING))
                .addProperty("detail", OASFactory.createSchema().addType(SchemaType.STRING));
        responses.addAPIResponse(
                "default",
                OASFactory.createAPIResponse()
                        .description("A problem")
                        .content(OASFactory.createContent()
                                .addMediaType(
                                        Problem.MEDIA_TYPE,
                                        OASFactory.createMediaType().schema(problem))));
        return operation;
    }
}
