package dev.wardroom.runner.allowance;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.wardroom.contracts.allowance.Provider;
import dev.wardroom.contracts.allowance.Reading;
import dev.wardroom.platform.json.Json;
import dev.wardroom.runner.harness.HarnessFailure;
import dev.wardroom.runner.harness.Harnesses;
import dev.wardroom.runner.process.Finished;
import dev.wardroom.runner.process.Transport;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** MiniMax's own CLI, which reads the plan with its own sign-in, so that Wardroom needs no key. */
final class MiniMaxCli {
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    private MiniMaxCli() {}

    /** Empty if the host does not have it. */
    static Optional<Reading> read(Transport host) {
        return host.locate("mmx").map(mmx -> ask(host, mmx));
    }

    private static Reading ask(Transport host, String mmx) {
        List<String> command = List.of(mmx, "quota", "show", "--output", "json", "--non-interactive");
        try {
            Finished run =
                    Finished.run(host, command, host.environment().home(), Harnesses.baseEnvironment(host), PATIENCE);
            return run.succeeded() ? KeyedPlans.minimax(Json.MAPPER.readTree(run.output())) : failed(run.complaint());
        } catch (JsonProcessingException e) {
            return Reading.missing(Provider.MINIMAX, "mmx did not answer with JSON.");
        } catch (IOException e) {
            return failed(String.valueOf(e.getMessage()));
        }
    }

    private static Reading failed(String said) {
        return Reading.missing(Provider.MINIMAX, "`mmx quota show` failed on the host." + HarnessFailure.quoting(said));
    }
}
