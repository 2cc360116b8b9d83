package dev.wardroom.platform.outbound;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.microprofile.config.Config;

/** The one check of every address that a person can set. Connect to what it answers, so that a name cannot change after it. */
@Singleton
public class AddressGuard {
    /** Each names services of ours, as addresses or as hosts with ports. */
    private static final List<String> OWN_SETTINGS = List.of(
            "wardroom.own.addresses",
            "wardroom.session.url",
            "wardroom.approval.url",
            "wardroom.database.url",
            "wardroom.broker.address");

    private final List<URI> own;

    /** Known by its name alone, since other apps often share its proxy's address. */
    private final Optional<URI> publicUrl;

    @Inject
    AddressGuard(Config config) {
        this(
                Stream.concat(
                                Stream.of("localhost:" + config.getValue("quarkus.http.port", String.class)),
                                OWN_SETTINGS.stream()
                                        .flatMap(name -> config.getOptionalValue(name, String.class).stream()))
                        .toList(),
                config.getOptionalValue("wardroom.public.url", URI.class));
    }

    public AddressGuard(List<String> settings, Optional<URI> publicUrl) {
        this.publicUrl = publicUrl;
        own = settings.stream()
                .flatMap(setting -> Stream.of(setting.replaceFirst("\\?.*", "").split(",")))
                .map(address -> address.strip()
                        .replaceFirst("^jdbc:postgresql://([^/:]+)/", "$1:5432/")
                        .replaceFirst("^jdbc:postgresql://", ""))
                .map(address -> URI.create(address.contains("://") ? address : "http://" + address))
                .toList();
    }

    /** Every address of the host, all of them allowed. */
    public List<InetAddress> admit(URI url, boolean privateAllowed) {
        String host = WebAddress.host(url);
        List<InetAddress> addresses = resolve(host);
        if (addresses.isEmpty()) {
            throw CallFailure.unsent("No address is known for " + host + ". Check its spelling.");
        }
        List<InetAddress> ours = own.stream()
                .filter(service -> WebAddress.port(service) == WebAddress.port(url))
                .flatMap(service -> resolve(WebAddress.host(service)).stream())
                .toList();
        for (InetAddress address : addresses) {
            boolean local = isLocal(address);
            boolean isOurs = publicUrl
                            .filter(ourUrl -> WebAddress.sameOrigin(ourUrl, url))
                            .isPresent()
                    || ours.contains(address)
                    || (local && ours.stream().anyMatch(AddressGuard::isLocal));
            AddressPolicy.refusalOf(address, isOurs, local, privateAllowed).ifPresent(why -> {
                throw CallFailure.refused(url.getRawAuthority() + " " + why);
            });
        }
        return addresses;
    }

    private static List<InetAddress> resolve(String host) {
        try {
            return List.of(InetAddress.getAllByName(host));
        } catch (UnknownHostException e) {
            return List.of();
        }
    }

    private static boolean isLocal(InetAddress address) {
        try {
            return address.isLoopbackAddress() || NetworkInterface.getByInetAddress(address) != null;
        } catch (SocketException e) {
            throw new UncheckedIOException(e);
        }
    }
}
