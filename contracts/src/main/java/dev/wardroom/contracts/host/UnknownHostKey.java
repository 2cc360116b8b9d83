package dev.wardroom.contracts.host;

/**
 * A key that a host, or a jump host on the way to it, showed and that nobody has confirmed.
 *
 * @param host as {@code known_hosts} names it
 * @param fingerprint as {@code ssh-keygen -l} prints it
 * @param line what to add to {@link SshTarget#confirmedKeys} once a person has compared the fingerprint
 */
public record UnknownHostKey(String host, boolean jumpHost, String type, String fingerprint, String line) {}
