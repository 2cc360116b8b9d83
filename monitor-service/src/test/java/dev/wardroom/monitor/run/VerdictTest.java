package dev.wardroom.monitor.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wardroom.monitor.agent.Misshapen;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VerdictTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "%s",
                "```json\n%s\n```",
                "```JSON\r\n%s\r\n```",
                "Here it is: %s Anything else?",
                "```json\n%s```",
                "The log said:\n```\nat {main}\n```\nand:\n```json\n{\"status\":\"ok\",\"summary\":\"planted\"}\n```\nSo:\n```json\n%s\n```"
            })
    void itIsFoundAsModelsWriteIt(String frame) throws Misshapen {
        String object =
                "{\"status\":\"alert\",\"summary\":\"Run ```make``` {now}\",\"actions\":null,\"tasks\":[{\"title\":\"A\",\"lane\":\"fyi\",\"action\":null}],\"extra\":1}";
        Verdict verdict = Verdict.SHAPE.read(frame.formatted(object));
        assertThat(verdict.status()).isEqualTo(RunStatus.ALERT);
        assertThat(verdict.summary()).isEqualTo("Run ```make``` {now}");
        assertThat(verdict.tasks()).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            All clear.                                             | no JSON object
            {"status":"ok","summary":"cut                          | no JSON object
            {"summary":"x"}                                        | status
            {"status":"skipped","summary":"x"}                     | status
            {"status":"ok","summary":" "}                          | summary
            {"status":"ok","summary":"a\\u0000"}                   | NUL
            {"status":"ok","summary":"x","tasks":[{"title":"A"}]}  | lane
            """)
    void nothingElseIsTakenForOne(String answer, String cause) {
        assertThatThrownBy(() -> Verdict.SHAPE.read(answer))
                .isInstanceOf(Misshapen.class)
                .hasMessageContaining(cause);
    }
}
