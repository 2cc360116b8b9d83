package dev.wardroom.platform.outbound;

import io.netty.handler.ipfilter.IpFilterRuleType;
import io.netty.handler.ipfilter.IpSubnetFilterRule;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Which addresses a person may point Wardroom at, free of I/O. */
final class AddressPolicy {
    /** Link-local, where clouds hand out credentials; three clouds' other addresses for that; and what is no one machine. */
    private static final List<IpSubnetFilterRule> NEVER = ranges(
            "169.254.0.0/16",
            "fe80::/10",
            "fd00:ec2::/32",
            "fd20:ce::254/128",
            "100.100.100.200/32",
            "168.63.129.16/32",
            "0.0.0.0/8",
            "224.0.0.0/3",
            "ff00::/8");

    private static final List<IpSubnetFilterRule> PRIVATE = ranges(
            "127.0.0.0/8",
            "10.0.0.0/8",
            "172.16.0.0/12",
            "192.168.0.0/16",
            "100.64.0.0/10",
            "192.0.0.0/24",
            "198.18.0.0/15",
            "::1/128",
            "fc00::/7",
            "fec0::/10",
            "64:ff9b:1::/48");

    private static final List<IpSubnetFilterRule> ENDS_IN_IPV4 = ranges("64:ff9b::/96", "::/96");
    private static final List<IpSubnetFilterRule> SIX_TO_FOUR = ranges("2002::/16");

    private AddressPolicy() {}

    /**
     * Why not, as the end of a sentence that starts with the host's name.
     *
     * @param own whether one of Wardroom's own services listens there
     * @param local whether the address is one of this machine's
     */
    static Optional<String> refusalOf(InetAddress address, boolean own, boolean local, boolean privateAllowed) {
        InetAddress reached = unwrap(address);
        if (within(NEVER, reached)) {
            return Optional.of("is a link-local or reserved address, which Wardroom never calls.");
        }
        if (own) {
            return Optional.of("is one of Wardroom's own services, which it never calls on anyone's behalf.");
        }
        if (!privateAllowed && (local || within(PRIVATE, reached))) {
            return Optional.of("is a private address. Ask the owner to allow private addresses for this integration.");
        }
        return Optional.empty();
    }

    /** A gateway may carry these IPv6 addresses to the IPv4 address inside them. */
    private static InetAddress unwrap(InetAddress address) {
        int start = within(SIX_TO_FOUR, address)
                ? 2
                : within(ENDS_IN_IPV4, address) && !address.isLoopbackAddress() ? 12 : -1;
        try {
            return start < 0
                    ? address
                    : InetAddress.getByAddress(Arrays.copyOfRange(address.getAddress(), start, start + 4));
        } catch (UnknownHostException e) {
            throw new AssertionError("Four bytes are an address", e);
        }
    }

    private static boolean within(List<IpSubnetFilterRule> ranges, InetAddress address) {
        return ranges.stream().anyMatch(range -> range.matches(new InetSocketAddress(address, 0)));
    }

    private static List<IpSubnetFilterRule> ranges(String... blocks) {
        return Stream.of(blocks)
                .map(block -> new IpSubnetFilterRule(block, IpFilterRuleType.REJECT))
                .toList();
    }
}
