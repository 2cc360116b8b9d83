package dev.wardroom.platform.secret;

import java.security.SecureRandom;
import java.util.HexFormat;

public final class RandomToken {
    private static final SecureRandom RANDOM = new SecureRandom();

    private RandomToken() {}

    /** 256 random bits, in characters that need no quoting anywhere. */
    public static String next() {
        byte[] bytes = new byte[32];
        RANDOM.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }
}
