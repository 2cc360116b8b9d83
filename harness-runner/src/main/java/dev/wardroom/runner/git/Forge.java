package dev.wardroom.runner.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** @param page the repository's own, with no credentials */
record Forge(String host, String page) {
    /** Servers refuse an address of much more than 8 KB. */
    private static final int MAX_ADDRESS = 7000;

    private static final Pattern URL = Pattern.compile(
            "(?<scheme>[a-z+]+)://(.*@)?(?<host>[\\w.-]+)(?<port>:\\d+)?/(?<path>[^?#@]+?)(\\.git)?/*([?#].*)?");
    private static final Pattern SCP =
            Pattern.compile("([^/]*@)?(?<host>[\\w.-]+):(?!//)/?(?<path>[^?#]+?)(\\.git)?/*");
    /** Their hosts for SSH on port 443, and the aliases that people give a second account, such as github.com-work. */
    private static final Pattern SSH_NAME =
            Pattern.compile("(?:ssh\\.|altssh\\.)?(github|gitlab|bitbucket)(?:\\.com|\\.org)?(?:[-_][^.]*)?");

    /** Empty for a remote that is a folder. */
    static Optional<Forge> at(String remote) {
        Matcher url = URL.matcher(remote);
        if (url.matches() && url.group("scheme").startsWith("http")) {
            String host = url.group("host").toLowerCase(Locale.ROOT);
            String port = url.group("port") == null ? "" : url.group("port");
            return Optional.of(new Forge(host, url.group("scheme") + "://" + host + port + "/" + url.group("path")));
        }
        Matcher ssh = url.matches() ? url : SCP.matcher(remote);
        if (!ssh.matches()) {
            return Optional.empty();
        }
        String host = ssh.group("host").toLowerCase(Locale.ROOT);
        Matcher known = SSH_NAME.matcher(host);
        if (known.matches()) {
            host = known.group(1) + (known.group(1).equals("bitbucket") ? ".org" : ".com");
        }
        return Optional.of(new Forge(host, "https://" + host + "/" + ssh.group("path")));
    }

    /** The form for a new pull request, if the host's name tells which software it runs. */
    Optional<String> form(String branch, String title, String body) {
        String compare = page + "/compare/" + encode(branch).replace("%2F", "/");
        if (host.contains("gitlab")) {
            return Optional.of(filled(
                    page + "/-/merge_requests/new?merge_request%5Bsource_branch%5D=" + encode(branch)
                            + "&merge_request%5Btitle%5D=" + encode(title),
                    "&merge_request%5Bdescription%5D=" + encode(body)));
        }
        if (host.contains("github") || host.matches("codeberg\\.org|.*(gitea|forgejo).*")) {
            return Optional.of(filled(compare + "?expand=1&title=" + encode(title), "&body=" + encode(body)));
        }
        return host.equals("bitbucket.org")
                ? Optional.of(page + "/pull-requests/new?source=" + encode(branch))
                : Optional.empty();
    }

    /** An empty description would replace the repository's template. */
    private static String filled(String form, String description) {
        return description.endsWith("=") || form.length() + description.length() > MAX_ADDRESS
                ? form
                : form + description;
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}
