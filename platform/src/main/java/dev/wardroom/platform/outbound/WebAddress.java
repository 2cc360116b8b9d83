package dev.wardroom.platform.outbound;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wardroom.platform.problem.Problem;
import java.net.IDN;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An http or https address, as people paste it from a browser or a provider's docs. */
public final class WebAddress {
    private static final Pattern PARTS = Pattern.compile("(?i)(https?)://([^/?#]+)([^#]*)(?:#.*)?");

    private static final Pattern HOST = Pattern.compile("[\\w.-]+|\\[[\\p{XDigit}:.]+]");

    /** What browsers show unescaped, such as the braces and spaces of a query. */
    private static final Pattern UNESCAPED = Pattern.compile("[^\\w.~!$&'()*+,;=:@/?%-]|%(?!\\p{XDigit}{2})");

    private WebAddress() {}

    public static URI parse(String text, String field) {
        Matcher parts = PARTS.matcher(text);
        if (!parts.matches()) {
            throw Problem.invalid(field + " must be an address that starts with https:// or http://.");
        }
        if (parts.group(2).contains("@")) {
            throw Problem.invalid(field + " must not hold a user name or a password. Give them as an authorization.");
        }
        try {
            URI url = new URI(parts.group(1).toLowerCase(Locale.ROOT) + "://" + IDN.toASCII(parts.group(2))
                    + (parts.group(3).startsWith("/") ? "" : "/") + escape(parts.group(3)));
            if (!HOST.matcher(host(url)).matches() || port(url) < 1 || port(url) > 65_535) {
                throw new URISyntaxException(text, "No host or port");
            }
            return url;
        } catch (URISyntaxException | IllegalArgumentException e) {
            throw Problem.invalid(field + " has a host or a port that is not valid.");
        }
    }

    static String escape(String text) {
        return UNESCAPED
                .matcher(text)
                .replaceAll(found -> URLEncoder.encode(found.group(), UTF_8).replace("+", "%20"));
    }

    /** {@link URI#getHost} has none for a name with an underscore, which containers often have. */
    public static String host(URI url) {
        return url.getRawAuthority().replaceFirst(":\\d*$", "");
    }

    public static int port(URI url) {
        String port = url.getRawAuthority().substring(host(url).length());
        return port.length() > 1 ? Integer.parseInt(port.substring(1)) : secure(url) ? 443 : 80;
    }

    static boolean secure(URI url) {
        return "https".equals(url.getScheme());
    }

    public static boolean sameOrigin(URI one, URI other) {
        return secure(one) == secure(other) && host(one).equalsIgnoreCase(host(other)) && port(one) == port(other);
    }
}
