package dev.wardroom.runner.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells the secrets among variables from the settings, which would garble output if they were hidden. */
public final class SecretValues {
    private static final Pattern PASSWORD_NAME = words("\\w*PASSWORD|PASSWD|PASS|PASSPHRASE|SECRET");
    private static final Pattern SECRET_NAME =
            words("\\w*KEY|\\w*TOKEN|PAT|AUTH|AUTHORIZATION|CREDENTIALS?|COOKIE|WEBHOOK");
    private static final Pattern SETTING_NAME =
            words("MODEL|REGION|VERSION|PROFILE|HOST|NAME|EMAIL|OPTIONS|OPTS|NO_PROXY");
    private static final Pattern URL =
            Pattern.compile("(?i)[a-z][a-z0-9+.:-]*://(?:([^/\\s]*)@)?[^?\\s]*(?:\\?(\\S*))?");
    private static final Pattern PATH = Pattern.compile("(~|\\.{1,2})?/.*");
    private static final Pattern BASE64 = Pattern.compile("(?=.*\\d)(?=.*[A-Z])[A-Za-z0-9+/=]{32,}");
    private static final Pattern SWITCH = Pattern.compile("(?i)true|false|enabled|disabled|required|default");
    private static final Pattern WORD = Pattern.compile("\\p{L}\\p{Ll}{0,19}");
    private static final Pattern MODEL = Pattern.compile(
            "(?i)([\\w.-]+[./])?(claude|gpt|o\\d|gemini|llama|qwen|mistral|deepseek|kimi|glm)[\\w.:@\\[\\]-]*");
    /** Twelve or more characters without a space, with letters and either a digit or a change of case. */
    private static final Pattern RANDOM =
            Pattern.compile("(?=.*[A-Za-z])(?=.*(\\d|[a-z][A-Z]))[^-\\s]\\S{11,}|[A-Za-z]{21,}");
    /** Anything shorter would also match ordinary text. */
    private static final int MIN_LENGTH = 6;

    private SecretValues() {}

    private static Pattern words(String alternatives) {
        return Pattern.compile("(?i)(^|_)(" + alternatives + ")($|_)");
    }

    public static Set<String> among(Map<String, String> variables) {
        Set<String> secrets = new HashSet<>();
        variables.forEach((name, value) -> secrets.addAll(in(name, value.strip())));
        secrets.removeIf(secret -> secret.length() < MIN_LENGTH);
        return secrets;
    }

    private static List<String> in(String name, String value) {
        Matcher url = URL.matcher(value);
        if (url.matches()) {
            List<String> secrets = inUrl(url.group(1), url.group(2));
            return name.toUpperCase(Locale.ROOT).contains("WEBHOOK") ? List.of(value) : secrets;
        }
        boolean password = PASSWORD_NAME.matcher(name).find();
        boolean named = password || SECRET_NAME.matcher(name).find();
        if (PATH.matcher(value).matches()) {
            // One AWS key in 64 starts with a slash.
            return named && BASE64.matcher(value).matches() ? List.of(value) : List.of();
        }
        if (SWITCH.matcher(value).matches()
                || (WORD.matcher(value).matches() && !password)
                || (!named
                        && (SETTING_NAME.matcher(name).find()
                                || MODEL.matcher(value).matches()))) {
            return List.of();
        }
        // The parts count too: a token is printed without its "Bearer", and a key's lines one by one in a diff.
        Stream<String> parts = Stream.of(value.split("[\\s\"']+")).filter(RANDOM.asMatchPredicate());
        return Stream.concat(named ? Stream.of(value) : Stream.empty(), parts).toList();
    }

    private static List<String> inUrl(@Nullable String credentials, @Nullable String query) {
        List<String> secrets = new ArrayList<>();
        if (credentials != null) {
            secrets.add(credentials);
            String password = credentials.substring(credentials.indexOf(':') + 1);
            if (!WORD.matcher(password).matches()) {
                secrets.add(password);
                secrets.add(URLDecoder.decode(password.replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8));
            }
        }
        for (String parameter : requireNonNullElse(query, "").split("&")) {
            String[] pair = parameter.split("=", 2);
            if (pair.length == 2) {
                secrets.addAll(in(pair[0].replace('-', '_'), pair[1]));
            }
        }
        return secrets;
    }
}
