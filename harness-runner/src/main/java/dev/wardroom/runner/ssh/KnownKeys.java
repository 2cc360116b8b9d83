package dev.wardroom.runner.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.jcraft.jsch.HostKey;
import com.jcraft.jsch.HostKeyRepository;
import com.jcraft.jsch.JSch;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.UserInfo;
import dev.wardroom.contracts.host.UnknownHostKey;
import dev.wardroom.runner.harness.HarnessFailure;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The keys in {@code known_hosts} and those confirmed in Wardroom, for one connection. JSch reads them, but its own
 * check ignores wildcards, holds the key of port 22 against other ports, and takes a key of a new type for a new host.
 */
final class KnownKeys implements HostKeyRepository {
    private static final Pattern ENTRY =
            Pattern.compile("(?:@\\S+\\s+)?[^#\\s]\\S*\\s+\\S+\\s+([A-Za-z0-9+/]+=*)(\\s.*)?");

    private final JSch jsch = new JSch();
    private final Hop hop;
    private final HostKeyRepository entries;
    private @Nullable HostKey refused;

    KnownKeys(Hop hop, List<String> confirmed) throws JSchException {
        this.hop = hop;
        String text = Stream.concat(hop.knownHostsFiles().stream().map(ConfigFile::textOf), confirmed.stream())
                .flatMap(file -> file.replace("\uFEFF", "").lines())
                .map(String::strip)
                .filter(KnownKeys::isWhole)
                .collect(Collectors.joining("\n", "", "\n"));
        // From a stream, so that JSch has no file to write to.
        jsch.setKnownHosts(new ByteArrayInputStream(text.getBytes(UTF_8)));
        entries = jsch.getHostKeyRepository();
    }

    /** ssh skips a damaged line, where JSch would give up on the file. */
    private static boolean isWhole(String line) {
        Matcher entry = ENTRY.matcher(line);
        return entry.matches() && entry.group(1).length() % 4 == 0;
    }

    /** Why the server's key was refused, if it was. */
    Optional<HarnessFailure> refusal(boolean jumpHost, Consumer<UnknownHostKey> unknown) {
        HostKey key = refused;
        if (key == null) {
            return Optional.empty();
        }
        String fingerprint = key.getFingerPrint(jsch);
        if (isListed(key, hop.keyName(), "@revoked")) {
            return Optional.of(SshFailures.revokedKey(hop));
        }
        if (listed(hop.keyName(), "").findAny().isPresent()) {
            return Optional.of(SshFailures.changedKey(hop, fingerprint));
        }
        UnknownHostKey shown = new UnknownHostKey(
                hop.keyName(),
                jumpHost,
                key.getType(),
                fingerprint,
                String.join(" ", hop.keyName(), key.getType(), key.getKey()));
        unknown.accept(shown);
        return Optional.of(SshFailures.unknownKey(shown));
    }

    @Override
    public int check(String host, byte[] shown) {
        try {
            HostKey key = new HostKey(host, shown);
            // As in ssh, a port that has no entry may show the key of port 22.
            String name = listed(hop.keyName(), "").findAny().isPresent() ? hop.keyName() : hop.host();
            if (isListed(key, name, "")
                    && !isListed(key, hop.keyName(), "@revoked")
                    && !isListed(key, name, "@revoked")) {
                return OK;
            }
            refused = key;
            return NOT_INCLUDED;
        } catch (JSchException e) {
            return NOT_INCLUDED;
        }
    }

    private boolean isListed(HostKey key, String name, String marker) {
        return listed(name, marker).anyMatch(entry -> entry.getKey().equals(key.getKey()));
    }

    private Stream<HostKey> listed(String name, String marker) {
        List<HostKey> named = List.of(entries.getHostKey(name, null));
        // JSch appends the entries of port 22 to those of any other.
        int appended = name.startsWith("[") ? entries.getHostKey(hop.host(), null).length : 0;
        return Stream.concat(
                        named.stream().limit(Math.max(0, named.size() - appended)),
                        Stream.of(getHostKey())
                                .filter(entry -> entry.getHost().matches(".*[*?].*"))
                                .filter(entry -> HostPatterns.match(entry.getHost(), name)))
                .filter(entry -> entry.getMarker().equals(marker));
    }

    @Override
    public HostKey[] getHostKey() {
        return entries.getHostKey();
    }

    /** JSch asks the server first for a key of the types that this answers with. */
    @Override
    public HostKey[] getHostKey(String host, @Nullable String type) {
        return listed(hop.keyName(), "")
                .filter(entry -> type == null || entry.getType().equals(type))
                .toArray(HostKey[]::new);
    }

    @Override
    public String getKnownHostsRepositoryID() {
        return "known_hosts";
    }

    @Override
    public void add(HostKey key, UserInfo user) {}

    @Override
    public void remove(String host, String type) {}

    @Override
    public void remove(String host, String type, byte[] key) {}
}
