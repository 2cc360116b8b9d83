package dev.wardroom.platform.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;

public final class Disposition {
    public static final String HEADER = "Content-Disposition";

    private Disposition() {}

    /** @param type {@code inline} or {@code attachment} */
    public static String of(String type, String fileName) {
        return type + "; filename*=UTF-8''"
                + URLEncoder.encode(fileName, UTF_8).replace("+", "%20").replace("*", "%2A");
    }
}
