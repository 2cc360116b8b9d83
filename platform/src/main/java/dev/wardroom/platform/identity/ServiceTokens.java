package dev.wardroom.platform.identity;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.crypto.tink.jwt.JwtValidator;
import com.google.crypto.tink.jwt.RawJwt;
import com.google.crypto.tink.jwt.VerifiedJwt;
import dev.wardroom.contracts.Service;
import dev.wardroom.platform.json.Json;
import dev.wardroom.platform.problem.Problem;
import dev.wardroom.platform.secret.Keys;
import dev.wardroom.platform.secret.RunnerKeys;
import dev.wardroom.platform.secret.Secrets;
import jakarta.inject.Singleton;
import java.io.UncheckedIOException;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Short-lived signed tokens, each for one target service. Each caller has a key of its own for each target, so a runner
 * cannot pose as the gateway. Tokens to and from a runner use that runner's key, so it cannot pose as another either.
 */
@Singleton
public class ServiceTokens {
    private static final Duration LIFETIME = Duration.ofMinutes(2);

    /** Both sides remember a token for this long, so that most requests neither make nor parse one. */
    private static final Duration REUSE = Duration.ofSeconds(30);

    private static final String CALLER = "caller";

    private record Presented(String token, Service issuer, Service audience) {}

    private record Payload(@Nullable String sub) {}

    private final Secrets secrets;
    private final Cache<Claims, String> signed = cache();
    private final Cache<Presented, Claims> verified = cache();

    public ServiceTokens(Secrets secrets) {
        this.secrets = secrets;
    }

    private static <K, V> Cache<K, V> cache() {
        return Caffeine.newBuilder()
                .executor(Runnable::run)
                .maximumSize(10_000)
                .expireAfterWrite(REUSE)
                .build();
    }

    public String sign(Claims claims) {
        return signed.get(claims, this::encode);
    }

    public Claims verify(@Nullable String token, Service issuer, Service audience) {
        if (token == null) {
            throw refusal();
        }
        return verified.get(new Presented(token, issuer, audience), this::decode);
    }

    private String encode(Claims claims) {
        try {
            RawJwt.Builder jwt = RawJwt.newBuilder()
                    .setIssuer(claims.issuer().id())
                    .setAudience(claims.audience().id())
                    .setSubject(claims.subject())
                    .setExpiration(Instant.now().plus(LIFETIME));
            if (claims.caller() != null) {
                jwt.addJsonObjectClaim(CALLER, Json.write(claims.caller()));
            }
            return Keys.forTokens(key(claims.issuer(), claims.audience(), claims.subject()))
                    .computeMacAndEncode(jwt.build());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(
                    "Cannot sign a token as " + claims.issuer().id(), e);
        }
    }

    private Claims decode(Presented presented) {
        String subject = claimedSubject(presented.token());
        boolean held = usesRunnerKey(presented.issuer(), presented.audience())
                ? RunnerKeys.held(secrets, subject)
                : secrets.has(keyName(presented.issuer(), presented.audience()));
        if (!held) {
            throw refusal();
        }
        JwtValidator expected = JwtValidator.newBuilder()
                .expectIssuer(presented.issuer().id())
                .expectAudience(presented.audience().id())
                .build();
        try {
            VerifiedJwt jwt = Keys.forTokens(key(presented.issuer(), presented.audience(), subject))
                    .verifyMacAndDecode(presented.token(), expected);
            Caller caller = presented.issuer() != Service.RUNNER && jwt.hasJsonObjectClaim(CALLER)
                    ? Json.read(jwt.getJsonObjectClaim(CALLER).getBytes(UTF_8), Caller.class)
                    : null;
            return new Claims(presented.issuer(), presented.audience(), subject, caller);
        } catch (GeneralSecurityException e) {
            throw refusal();
        }
    }

    /** Read before the signature is checked, because it may decide the key. */
    private static String claimedSubject(String token) {
        try {
            byte[] json =
                    Base64.getUrlDecoder().decode(token.substring(token.indexOf('.') + 1, token.lastIndexOf('.')));
            return Optional.ofNullable(Json.read(json, Payload.class))
                    .map(Payload::sub)
                    .orElseThrow(ServiceTokens::refusal);
        } catch (IndexOutOfBoundsException | IllegalArgumentException | UncheckedIOException e) {
            throw refusal();
        }
    }

    private String key(Service issuer, Service audience, String subject) {
        return usesRunnerKey(issuer, audience)
                ? RunnerKeys.of(secrets, subject)
                : secrets.get(keyName(issuer, audience));
    }

    private static boolean usesRunnerKey(Service issuer, Service audience) {
        return issuer == Service.RUNNER || (issuer == Service.SESSION && audience == Service.RUNNER);
    }

    private static String keyName(Service issuer, Service audience) {
        return "token-" + issuer.id() + "-" + audience.id();
    }

    public static Problem refusal() {
        return Problem.unauthenticated("This route takes only a service token that was made for it. Use /api/v1.");
    }
}
