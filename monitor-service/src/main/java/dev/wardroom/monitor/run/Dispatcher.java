package dev.wardroom.monitor.run;

import dev.wardroom.monitor.MonitorSettings;
import dev.wardroom.monitor.storage.MonitorDatabase;
import dev.wardroom.platform.schedule.Ticker;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jboss.logging.Logger;

/** Claims the stages of runs that there is room for, and works on each in a thread of its own. */
@Singleton
class Dispatcher {
    private static final Logger LOG = Logger.getLogger(Dispatcher.class);

    /** Reading is waiting for other servers, so many can go on at once: 1,000 in a minute, at 7 seconds each. */
    private static final int READS = 128;

    private final MonitorDatabase database;
    private final RunStages stages;
    private final int modelRuns;
    private final Set<Claim> held = ConcurrentHashMap.newKeySet();
    private final Ticker claiming = new Ticker("Claiming runs", Duration.ofSeconds(1), this::claim);
    private final Ticker renewing = new Ticker("Renewing the leases of runs", Duration.ofSeconds(2), this::renew);

    Dispatcher(MonitorDatabase database, RunStages stages, MonitorSettings settings) {
        this.database = database;
        this.stages = stages;
        this.modelRuns = settings.modelRuns();
        if (modelRuns < 1) {
            throw new IllegalStateException("WARDROOM_MONITORS_MODEL_RUNS must be 1 or more");
        }
    }

    void start(@Observes StartupEvent event) {
        claiming.wake();
    }

    void wake(@Observes RunQueue.Waiting waiting) {
        claiming.wake();
    }

    void stop(@Observes ShutdownEvent event) {
        List.of(claiming, renewing).forEach(Ticker::close);
    }

    private void claim() {
        if (!database.read(Leases::anyUnfinished)) {
            return;
        }
        int reading = (int)
                held.stream().filter(claim -> claim.stage() == Stage.READING).count();
        for (Claim claim : database.transact(db -> Leases.claim(db, Math.max(0, READS - reading), modelRuns))) {
            held.add(claim);
            Thread.ofVirtual().name("run").start(() -> work(claim));
        }
    }

    private void work(Claim claim) {
        try {
            stages.carryOut(claim);
        } catch (InterruptedException e) {
            LOG.infof("Run %s is left for a replica that is not stopping", claim.runId());
        } catch (RuntimeException e) {
            LOG.errorf(e, "Run %s failed in its stage %s, which will be tried again", claim.runId(), claim.stage());
        } finally {
            held.remove(claim);
            claiming.wake();
        }
    }

    private void renew() {
        List<Claim> claims = List.copyOf(held);
        if (!claims.isEmpty()) {
            database.write(db -> Leases.renew(db, claims));
        }
    }
}
