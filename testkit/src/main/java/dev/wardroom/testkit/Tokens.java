package dev.wardroom.testkit;

import dev.wardroom.platform.identity.Bearer;
import dev.wardroom.platform.identity.Caller;
import dev.wardroom.platform.identity.Claims;
import dev.wardroom.platform.identity.Role;
import dev.wardroom.platform.identity.ServiceTokens;
import dev.wardroom.platform.secret.Secrets;
import io.restassured.RestAssured;
import io.restassured.http.ContentType;
import io.restassured.specification.RequestSpecification;
import java.nio.file.Path;
import java.util.Set;
import java.util.UUID;
import org.eclipse.microprofile.config.ConfigProvider;

/** Requests to a service under test, signed as its callers would sign them. */
public final class Tokens {
    public static final Caller OWNER = new Caller(UUID.randomUUID(), "Owner", Role.OWNER, Set.of());

    private static final ServiceTokens TOKENS =
            new ServiceTokens(new Secrets(ConfigProvider.getConfig().getValue("wardroom.secrets", Path.class)));

    private Tokens() {}

    public static Caller memberOf(UUID... projects) {
        return new Caller(UUID.randomUUID(), "Member", Role.MEMBER, Set.of(projects));
    }

    public static String sign(Claims claims) {
        return TOKENS.sign(claims);
    }

    /** A JSON request whose paths are below the prefix of the claims' audience. */
    public static RequestSpecification given(Claims claims) {
        return RestAssured.given()
                .basePath(claims.audience().prefix())
                .header("Authorization", Bearer.header(sign(claims)))
                .contentType(ContentType.JSON);
    }
}
