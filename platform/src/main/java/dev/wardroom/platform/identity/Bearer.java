package dev.wardroom.platform.identity;

import org.jspecify.annotations.Nullable;

public final class Bearer {
    private static final String SCHEME = "Bearer ";

    private Bearer() {}

    /** The token in an Authorization header, if it has one. */
    public static @Nullable String of(@Nullable String header) {
        return header != null && header.regionMatches(true, 0, SCHEME, 0, SCHEME.length())
                ? header.substring(SCHEME.length()).strip()
                : null;
    }

    public static String header(String token) {
        return SCHEME + token;
    }
}
