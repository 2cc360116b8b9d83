package dev.wardroom.runner.allowance;

import dev.wardroom.contracts.Service;
import dev.wardroom.contracts.allowance.Provider;
import dev.wardroom.contracts.allowance.Reading;
import dev.wardroom.contracts.host.AgentCommand;
import dev.wardroom.contracts.host.HarnessKind;
import dev.wardroom.platform.identity.CalledBy;
import dev.wardroom.runner.harness.Conversation;
import dev.wardroom.runner.harness.HarnessFailure;
import dev.wardroom.runner.harness.Harnesses;
import dev.wardroom.runner.host.OptionsProbe;
import dev.wardroom.runner.host.Targets;
import dev.wardroom.runner.process.Transport;
import dev.wardroom.runner.text.Redactor;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Reads an agent's allowances where its keys and its sign-in already are. */
@Path("/internal/runner/allowances")
@CalledBy(Service.SESSION)
@RunOnVirtualThread
public class AllowanceResource {
    private final Targets targets;
    private final Harnesses harnesses;
    private final OptionsProbe probe;
    private final KeyedPlans plans;

    AllowanceResource(Targets targets, Harnesses harnesses, OptionsProbe probe, KeyedPlans plans) {
        this.targets = targets;
        this.harnesses = harnesses;
        this.probe = probe;
        this.plans = plans;
    }

    @POST
    @Operation(hidden = true)
    public Reading.All readAllowances(AgentCommand agent, @RestQuery @Nullable String ssh) {
        Transport host = targets.of(ssh);
        Map<String, String> variables = host.environment().namedBy(agent);
        Optional<Reading> own = harnesses
                .adapter(agent.harness())
                .allowance()
                .filter(provider -> provider != Provider.CLAUDE || !plans.standsInForAnthropic(variables))
                .map(provider -> askCli(host, agent, provider));
        Redactor redactor = Harnesses.redactorFor(host, agent);
        List<Reading> keyed = plans.read(variables);
        // These keep providers' keys in files of their own, which are never read.
        boolean keyless = Set.of(HarnessKind.OPENCODE, HarnessKind.HERMES).contains(agent.harness())
                && keyed.stream().noneMatch(reading -> reading.provider() == Provider.MINIMAX);
        Optional<Reading> byCli = keyless ? MiniMaxCli.read(host) : Optional.empty();
        List<Reading> readings = Stream.of(own.stream(), keyed.stream(), byCli.stream())
                .flatMap(Function.identity())
                .map(reading ->
                        new Reading(reading.provider(), reading.windows(), redactor.redactIfPresent(reading.problem())))
                .toList();
        return new Reading.All(readings);
    }

    private Reading askCli(Transport host, AgentCommand agent, Provider provider) {
        try {
            return probe.ask(host, agent, Conversation::allowance);
        } catch (HarnessFailure e) {
            return Reading.missing(provider, e.text());
        }
    }
}
