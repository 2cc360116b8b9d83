package dev.wardroom.monitor.hook;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** The symmetric scheme of Standard Webhooks, free of I/O. */
final class Signatures {
    static final String SECRET_PREFIX = "whsec_";

    /** Older than this, and a delivery may be someone's replay. */
    private static final Duration TOLERANCE = Duration.ofMinutes(5);

    private Signatures() {}

    static boolean recent(String timestamp, Instant now) {
        return timestamp.matches("\\d{1,12}")
                && Duration.between(Instant.ofEpochSecond(Long.parseLong(timestamp)), now)
                                .abs()
                                .compareTo(TOLERANCE)
                        <= 0;
    }

    /** @param header any number of signatures, with spaces between them */
    static boolean match(byte[] secret, String id, String timestamp, byte[] body, String header) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(secret, mac.getAlgorithm()));
            mac.update((id + "." + timestamp + ".").getBytes(UTF_8));
            byte[] expected = ("v1," + Base64.getEncoder().encodeToString(mac.doFinal(body))).getBytes(UTF_8);
            return Stream.of(header.split(" "))
                    .anyMatch(given -> MessageDigest.isEqual(expected, given.getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new AssertionError("Every JVM has HMAC-SHA256", e);
        }
    }
}
