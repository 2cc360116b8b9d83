package dev.wardroom.standalone.server;

import dev.wardroom.platform.secret.Secrets;
import dev.wardroom.standalone.Environment;
import dev.wardroom.standalone.Home;
import dev.wardroom.standalone.Refusal;
import dev.wardroom.standalone.client.Api;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import picocli.CommandLine.Command;

@Command(name = "up", description = "Run the server until Ctrl-C. This is the default.")
public final class UpCommand implements Callable<Integer> {

    @Override
    public Integer call() throws Exception {
        Optional<String> token = Environment.variable("WARDROOM_OWNER_TOKEN");
        if (token.isPresent() && token.get().length() < Secrets.MIN_LENGTH) {
            throw new Refusal("WARDROOM_OWNER_TOKEN must have " + Secrets.MIN_LENGTH
                    + " characters or more. `openssl rand -hex 32` makes one.");
        }
        Address address = Address.fromEnvironment();
        Map<String, String> settings = token.map(value -> Map.of("wardroom.gateway.owner-token", value))
                .orElse(Map.of());
        Consumer<Api> announce = api -> System.out.println(
                token.isPresent()
                        ? "Wardroom is ready at " + address.publicUrl()
                        : "Wardroom is ready. Open this link within an hour to sign in:\n\n  " + api.signInLink()
                                + "\n");
        new Server(Home.fromEnvironment(), address, settings).run(announce, () -> {});
        return 0;
    }
}
