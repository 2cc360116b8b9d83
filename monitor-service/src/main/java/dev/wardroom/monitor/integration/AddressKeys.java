package dev.wardroom.monitor.integration;

import java.util.List;
import java.util.regex.Pattern;

/** Many apps take their key in the address. It is then as much a secret as an authorization is. */
final class AddressKeys {
    static final String MASK = "********";

    private static final Pattern KEY = Pattern.compile(
            "(?i)(?<=[?&])((?:(?:[\\w-]*(?:api|access|auth|app)[_-]?)?key|[\\w-]*(?:token|secret|password|signature)|sig|auth|appid)=)([^&]{6,})");

    private AddressKeys() {}

    static List<String> in(String address) {
        return KEY.matcher(address).results().map(found -> found.group(2)).toList();
    }

    static String mask(String address) {
        return KEY.matcher(address).replaceAll("$1" + MASK);
    }
}
