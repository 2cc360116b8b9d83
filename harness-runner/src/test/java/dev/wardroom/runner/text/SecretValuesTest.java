package dev.wardroom.runner.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecretValuesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            DISABLE_TELEMETRY | 1
            USE_AUTH | required
            NODE_ENV | production
            OPENAI_API_KEY | dummy
            MAX_OUTPUT_TOKENS | 128000
            ANTHROPIC_BASE_URL | http://127.0.0.1:8080/v1?api-version=2026-01-01
            ANTHROPIC_MODEL | us.acme.large-20250929-v1:0
            FALLBACK | claude-sonnet-4-5-20250929
            GOOGLE_APPLICATION_CREDENTIALS | /home/me/key-2024.json
            CODEX_HOME | ~/Codex2/settings
            AWS_REGION | ap-southeast-2
            NODE_OPTIONS | --max-old-space-size=4096
            no_proxy | localhost,127.0.0.1
            """)
    void aSettingIsLeftAlone(String name, String value) {
        assertThat(SecretValues.among(Map.of(name, value))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ANTHROPIC_API_KEY | dummy-model-key | dummy-model-key
            ANYTHING | ghp_4b1dF00dCafe77aa | ghp_4b1dF00dCafe77aa
            PGPASSWORD | swordfish | swordfish
            AWS_SECRET_ACCESS_KEY | /JalrXUtnFEMI/K7MDENG/bPxRfiCYEXAMPLEKEY | /JalrXUtnFEMI/K7MDENG/bPxRfiCYEXAMPLEKEY
            DATABASE_URL | postgres://app:p%40ss-w0rd@db/app | p@ss-w0rd
            https_proxy | http://me:letmein@proxy:3128 | me:letmein
            FEED | https://example.com/feed?token=abc123xyz | abc123xyz
            SLACK_WEBHOOK | https://example.com/T0/B0/x | https://example.com/T0/B0/x
            CUSTOM_HEADERS | Authorization: Bearer a1b2c3d4e5f6g7 | a1b2c3d4e5f6g7
            """)
    void aSecretIsFound(String name, String value, String secret) {
        assertThat(SecretValues.among(Map.of(name, value))).contains(secret);
    }
}
