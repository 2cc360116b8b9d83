package dev.wardroom.platform.outbound;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.InetAddress;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Only the decision is tested: nothing here connects to anything. */
class AddressGuardTest {
    private final AddressGuard guard = new AddressGuard(
            List.of(
                    "localhost:7420",
                    "http://10.1.0.5:8080",
                    "jdbc:postgresql://10.1.0.6/wardroom?ssl=true",
                    "10.1.0.7:9092, 10.1.0.8:9092"),
            Optional.of(URI.create("https://203.0.113.9")));

    private List<InetAddress> admit(String address, boolean privateAllowed) {
        return guard.admit(
                WebAddress.parse(address.contains("://") ? address : "http://" + address, "url"), privateAllowed);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "169.254.169.254",
                "169.254.0.1:8080",
                "2852039166",
                "[::ffff:169.254.169.254]",
                "[::ffff:a9fe:a9fe]",
                "[64:ff9b::a9fe:a9fe]",
                "[2002:a9fe:a9fe::1]",
                "[::a9fe:a9fe]",
                "[fe80::1]",
                "[fd00:ec2::254]",
                "100.100.100.200",
                "0.0.0.0",
                "[::]",
                "224.0.0.1",
                "255.255.255.255"
            })
    void linkLocalAndReservedAddressesAreRefusedToTheOwnerToo(String address) {
        assertThatThrownBy(() -> admit(address, true)).hasMessageContaining("link-local or reserved");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "127.0.0.1:7420",
                "127.9.9.9:7420",
                "[::1]:7420",
                "LOCALHOST:7420",
                "10.1.0.5:8080",
                "10.1.0.6:5432",
                "10.1.0.8:9092",
                "https://203.0.113.9/api"
            })
    void soAreOurOwnServices(String address) {
        assertThatThrownBy(() -> admit(address, true)).hasMessageContaining("own services");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "127.0.0.1:3000",
                "localhost",
                "[::1]",
                "10.1.0.5:8081",
                "172.31.0.1",
                "192.168.1.20",
                "100.64.0.1",
                "[fd12::1]",
                "[64:ff9b::a00:1]"
            })
    void privateAddressesNeedTheOwnersLeave(String address) {
        assertThat(admit(address, true)).isNotEmpty();
        assertThatThrownBy(() -> admit(address, false)).hasMessageContaining("private address");
    }

    @ParameterizedTest
    @ValueSource(strings = {"203.0.113.7", "172.32.0.1:7420", "[2001:db8::1]:8080", "[64:ff9b::cb00:7107]"})
    void publicAddressesAreOpenToAll(String address) {
        assertThat(admit(address, false)).hasSize(1);
    }

    @Test
    void anAddressWorksAsABrowserShowsIt() {
        assertThat(WebAddress.parse("HTTPS://bücher.example?q={a b}&rate=5%&ok=%20&n=文\r\n#top", "url"))
                .hasToString("https://xn--bcher-kva.example/?q=%7Ba%20b%7D&rate=5%25&ok=%20&n=%E6%96%87%0D%0A");
        URI container = WebAddress.parse("http://my_app:3000/x", "url");
        assertThat(WebAddress.host(container) + " " + WebAddress.port(container))
                .isEqualTo("my_app 3000");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "example.com",
                "file:///etc/passwd",
                "http://",
                "http://a:99999",
                "http://a:b",
                "http://a b",
                "http://me:secret@example.com"
            })
    void anythingElseIsRefusedByItsFieldsName(String address) {
        assertThatThrownBy(() -> WebAddress.parse(address, "Address"))
                .hasMessageStartingWith("Address ")
                .hasMessageNotContaining("secret");
    }
}
