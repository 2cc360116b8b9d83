package dev.wardroom.runner.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.wardroom.contracts.resources.HostMemory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MemoryGaugeTest {
    @TempDir
    Path root;

    private void write(String name, String text) throws IOException {
        Files.createDirectories(root.resolve(name).getParent());
        Files.writeString(root.resolve(name), text);
    }

    @Test
    void theTightestOfTheMachineAndItsGroupsCountsAndCacheIsAvailable() throws IOException {
        assertThat(MemoryGauge.ofLinux(root)).isEmpty();
        write("proc/meminfo", "MemTotal:     1000 kB\nMemFree:   10 kB\nMemAvailable:    500 kB\n");
        write("proc/self/cgroup", "0::/pod/runner\n");
        write("sys/fs/cgroup/pod/runner/memory.max", "max\n");
        write("sys/fs/cgroup/pod/runner/memory.current", "9000\n");
        assertThat(MemoryGauge.ofLinux(root)).contains(new HostMemory(1_024_000, 512_000));

        write("sys/fs/cgroup/pod/memory.max", "10000\n");
        write("sys/fs/cgroup/pod/memory.current", "9900\n");
        write("sys/fs/cgroup/pod/memory.stat", "anon 9000\ninactive_file 700\nactive_file 200\n");
        assertThat(MemoryGauge.ofLinux(root)).contains(new HostMemory(10_000, 800));
    }

    @Test
    void aContainerOnTheFirstVersionOfControlGroupsSeesItsOwnAtTheTop() throws IOException {
        write("proc/self/cgroup", "5:cpu,cpuacct:/docker/abc\n4:memory:/docker/abc\n");
        write("sys/fs/cgroup/memory/memory.usage_in_bytes", "3000\n");
        write("sys/fs/cgroup/memory/memory.stat", "inactive_file 1\ntotal_inactive_file 1000\n");
        write("sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n");
        assertThat(MemoryGauge.ofLinux(root)).isEmpty();

        write("sys/fs/cgroup/memory/memory.limit_in_bytes", "4000\n");
        assertThat(MemoryGauge.ofLinux(root)).contains(new HostMemory(4000, 2000));
    }

    @Test
    void psGivesWhatProcDoes() {
        ProcessHandle self = ProcessHandle.current();
        assertThat(ProcessTable.residentByPs().get(self.pid()))
                .isCloseTo(ProcessTable.sample(List.of(self)).getFirst().memoryBytes(), withinPercentage(30));
    }
}
