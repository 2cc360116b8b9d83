package dev.wardroom.runner.ssh;

import static java.util.Objects.requireNonNullElse;

import com.jcraft.jsch.AgentIdentityRepository;
import com.jcraft.jsch.AgentProxyException;
import com.jcraft.jsch.Identity;
import com.jcraft.jsch.IdentityRepository;
import com.jcraft.jsch.JSch;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.SSHAgentConnector;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Vector;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The keys to offer to one server. It hangs up after six, so those meant for it go first. */
final class Identities implements IdentityRepository {
    private final Map<String, Identity> byPublicHalf = new LinkedHashMap<>();
    private final List<String> remarks = new ArrayList<>();
    private final List<Identity> inAgent;

    Identities(Hop hop, Path runnerKey, List<Path> usualFiles) {
        inAgent = askAgent(hop.agent());
        for (Path file : hop.identityFiles()) {
            if (!addFile(file)) {
                remarks.add("The IdentityFile " + file + " does not exist.");
            }
        }
        addFile(runnerKey);
        if (hop.identityFiles().isEmpty()) {
            usualFiles.forEach(this::addFile);
        }
        if (!hop.identitiesOnly()) {
            inAgent.forEach(this::offer);
        }
    }

    /** About keys that could not be offered. */
    List<String> remarks() {
        return remarks;
    }

    private List<Identity> askAgent(@Nullable Path socket) {
        if (socket == null) {
            return List.of();
        }
        try {
            SSHAgentConnector agent = new SSHAgentConnector(socket);
            if (agent.isAvailable()) {
                return new AgentIdentityRepository(agent).getIdentities();
            }
        } catch (AgentProxyException e) {
            // The same to a person as one that does not answer.
        }
        remarks.add("No ssh-agent answers at " + socket + ".");
        return List.of();
    }

    /** A locked key, or a file with only a public half, stands for the same key in the agent. */
    private boolean addFile(Path file) {
        String publicHalves = ConfigFile.textOf(Path.of(file.toString().replaceFirst("(\\.pub)?$", ".pub")));
        List<Identity> read = read(file);
        List<Identity> usable = Stream.concat(
                        read.stream().filter(key -> !key.isEncrypted()),
                        inAgent.stream()
                                .filter(held -> publicHalves.contains(publicHalf(held))
                                        || read.stream()
                                                .anyMatch(key -> publicHalf(key).equals(publicHalf(held)))))
                .toList();
        usable.forEach(this::offer);
        if (usable.isEmpty() && Files.exists(file)) {
            remarks.add(file + (read.isEmpty() ? " cannot be read as a private key" : " has a passphrase")
                    + ": load the key with ssh-add, and start Wardroom with SSH_AUTH_SOCK set.");
        }
        return !usable.isEmpty() || Files.exists(file);
    }

    private static List<Identity> read(Path file) {
        try {
            JSch reader = new JSch();
            reader.addIdentity(file.toString());
            return reader.getIdentityRepository().getIdentities();
        } catch (JSchException e) {
            return List.of();
        }
    }

    private void offer(Identity key) {
        byPublicHalf.putIfAbsent(publicHalf(key), key);
    }

    private static String publicHalf(Identity key) {
        return Base64.getEncoder().encodeToString(requireNonNullElse(key.getPublicKeyBlob(), new byte[0]));
    }

    @Override
    @SuppressWarnings("JdkObsolete")
    public Vector<Identity> getIdentities() {
        return new Vector<>(byPublicHalf.values());
    }

    @Override
    public String getName() {
        return "Wardroom";
    }

    @Override
    public int getStatus() {
        return RUNNING;
    }

    @Override
    public boolean add(byte[] identity) {
        return false;
    }

    @Override
    public boolean remove(byte[] blob) {
        return false;
    }

    @Override
    public void removeAll() {}
}
