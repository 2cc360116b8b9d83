package dev.wardroom.gateway;

import static org.awaitility.Awaitility.await;

import dev.wardroom.platform.identity.Bearer;
import dev.wardroom.platform.messaging.Broker;
import dev.wardroom.testkit.Backbone;
import io.quarkus.test.common.WithTestResource;
import io.restassured.RestAssured;
import io.restassured.http.ContentType;
import io.restassured.response.Response;
import io.restassured.specification.RequestSpecification;
import jakarta.inject.Inject;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;

@WithTestResource(Backbone.class)
@WithTestResource(OwnPort.class)
abstract class GatewayTest {
    @Inject
    Broker broker;

    @BeforeEach
    void awaitTopics() {
        await().atMost(Duration.ofSeconds(30)).until(broker::listening);
    }

    static RequestSpecification anyone() {
        return RestAssured.given().basePath("/api/v1").contentType(ContentType.JSON);
    }

    static RequestSpecification owner() {
        return anyone().header("Authorization", Bearer.header(OwnPort.TOKEN));
    }

    static String ownOrigin() {
        return "http://localhost:" + RestAssured.port;
    }

    static String newCode() {
        return URI.create(owner().post("/sign-in-links").path("url")).getFragment();
    }

    static Response signIn(String code) {
        return anyone().header("Origin", ownOrigin()).body(Map.of("code", code)).post("/sign-in");
    }

    static String newCookie() {
        return signIn(newCode()).header("Set-Cookie").split(";")[0];
    }
}
